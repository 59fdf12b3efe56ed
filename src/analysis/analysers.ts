import type { Inventory } from "../inventory/inventory.js";
import type { Analyser } from "./analysis.js";
import { English } from "./english/english.js";
import { PlainAnalyser } from "./plain.js";
import { ProseAnalyser } from "./prose.js";

async function languageOf(inventory: Inventory): Promise<Analyser> {
  if (inventory.language === "ja") return (await import("./japanese/japanese.js")).Japanese.load(inventory);
  return inventory.language === "en" ? new English(inventory) : new PlainAnalyser(inventory);
}

/** The analyser for an inventory's language. */
export async function analyserFor(inventory: Inventory): Promise<Analyser> {
  return new ProseAnalyser(await languageOf(inventory));
}
