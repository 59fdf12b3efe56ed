import { createHash } from "node:crypto";
import { constants } from "node:fs";
import { type FileHandle, open, readdir, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fileError } from "./files.js";
import { commit, encodeChunk, isLeftoverOf, onInterrupt, type Target } from "./output.js";

const FORMAT = { format: "polysem-checkpoint", version: 1 };

/** How much of the partial file is known to be on disk. */
interface Checkpoint {
  chunks: number;
  bytes: number;
}

/** A checkpoint that is missing, damaged or ahead of its file only means starting again. */
async function readCheckpoint(record: FileHandle, partial: FileHandle): Promise<Checkpoint> {
  try {
    const { format, version, chunks, bytes } = JSON.parse(await record.readFile("utf8"));
    const known = format === FORMAT.format && version === FORMAT.version && Number.isInteger(chunks) && chunks >= 0;
    if (known && Number.isInteger(bytes) && bytes >= 0 && bytes <= (await partial.stat()).size)
      return { chunks, bytes };
  } catch {}
  await record.truncate();
  return { chunks: 0, bytes: 0 };
}

async function writeAt(file: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  // A nearly full disk takes a part, and fails only at the next write.
  for (let done = 0; done < bytes.length; ) {
    done += (await file.write(bytes, done, bytes.length - done, position + done)).bytesWritten;
  }
}

export interface ResumableOutput {
  /** The output's name as the user gave it. */
  path: string;
  target: Target;
  /** Everything that the content depends on. */
  identity: unknown;
  /** The content's chunks, from the one at this index on. */
  chunksFrom(first: number): AsyncIterable<string | Uint8Array>;
  warn(message: string): void;
}

/**
 * Writes a file whole or not at all, and goes on from where an earlier run with the same identity stopped.
 * The identity is in the partial file's name, so only runs that write the same bytes at the same places share one.
 */
export async function writeResumably({ path, target, identity, chunksFrom, warn }: ResumableOutput): Promise<void> {
  const stem = `${target.path}.${createHash("sha256").update(JSON.stringify(identity)).digest("hex").slice(0, 16)}`;
  const advice = `the same command goes on from ${stem}.partial`;
  const stopWatching = onInterrupt(() => warn(`interrupted; ${advice}`));
  const files: FileHandle[] = [];
  let done: Checkpoint = { chunks: 0, bytes: 0 };
  try {
    for (const ending of ["partial", "checkpoint"]) {
      files.push(await open(`${stem}.${ending}`, constants.O_RDWR | constants.O_CREAT, target.mode));
    }
    const [partial, record] = files;
    done = await readCheckpoint(record, partial);
    if (done.chunks > 0) warn(`resuming ${path} after shard ${done.chunks}`);
    for await (const chunk of chunksFrom(done.chunks)) {
      const bytes = await encodeChunk(path, chunk);
      await writeAt(partial, bytes, done.bytes);
      await partial.datasync();
      done = { chunks: done.chunks + 1, bytes: done.bytes + bytes.length };
      // The record never gets shorter, so each covers the last.
      await writeAt(record, Buffer.from(JSON.stringify({ ...FORMAT, ...done })), 0);
    }
    await partial.truncate(done.bytes);
    await commit(partial, `${stem}.partial`, target);
  } catch (cause) {
    const error = fileError(path, cause);
    if (done.chunks === 0)
      await Promise.all(["partial", "checkpoint"].map((end) => rm(`${stem}.${end}`, { force: true })));
    else if (error instanceof Error) error.message += `; ${advice}`;
    throw error;
  } finally {
    stopWatching();
    await Promise.all(files.map((file) => file.close()));
  }
  // Whatever other runs left for this output is out of date now.
  const folder = dirname(target.path);
  for (const name of await readdir(folder)) {
    if (isLeftoverOf(basename(target.path), name)) await rm(join(folder, name), { force: true });
  }
}
