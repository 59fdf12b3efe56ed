import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

export const PACK_FILE = "build/dist/english.pack";
/** The pack without a context network, on which one is trained. */
export const BARE_PACK = "build/english-bare.pack";
const MAKER = "build/english-pack.js";
const STAMP = "build/english-pack.made";

/** Compiles the bare pack, unless the code that made the present one is unchanged. */
export async function buildBarePack(): Promise<void> {
  const entryPoints = ["scripts/english/pack.ts"];
  await build({ entryPoints, outfile: MAKER, bundle: true, format: "esm", platform: "node", packages: "external" });
  const code = await readFile(MAKER, "utf8");
  if (existsSync(BARE_PACK) && existsSync(STAMP) && code === (await readFile(STAMP, "utf8"))) return;
  const { englishPack } = (await import(pathToFileURL(MAKER).href)) as typeof import("./english/pack.js");
  await writeFile(BARE_PACK, await englishPack());
  await writeFile(STAMP, code);
}

/** The English pack: the bare one with the committed network. */
export async function buildPack(): Promise<void> {
  await buildBarePack();
  // Only now are there kernels to import.
  const { NETWORK_FILE, packWithFile } = await import("./english/network-file.js");
  await mkdir("build/dist", { recursive: true });
  await writeFile(PACK_FILE, await packWithFile(await readFile(BARE_PACK), NETWORK_FILE));
}
