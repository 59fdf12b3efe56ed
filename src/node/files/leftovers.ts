/** The files that a run keeps beside its output while it works, and that stay there if it is killed. */

import { readdirSync, rmSync, statSync } from "node:fs";
import { hostname } from "node:os";
import { basename, dirname, join } from "node:path";

/** After the output's name: the process, its machine where that is known, and what tells its files apart. */
const TEMPORARY = /\.(\d+)-(?:([\w-]*)-)?[\da-z]+\.tmp$/;
const RESUMABLE = /\.[\da-f]{16}\.(partial|checkpoint)$/;

/** A file that has not been touched for this long has no run, whatever has its process's number now. */
const ABANDONED_MS = 24 * 3600 * 1000;

const machine = (): string => hostname().replace(/\W/g, "").slice(-16);

/** A new name beside `path`, which says whose file it is. */
export function temporaryName(path: string): string {
  return `${path}.${process.pid}-${machine()}-${Math.random().toString(36).slice(2, 10)}.tmp`;
}

export const isLeftover = (name: string): boolean => TEMPORARY.test(name) || RESUMABLE.test(name);

/** Whether the run that made a temporary file may still be at work. Another machine's processes cannot be asked. */
function isInUse(path: string): boolean {
  const [, pid, host = machine()] = TEMPORARY.exec(path) ?? [];
  try {
    if (pid === undefined || Date.now() - statSync(path).mtimeMs > ABANDONED_MS) return false;
    return host !== machine() || process.kill(Number(pid), 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Tidying is a courtesy: a folder that cannot be listed, or another user's file, must not fail a finished run. */
function quietly<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Removes those of a folder's temporary files whose runs have ended. Says whether any is still in use. */
export function removeTemporaries(folder: string, isTemporary: (name: string) => boolean): boolean {
  let inUse = false;
  for (const name of quietly(() => readdirSync(folder))?.filter(isTemporary) ?? []) {
    if (isInUse(join(folder, name))) inUse = true;
    else quietly(() => rmSync(join(folder, name)));
  }
  return inUse;
}

/** Once an output is written, what earlier runs left for it is out of date. The last of several runs removes it. */
export function removeLeftovers(output: string): void {
  const [folder, stem] = [dirname(output), basename(output)];
  const endsIn = (pattern: RegExp) => (name: string) =>
    name.startsWith(stem) && pattern.exec(name)?.index === stem.length;
  if (!removeTemporaries(folder, endsIn(TEMPORARY))) removeTemporaries(folder, endsIn(RESUMABLE));
}
