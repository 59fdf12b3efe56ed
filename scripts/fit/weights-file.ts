import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Weights } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";

/** The models of one file, by name. */
export type FittedModels = Record<string, Weights>;

/** What made a file's weights. */
export interface Provenance {
  command: string;
  /** The SHA-256 of each file that was read, by its path under the data folder. */
  data: Record<string, string>;
  /** The checksum of the pack with which the data was read. */
  pack?: string;
  /** The code: the commit, with `-dirty` if the working tree differed from it. */
  commit: string;
  /** Git's hashes of that commit's source folders, which stay the same when the commit is rebased. */
  trees: Record<string, string>;
  note?: string;
}

const SOURCE_FOLDERS = ["assembly", "src", "scripts"];

const git = (...args: string[]): string => execFileSync("git", args, { encoding: "utf8" }).trim();

/** Call before fitting, since the code may be edited while that runs. */
export async function provenanceOf(
  command: string,
  folder: string,
  files: string[],
  { checksum }: Pick<Inventory, "checksum">,
): Promise<Provenance> {
  const data: Provenance["data"] = {};
  for (const file of files) {
    const bytes = await readFile(join(folder, file));
    data[file] = createHash("sha256").update(bytes).digest("hex");
  }
  const commit = git("describe", "--always", "--dirty", "--abbrev=40", "--exclude=*");
  const trees = Object.fromEntries(SOURCE_FOLDERS.map((name) => [name, git("rev-parse", `HEAD:${name}`)]));
  return { command, data, pack: checksum, commit, trees };
}

/** Writes every weight, to two decimals and a row to a line. Those smaller than `least` become 0. */
export async function saveWeights(
  path: string,
  provenance: Provenance,
  fitted: FittedModels,
  least: number,
): Promise<void> {
  const models = Object.fromEntries(Object.entries(fitted).map(([name, weights]) => [name, weights.toTables()]));
  const round = (key: string, value: unknown): unknown => {
    if (typeof value !== "number") return value;
    if (!Number.isFinite(value)) throw new Error(`${path}: fitting made weight ${key} of a row ${value}`);
    const rounded = Number(value.toFixed(2));
    return Math.abs(rounded) >= least ? rounded : 0;
  };
  const json = JSON.stringify({ provenance, models }, round, 1);
  await writeFile(path, `${json.replace(/\[\n[^\]]*\]/g, (list) => JSON.stringify(JSON.parse(list)))}\n`);
}
