import { readdir, realpath, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { InputError } from "../errors.js";
import type { ConlluOptions } from "../formats/conllu.js";
import { attachKey } from "../formats/key.js";
import { extensionOf, type InputFormat, inputFormatOf } from "../formats/names.js";
import { readSource } from "../formats/readers.js";
import type { Document } from "../text/document.js";
import { fileError, readKey, STANDARD, sourceOf } from "./files.js";
import { isLeftoverOf } from "./output.js";

export interface ReadOptions extends ConlluOptions {
  /** By default from each file's extension, and else text. */
  from?: InputFormat;
  encoding?: string;
  /** A key file, whose senses become the labels of the tokens that it names. */
  key?: string;
  /** A file that is not read even if a folder holds it: the run's own output. */
  exclude?: string;
  /** Hears, in one line a folder, of the files that were left out. */
  warn?: (message: string) => void;
}

/** The files under a folder, in the order of their names' code units, which is the same everywhere. */
async function* walk(folder: string, visited: Set<string>): AsyncGenerator<string> {
  const real = await realpath(folder);
  if (visited.has(real)) return;
  visited.add(real);
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (/^(\.|__MACOSX$|node_modules$)/.test(entry.name)) continue;
    const path = join(folder, entry.name);
    const kind = entry.isSymbolicLink() ? await stat(path) : entry;
    if (kind.isDirectory()) yield* walk(path, visited);
    else if (kind.isFile()) yield path;
  }
}

/** Beside its articles a folder holds pictures, indexes and keys, so only names of a format that is read count. */
function isWanted(path: string, from: InputFormat | undefined): boolean {
  const format = inputFormatOf(path);
  if (from === undefined) return format !== undefined;
  if (from === "senseval" || from === "unified") return format === "xml";
  if (from === "jsonl" && extensionOf(path) === "json") return true;
  return format === (from === "lines" || from === "bccwj" ? "text" : from);
}

async function listFolder(folder: string, { from, exclude, warn }: ReadOptions): Promise<string[]> {
  const files: string[] = [];
  const skipped: string[] = [];
  const output = exclude && resolve(exclude);
  for await (const path of walk(folder, new Set())) {
    if (output !== undefined && (resolve(path) === output || isLeftoverOf(output, resolve(path)))) continue;
    (isWanted(path, from) ? files : skipped).push(path);
  }
  const kinds = [...new Set(skipped.map((path) => `.${extensionOf(path)}`))].slice(0, 6).join(" ");
  const leftOut = `left out ${skipped.length} of another kind (${kinds}); name such files to read them`;
  if (files.length === 0) throw new InputError(`${folder}: no files to read${kinds && `: ${leftOut}`}`);
  if (skipped.length > 0) warn?.(`${folder}: reading ${files.length} of its files, and ${leftOut}`);
  return files;
}

/** The files that these paths stand for, with folders opened. */
export async function listFiles(paths: string[], options: ReadOptions = {}): Promise<string[]> {
  const lists: string[][] = [];
  for (const path of paths) {
    try {
      lists.push(path !== STANDARD && (await stat(path)).isDirectory() ? await listFolder(path, options) : [path]);
    } catch (error) {
      throw fileError((error as NodeJS.ErrnoException).path ?? path, error);
    }
  }
  return lists.flat();
}

/** The documents of files and folders, long ones in pieces. No paths, or `-`, is standard input. */
export async function* readDocuments(paths: string[], options: ReadOptions = {}): AsyncGenerator<Document> {
  const { from, encoding, key } = options;
  if (key !== undefined) {
    return yield* attachKey(readDocuments(paths, { ...options, key: undefined }), await readKey(key, encoding));
  }
  for (const path of await listFiles(paths.length > 0 ? paths : [STANDARD], options)) {
    const format = from ?? (extensionOf(path) === "" ? undefined : inputFormatOf(path));
    yield* readSource(sourceOf(path, encoding), format, options);
  }
}
