/** The demo as a set of files, which the server serves and `serve --export` writes. */

import { mkdir, readdir, rm } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { InputError } from "../../errors.js";
import { describeFile, MANIFEST, type Manifest } from "../../web/manifest.js";
import { fileError, readBytes } from "../files.js";
import { englishPack, loadEngine, type Sources } from "../load.js";
import { writeWhole } from "../output.js";

/** Each file's reader, by the file's name. */
export type Site = Map<string, () => Promise<Uint8Array>>;

const { resolve } = createRequire(import.meta.url);

/** Gzipped, but not named .gz: some hosts would unpack such a file on the way, and others not. */
const [INVENTORY, DOMAIN] = ["inventory.bin", "domain.bin"];

/** The Japanese analyser fetches this from beside its script. */
const ANALYSER = "lindera_wasm_bg.wasm";

/** Twice as quick as zlib's default, for 2% more bytes. */
const GZIP_LEVEL = 4;

/** Calls `make` when its result is first wanted, and again only if it failed. */
function lazy(make: () => Promise<Uint8Array>): () => Promise<Uint8Array> {
  let result: Promise<Uint8Array> | undefined;
  return () => {
    result ??= make().catch((error) => {
      result = undefined;
      throw new Error(error.message, { cause: error });
    });
    return result;
  };
}

/** Nothing is read until it is asked for, so a server whose demo nobody opens pays nothing for it. */
export async function demoSite({ inventory = englishPack(), domain }: Sources): Promise<Site> {
  const site: Site = new Map();
  const folder = dirname(resolve("#demo"));
  for (const name of await readdir(folder))
    site.set(
      name,
      lazy(() => readBytes(join(folder, name))),
    );
  site.set(
    ANALYSER,
    lazy(() => readBytes(resolve(`lindera-wasm-ipadic/${ANALYSER}`))),
  );

  const addPacked = (name: string, path: string): (() => Promise<Manifest["inventory"]>) => {
    site.set(
      name,
      lazy(async () => promisify(gzip)(await readBytes(path), { level: GZIP_LEVEL })),
    );
    return async () => describeFile(name, await readBytes(path), true);
  };
  const describeInventory = addPacked(INVENTORY, inventory);
  const describeDomain = domain === undefined ? undefined : addPacked(DOMAIN, domain);
  const manifest = async (): Promise<Manifest> => ({
    inventory: await describeInventory(),
    domain: await describeDomain?.(),
  });
  return site.set(
    MANIFEST,
    lazy(async () => Buffer.from(JSON.stringify(await manifest()))),
  );
}

/** Writes the demo for a static host. */
export async function exportSite({ inventory, domain }: Sources, folder: string): Promise<void> {
  const { language } = (await loadEngine({ inventory, domain })).inventory;
  const site = await demoSite({ inventory, domain });
  if (language !== "ja") site.delete(ANALYSER);
  const present = await mkdir(folder, { recursive: true })
    .then(() => readdir(folder))
    .catch((error) => Promise.reject(fileError(folder, error)));
  // An earlier export may be replaced, but nobody's own index.html.
  const isExport = present.includes(INVENTORY);
  const clash = isExport ? undefined : present.find((name) => site.has(name));
  if (clash) throw new InputError(`${join(folder, clash)}: is there already, and would be lost; name another folder`);
  for (const [name, read] of site) await writeWhole(join(folder, name), await read());
  // Or a domain that was taken out of the demo would stay published.
  if (isExport && domain === undefined) await rm(join(folder, DOMAIN), { force: true });
}
