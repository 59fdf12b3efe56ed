import { closeSync, openSync, readSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InputError } from "../core/errors.js";
import { splitChunks } from "../core/source.js";
import type { WordVectors } from "../core/word-vectors.js";
import type { SharedCbow } from "../embedding/cbow.js";
import type { BlockStore, Sentences } from "../embedding/corpus.js";
import type { TrainingOptions } from "../embedding/options.js";
import { type Threads, train } from "../embedding/train.js";
import {
  formatBinaryVectors,
  formatTextVectors,
  parseBinaryVectors,
  parseTextVectors,
  type WordFilter,
} from "../embedding/word2vec.js";
import { EncodingError } from "../formats/read/decode.js";
import { fileError, STANDARD, sourceOf, streamBytes } from "./files/files.js";
import { type Content, writeWhole } from "./files/output.js";

const LONGEST_LINE = 1 << 20;

const isBinary = (path: string): boolean => /\.bin(\.gz)?$/i.test(path);

/** Reads word2vec's binary format from a name that ends in `.bin`, and else its text format or GloVe's. */
export function readVectors(path: string, encoding?: string, keep?: WordFilter): Promise<WordVectors> {
  return isBinary(path)
    ? parseBinaryVectors(streamBytes(path), path, keep)
    : parseTextVectors(sourceOf(path, encoding), keep);
}

/**
 * Reads vectors in a run whose `encoding` may be meant for its other files alone, so it holds only for a file that is
 * not UTF-8. `newFilter` is called for each attempt.
 */
export async function readVectorsBeside(
  path: string,
  encoding?: string,
  newFilter?: () => WordFilter,
): Promise<WordVectors> {
  // A pipe cannot be read twice.
  if (encoding !== undefined && path !== STANDARD && statSync(path, { throwIfNoEntry: false })?.isFile()) {
    try {
      return await readVectors(path, undefined, newFilter?.());
    } catch (error) {
      if (!(error instanceof EncodingError)) throw error;
    }
  }
  return readVectors(path, encoding, newFilter?.());
}

/** word2vec's binary format for a name that ends in `.bin`, and else its text format. */
export function formatVectors(path: string, vectors: WordVectors): Content {
  return isBinary(path) ? formatBinaryVectors(vectors) : formatTextVectors(vectors);
}

export function writeVectors(path: string, vectors: WordVectors): Promise<void> {
  return writeWhole(path, formatVectors(path, vectors));
}

async function startThreads(shared: SharedCbow, count: number): Promise<Threads> {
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
