import { constants, rmSync } from "node:fs";
import { access, chmod, type FileHandle, open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { InputError } from "../../core/errors.js";
import { peek } from "../../core/peek.js";
import { fileError } from "./files.js";
import { removeLeftovers, temporaryName } from "./leftovers.js";

type Chunk = string | Uint8Array;

/** All of an output, or its chunks in order. */
export type Content = Chunk | Iterable<Chunk> | AsyncIterable<Chunk>;

/** Where an output's name leads. */
export interface Target {
  /** With links followed, so that they stay links. */
  path: string;
  /** The permissions of the file that is there now. */
  mode?: number;
  /** A device or a pipe, which is written to and never replaced. */
  special: boolean;
}

function chunksOf(content: Content): Iterable<Chunk> | AsyncIterable<Chunk> {
  return typeof content === "string" || content instanceof Uint8Array ? [content] : content;
}

/** Throws unless `path` can be written. Call it before long work, so that a mistyped name costs nothing. */
export async function checkWritable(path: string): Promise<Target> {
  try {
    const existing = await stat(path).catch(() => undefined);
    if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new InputError(`${path}: is a folder, not a file`);
    if (existing) await access(path, constants.W_OK);
    if (existing && !existing.isFile()) return { path, special: true };
    const real = existing ? await realpath(path) : path;
    await access(dirname(real), constants.W_OK);
    return { path: real, mode: existing && existing.mode & 0o777, special: false };
  } catch (error) {
    throw fileError(path, error);
  }
}

/** The bytes to store for a chunk. A gzip file may be a row of members, so each chunk is packed alone. */
export async function encodeChunk(path: string, chunk: Chunk): Promise<Uint8Array> {
  if (/\.gz$/i.test(path)) return (await import("node:zlib")).gzipSync(chunk, { level: 3 });
  return typeof chunk === "string" ? Buffer.from(chunk) : chunk;
}

/** Gives a finished temporary file the target's name. */
export async function commit(file: FileHandle, temporary: string, target: Target): Promise<void> {
  await file.datasync();
  await file.close();
  if (target.mode !== undefined) await chmod(temporary, target.mode);
  await rename(temporary, target.path);
}

/** Runs `action` if the process is about to end, as by a signal, until the returned function is called. */
export async function onInterrupt(action: () => void): Promise<() => void> {
  const { onExit } = await import("signal-exit");
  // Node ignores this signal, so that a write past a limit on file size fails with an error. signal-exit would undo that.
  process.off("SIGXFSZ", ignore).on("SIGXFSZ", ignore);
  return onExit(action);
}

/** Writes a file whole or not at all: after any failure, a file of that name is as it was. `.gz` is packed. */
export async function writeWhole(path: string, content: Content): Promise<void> {
  const target = await checkWritable(path);
  // Work on this thread would hold up a signal's handler, so none is set until there is something to write.
  const { all: chunks } = await peek(chunksOf(content), ({ length }) => length > 0);
  const temporary = temporaryName(target.path);
  const stopWatching = await onInterrupt(() => rmSync(temporary, { force: true }));
  let file: FileHandle | undefined;
  try {
    file = await (target.special ? open(path, "w") : open(temporary, "wx", target.mode));
    for await (const chunk of chunks) await file.writeFile(await encodeChunk(path, chunk));
    if (!target.special) await commit(file, temporary, target);
  } catch (error) {
    if (file && !target.special) await rm(temporary, { force: true });
    throw fileError(path, error);
  } finally {
    stopWatching();
    await file?.close();
  }
  if (!target.special) removeLeftovers(target.path);
}

function ignore(): void {}

/** Writes to standard output at its reader's pace. If the reader has gone, as `head` does, it stops quietly. */
export async function print(content: Content): Promise<void> {
  // Each write's callback gets the error too.
  process.stdout.off("error", ignore).on("error", ignore);
  for await (const chunk of chunksOf(content)) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((done) =>
      process.stdout.write(chunk, done),
    );
    if (error?.code === "EPIPE") return;
    if (error) throw fileError("standard output", error);
  }
}
