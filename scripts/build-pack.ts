import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

export const PACK_FILE = "build/dist/english.pack";
const MAKER = "build/english-pack.js";
const STAMP = "build/english-pack.made";

/** Compiles the English pack, unless the code that made the present one is unchanged. */
export async function buildPack(): Promise<void> {
  const entryPoints = ["scripts/english-pack.ts"];
  await build({ entryPoints, outfile: MAKER, bundle: true, format: "esm", platform: "node", packages: "external" });
  const code = await readFile(MAKER, "utf8");
  if (existsSync(PACK_FILE) && existsSync(STAMP) && code === (await readFile(STAMP, "utf8"))) return;
  const { englishPack } = (await import(pathToFileURL(MAKER).href)) as typeof import("./english-pack.js");
  await mkdir("build/dist", { recursive: true });
  await writeFile(PACK_FILE, await englishPack());
  await writeFile(STAMP, code);
}
