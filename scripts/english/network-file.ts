import { readFile, writeFile } from "node:fs/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { type Format, readContainer, writeContainer } from "../../src/core/container.js";
import { packWith } from "../../src/import/network/attach.js";
import { Inventory } from "../../src/inventory/inventory.js";
import type { NetworkArrays, NetworkMeta, StoredNetwork } from "../../src/inventory/stored-network.js";
import { fileError } from "../../src/node/files/files.js";
import type { Provenance } from "../fit/weights-file.js";

/** The committed weights of the English context model. */
export const NETWORK_FILE = "scripts/english/network.weights.gz";

const NETWORK: Format = { magic: "POLYSEMN", version: 1, description: "file of network weights" };

interface FileMeta {
  network: NetworkMeta;
  /** Of the pack whose synsets and words it was trained for. */
  numbering: string;
  provenance: Provenance;
}

export async function saveNetwork(
  path: string,
  { numbering }: Inventory,
  { meta, arrays }: StoredNetwork,
  provenance: Provenance,
): Promise<void> {
  const fileMeta: FileMeta = { network: meta, numbering, provenance };
  await writeFile(path, gzipSync(await writeContainer(NETWORK, fileMeta, arrays), { level: 9 }));
}

/** A bare pack with the network in a file. */
export async function packWithFile(bare: Uint8Array, path: string): Promise<Uint8Array> {
  const inventory = await Inventory.open(bare);
  const bytes = await readFile(path)
    .then((packed) => gunzipSync(packed))
    .catch((error) => Promise.reject(fileError(path, error)));
  const { meta, arrays } = await readContainer<FileMeta, NetworkArrays>(NETWORK, bytes, path);
  if (meta.numbering !== inventory.numbering) {
    throw new Error(`${path}: trained for other senses or word vectors; train it again with scripts/train.ts`);
  }
  return packWith(inventory, { meta: meta.network, arrays });
}
