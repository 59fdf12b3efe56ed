import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SharedNetwork } from "../embedding/cbow.js";
import type { BlockStore, Sentences } from "../embedding/corpus.js";
import type { TrainingOptions } from "../embedding/options.js";
import { type Threads, train } from "../embedding/train.js";
import type { WordVectors } from "../embedding/vectors.js";
import { formatBinaryVectors, formatTextVectors, parseBinaryVectors, parseTextVectors } from "../embedding/word2vec.js";
import { fileError, sourceOf, streamBytes } from "./files.js";
import { onInterrupt, writeWhole } from "./output.js";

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
  const filename = new URL("./cbow-worker.js", import.meta.url).href;
  return new Piscina({ filename, workerData: shared, minThreads: count, maxThreads: count });
}

function fileStore(file: number): BlockStore {
  return {
    append: (block) => writeFileSync(file, block),
    read: (index, into) => readSync(file, into, 0, into.byteLength, index * into.byteLength) / into.BYTES_PER_ELEMENT,
  };
}

/** Trains CBOW on sentences that are read once. Between epochs they wait in a temporary file, 4 bytes a token. */
export async function trainVectors(sentences: Sentences, options: TrainingOptions = {}): Promise<WordVectors> {
  let folder: string | undefined;
  let file: number | undefined;
  function cleanUp(): void {
    if (file !== undefined) closeSync(file);
    if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
    file = undefined;
  }
  const stopWatching = onInterrupt(cleanUp);
  try {
    folder = mkdtempSync(join(tmpdir(), "polysem-"));
    file = openSync(join(folder, "corpus"), "w+");
    return await train(sentences, options, { store: fileStore(file), startThreads });
  } catch (error) {
    throw fileError(tmpdir(), error);
  } finally {
    stopWatching();
    cleanUp();
  }
}
