import { createHash } from "node:crypto";
import { constants, rmSync } from "node:fs";
import { type FileHandle, open, rm, stat, writeFile } from "node:fs/promises";
import { fileError } from "./files.js";
import { removeLeftovers, temporaryName } from "./leftovers.js";
import { commit, encodeChunk, onInterrupt, type Target } from "./output.js";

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
  // While this empty file is there and fresh, a run that finishes sooner leaves the partial file alone.
  const presence = temporaryName(target.path);
  const stopWatching = await onInterrupt(() => {
    rmSync(presence, { force: true });
    warn(`interrupted; ${advice}`);
  });
  const files: FileHandle[] = [];
  let done: Checkpoint = { chunks: 0, bytes: 0 };
  try {
    await writeFile(presence, "");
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
      await writeFile(presence, "");
    }
    await partial.truncate(done.bytes);
    const { ino } = await partial.stat();
    await commit(partial, `${stem}.partial`, target).catch(async (error) => {
      // A run with the same identity may have put the shared file in place already.
      if (error.code !== "ENOENT" || (await stat(target.path)).ino !== ino) throw error;
    });
  } catch (cause) {
    const error = fileError(path, cause);
    if (done.chunks === 0)
      await Promise.all(["partial", "checkpoint"].map((end) => rm(`${stem}.${end}`, { force: true })));
    else if (error instanceof Error) error.message += `; ${advice}`;
    throw error;
  } finally {
    stopWatching();
    await Promise.all([rm(presence, { force: true }), ...files.map((file) => file.close())]);
  }
  removeLeftovers(target.path);
}
