import type { Inventory } from "../inventory/inventory.js";
import type { Analyser } from "./analysis.js";
import { English } from "./english/english.js";
import { PlainAnalyser } from "./plain.js";

/** The analyser for an inventory's language. */
export async function analyserFor(inventory: Inventory): Promise<Analyser> {
  if (inventory.language === "ja") return (await import("./japanese/japanese.js")).Japanese.load(inventory);
  return inventory.language === "en" ? new English(inventory) : new PlainAnalyser(inventory);
}
