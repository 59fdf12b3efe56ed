/** The demo's Web Worker, which holds the model. */

import { expose } from "comlink";
import { inlineRunner, type ShardInput } from "../corpus/jobs.js";
import { solveShards } from "../corpus/passes.js";
import { cutText } from "../corpus/pieces.js";
import { corpusInMemory, cutShards, type Shard } from "../corpus/shards.js";
import { InputError } from "../errors.js";
import { decodeText } from "../formats/decode.js";
import type { OutputFormat } from "../formats/names.js";
import { loadWriter } from "../formats/writers.js";
import { createEngine } from "../model/create.js";
import type { Model } from "../model/model.js";
import { checkOptions, type ModelOptions } from "../model/options.js";
import type { TaggedShard } from "../model/word.js";
import type { Label } from "../text/document.js";
import { loadModel } from "./download.js";
import { markShard } from "./markup.js";

export interface Job {
  id: string;
  text: string;
  labels: Label[];
  options: ModelOptions;
}

type OnProgress = (fraction: number) => void;

let engine: Model;
let running: AbortController | undefined;
/** The last result, shard by shard. */
let result = { shards: [] as TaggedShard[], options: {} as ModelOptions };

/** Tells the page only of each whole per cent. */
function throttled(onProgress: OnProgress): OnProgress {
  let told = 0;
  return (fraction) => {
    if (fraction - told < 0.01) return;
    told = fraction;
    onProgress(fraction);
  };
}

/** With all that any format needs, since the result can be saved in each. */
function solve({ documents, options }: ShardInput): Promise<TaggedShard> {
  return engine.annotate(documents, options, { explanations: true, senses: true, tokens: true });
}

const api = {
  async load(onProgress: OnProgress): Promise<{ name: string; language: string }> {
    engine = await loadModel(createEngine, throttled(onProgress));
    return { name: engine.inventory.name, language: engine.inventory.language };
  },

  /** The markup of the tagged text. */
  async tag({ id, text, labels, options }: Job, onProgress: OnProgress): Promise<string> {
    checkOptions(options);
    running = new AbortController();
    const input: Shard[] = [];
    for await (const shard of cutShards(cutText(id, text, labels))) input.push(shard);
    const run = { corpus: corpusInMemory(input), runner: inlineRunner(engine), options, signal: running.signal };
    const shards: TaggedShard[] = [];
    for await (const shard of solveShards(
      { ...run, onProgress: ({ done, total }) => onProgress(done / total) },
      solve,
    )) {
      shards.push(shard);
    }
    result = { shards, options };
    return shards.map(({ pieces }) => markShard(pieces, false)).join("");
  },

  /** Stops tagging at the end of the shard. */
  abort(): void {
    running?.abort();
  },

  /** The last result, as `polysem tag --explain` would write it. */
  async write(format: OutputFormat): Promise<Blob> {
    const { header = "", write, footer = "" } = await loadWriter(format);
    const { shards, options } = result;
    return new Blob([header, ...shards.map((shard) => write(shard, { format, options })), footer]);
  },

  async read(file: File): Promise<string> {
    let text = "";
    try {
      for await (const part of decodeText([new Uint8Array(await file.arrayBuffer())], file.name)) text += part;
    } catch (cause) {
      throw new InputError(`${file.name} is not plain text in UTF-8 or UTF-16. Paste its text instead.`, { cause });
    }
    return text;
  },
};

export type Api = typeof api;

expose(api);
