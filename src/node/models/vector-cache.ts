import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest, type Format, readContainer, writeContainer } from "../../core/container.js";
import { fileError } from "../files/files.js";
import { removeTemporaries, temporaryName } from "../files/leftovers.js";

const VECTORS: Format = { magic: "POLYSEMV", version: 1, description: "cache of vectors" };

/**
 * Rows on disk, a file for each text that they were computed from. Files appear whole, so threads and processes share
 * the folder without a lock. They are small and many, which is why the calls are synchronous.
 */
export function vectorCache(
  folder: string,
  warn: (message: string) => void,
): (text: string, compute: () => Promise<Int8Array>) => Promise<Int8Array> {
  let damaged = false;
  let writable = true;
  removeTemporaries(folder, (name) => name.endsWith(".tmp"));

  async function read(path: string): Promise<Int8Array | undefined> {
    try {
      return (await readContainer<object, { rows: Int8Array }>(VECTORS, readFileSync(path), path)).arrays.rows;
    } catch (error) {
      if (damaged || (error as NodeJS.ErrnoException).errno !== undefined) return undefined;
      damaged = true;
      warn(`${folder}: some cached vectors are damaged; computing them again`);
    }
  }

  function write(path: string, bytes: Uint8Array): void {
    const temporary = temporaryName(path);
    try {
      mkdirSync(folder, { recursive: true });
      writeFileSync(temporary, bytes);
      renameSync(temporary, path);
    } catch (error) {
      writable = false;
      warn(`${(fileError(folder, error) as Error).message}; sense vectors will not be kept for the next run`);
    }
  }

  return async (text, compute) => {
    const path = join(folder, await digest([text]));
    const kept = await read(path);
    if (kept) return kept;
    const rows = await compute();
    if (writable) write(path, await writeContainer(VECTORS, {}, { rows }));
    return rows;
  };
}
