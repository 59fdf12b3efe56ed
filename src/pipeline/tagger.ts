import type { Document } from "../core/document.js";
import { InputError, UsageError } from "../core/errors.js";
import { piecesOfInput, type TextInput } from "../formats/read/jsonl.js";
import { withMarkup } from "../formats/read/markup/pieces.js";
import type { SenseInfo } from "../model/lookup.js";
import { checkNames, checkOptions, type ModelOptions, pickOptions } from "../model/options.js";
import type { TaggedWord } from "../model/word.js";
import type { Runner, ShardInput } from "./jobs.js";
import { boundShards, type Control, solveShards } from "./passes.js";
import { readCorpus, startsText } from "./shards.js";

/** The model's options, over those that the tagger was created with, and ways to follow and stop a call. */
export interface CallOptions extends ModelOptions, Control {}

/** A text, or one with an id and known senses. */
export type Text = string | TextInput;

export interface Tagger {
  /** The content words of a text, with their senses. */
  tag(text: Text, options?: CallOptions): Promise<TaggedWord[]>;
  /** The words of each text. The texts are one corpus, and inform one another. */
  tagCorpus(texts: Iterable<Text> | AsyncIterable<Text>, options?: CallOptions): Promise<TaggedWord[][]>;
  /** The senses of a word in any of its forms, or the one that a sense key or synset id names. */
  lookup(query: string): Promise<SenseInfo[]>;
  /** Refuses new calls, waits for those under way, and ends any threads. */
  close(): Promise<void>;
}

/** The pieces of the text at `index` of a call's texts. */
export function piecesOfText(text: Text, index: number): Document[] {
  try {
    return piecesOfInput(typeof text === "string" ? { text } : text, `${index + 1}`);
  } catch (error) {
    throw new InputError(`text ${index + 1}: ${(error as Error).message}`);
  }
}

/** The pieces of some texts, with their markup. */
export async function readTexts(texts: Text[]): Promise<Document[]> {
  const pieces: Document[] = [];
  for await (const piece of withMarkup(texts.flatMap(piecesOfText))) pieces.push(piece);
  return pieces;
}

/** A tagger whose work is done by `runner`, which it then owns. */
export function taggerOn(runner: Runner, defaults: ModelOptions): Tagger {
  const calls = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function track<T>(call: () => Promise<T>): Promise<T> {
    if (closing) throw new UsageError("the tagger is closed");
    const result = call();
    calls.add(result);
    try {
      return await result;
    } finally {
      calls.delete(result);
    }
  }

  async function tagAll(texts: Iterable<Text> | AsyncIterable<Text>, call: CallOptions = {}): Promise<TaggedWord[][]> {
    if (typeof texts !== "object" || texts === null) throw new UsageError("tagCorpus takes an array of texts");
    checkNames(call, ["signal", "onProgress", "onWarning"]);
    const { signal, onProgress, onWarning } = call;
    const options = { ...pickOptions(defaults), ...pickOptions(call) };
    checkOptions(options);

    async function* pieces(): AsyncGenerator<Document> {
      let index = 0;
      for await (const text of texts) {
        signal?.throwIfAborted();
        yield* piecesOfText(text, index++);
      }
    }
    const run = await boundShards({
      corpus: await readCorpus(pieces()),
      runner,
      options,
      signal,
      onProgress,
      onWarning,
    });
    const solve = async (input: ShardInput): Promise<[Document[], TaggedWord[][]]> => [
      input.documents,
      await runner.run("tag", input, signal),
    ];
    const results: TaggedWord[][] = [];
    for await (const [documents, solved] of solveShards(run, solve)) {
      for (const [at, words] of solved.entries()) {
        if (startsText(documents[at])) results.push([]);
        for (const word of words) results[results.length - 1].push(word);
      }
    }
    return results;
  }

  return {
    tag: async (text, options) => (await track(() => tagAll([text], options)))[0],
    tagCorpus: (texts, options) => track(() => tagAll(texts, options)),
    async lookup(query) {
      if (typeof query !== "string") throw new UsageError("lookup takes a string");
      return track(() => runner.run("lookup", query));
    },
    close() {
      closing ??= Promise.allSettled(calls).then(() => runner.close());
      return closing;
    },
  };
}
