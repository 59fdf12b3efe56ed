import { writeContainer } from "../../core/container.js";
import { type Inventory, PACK, type PackMeta } from "../../inventory/inventory.js";
import type { StoredNetwork } from "../../inventory/stored-network.js";

/** The bytes of a pack with this network, or with none, in place of any that it has. */
export function packWith(
  { name, language, dimensions, numbering, arrays }: Inventory,
  network?: StoredNetwork,
): Promise<Uint8Array> {
  const meta: PackMeta = { name, language, dimensions, numbering, network: network?.meta };
  return writeContainer(PACK, meta, { ...arrays, ...network?.arrays });
}
