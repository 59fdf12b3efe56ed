import { closeSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SharedNetwork } from "../embedding/cbow.js";
import type { BlockStore, Sentences } from "../embedding/corpus.js";
import type { TrainingOptions } from "../embedding/options.js";
import { type Threads, train } from "../embedding/train.js";
import type { WordVectors } from "../embedding/vectors.js";
import { formatBinaryVectors, formatTextVectors, parseBinaryVectors, parseTextVectors } from "../embedding/word2vec.js";
import { InputError } from "../errors.js";
import { splitChunks } from "../formats/source.js";
import { fileError, sourceOf, streamBytes } from "./files.js";
import { writeWhole } from "./output.js";

const LONGEST_LINE = 1 << 20;

const isBinary = (path: string): boolean => /\.bin(\.gz)?$/i.test(path);

/** Reads word2vec's binary format from a name that ends in `.bin`, and else its text format or GloVe's. */
export function readVectors(path: string, encoding?: string): Promise<WordVectors> {
  return isBinary(path) ? parseBinaryVectors(streamBytes(path), path) : parseTextVectors(sourceOf(path, encoding));
}

/** Writes word2vec's binary format to a name that ends in `.bin`, and else its text format. */
export function writeVectors(path: string, vectors: WordVectors): Promise<void> {
  return writeWhole(path, isBinary(path) ? formatBinaryVectors(vectors) : formatTextVectors(vectors));
}

async function startThreads(shared: SharedNetwork, count: number): Promise<Threads> {
  const { Piscina } = await import("piscina");
  const filename = createRequire(import.meta.url).resolve("#cbow-worker");
  return new Piscina({ filename, workerData: shared, minThreads: count, maxThreads: count });
}

/** Blocks in a temporary file, which has no name and so is gone however the process ends. */
function fileStore(): BlockStore & { close(): void } {
  function guarded<T>(action: () => T): T {
    try {
      return action();
    } catch (error) {
      throw fileError(`the temporary folder ${tmpdir()} (TMPDIR names another)`, error);
    }
  }
  const path = join(tmpdir(), `polysem-${crypto.randomUUID()}`);
  const file = guarded(() => openSync(path, "wx+", 0o600));
  rmSync(path);
  return {
    append: (block) => guarded(() => writeFileSync(file, block)),
    read: (index, into) => readSync(file, into, 0, into.byteLength, index * into.byteLength) / into.BYTES_PER_ELEMENT,
    close: () => closeSync(file),
  };
}

/** Trains CBOW on sentences that are read once. Between epochs they wait in a temporary file, 4 bytes a token. */
export async function trainVectors(sentences: Sentences, options: TrainingOptions = {}): Promise<WordVectors> {
  const store = fileStore();
  try {
    return await train(sentences, options, { store, startThreads });
  } finally {
    store.close();
  }
}

/** The lines of sequence files, or of standard input for `-`. */
export async function* readSequences(paths: string[], encoding?: string): AsyncGenerator<string> {
  for (const path of paths) {
    let line = "";
    for await (const parts of splitChunks(sourceOf(path, encoding).chunks)) {
      parts[0] = line + parts[0];
      line = parts.pop() ?? "";
      yield* parts;
      // A corpus on one endless line is cut at a space now and then.
      const cut = line.length > LONGEST_LINE ? line.search(/\s\S{0,1000}$/) : 0;
      if (cut < 0) throw new InputError(`${path}: a line has no spaces between its tokens`);
      if (cut > 0) yield line.slice(0, cut);
      line = line.slice(cut);
    }
    if (line) yield line;
  }
}
