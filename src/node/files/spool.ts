import { createHash, randomUUID } from "node:crypto";
import { type FileHandle, open, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Corpus, Shard } from "../../pipeline/shards.js";
import { fileError } from "./files.js";

export interface SpooledCorpus extends Corpus {
  /** A hash of all its content. */
  digest: string;
  close(): Promise<void>;
}

function fail(error: unknown): never {
  throw fileError(`the temporary folder ${tmpdir()} (TMPDIR names another)`, error);
}

/** A temporary file. Without a name, it is gone however the process ends. */
export async function openScratch(): Promise<FileHandle> {
  const path = join(tmpdir(), `polysem-${randomUUID()}`);
  const file = await open(path, "wx+", 0o600).catch(fail);
  await rm(path).catch((error) => file.close().then(() => fail(error)));
  return file;
}

/**
 * Keeps shards in a temporary file. The input is thus read once, whether it is a file or a pipe, and any fault in it
 * shows before the work starts.
 */
export async function spoolShards(
  shards: AsyncIterable<Shard>,
  onRead?: (words: number) => void,
): Promise<SpooledCorpus> {
  const file = await openScratch();
  const sizes: number[] = [];
  const offsets = [0];
  const hash = createHash("sha256");
  try {
    let total = 0;
    for await (const { documents, words } of shards) {
      const bytes = Buffer.from(JSON.stringify(documents));
      await file.writeFile(bytes).catch(fail);
      hash.update(bytes);
      offsets.push(offsets[sizes.length] + bytes.length);
      sizes.push(words);
      total += words;
      onRead?.(total);
    }
  } catch (error) {
    await file.close();
    throw error;
  }
  return {
    sizes,
    digest: hash.digest("hex"),
    async read(shard) {
      const bytes = Buffer.allocUnsafe(offsets[shard + 1] - offsets[shard]);
      const { bytesRead } = await file.read(bytes, 0, bytes.length, offsets[shard]).catch(fail);
      return JSON.parse(bytes.toString("utf8", 0, bytesRead));
    },
    close: () => file.close(),
  };
}
