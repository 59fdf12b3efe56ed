import { analyserFor } from "../../analysis/analysers.js";
import { InputError } from "../../core/errors.js";
import { printable } from "../../formats/write/terminal.js";
import { lookUp, type SenseInfo } from "../../model/lookup.js";
import { print } from "../../node/files/output.js";
import { loadInventory } from "../../node/load.js";

export interface LookupFlags {
  inventory?: string;
  json?: boolean;
}

const spaced = (lemma: string): string => lemma.replaceAll("_", " ");

function toText(senses: SenseInfo[]): string {
  const lines = senses.flatMap(({ lemma, pos, sense, synset, gloss, examples, synonyms, count }, at) => {
    const starts = senses[at - 1]?.lemma !== lemma || senses[at - 1].pos !== pos;
    const details = [
      gloss,
      synonyms.length > 0 && `also: ${synonyms.map(spaced).join(", ")}`,
      examples[0] && `"${examples[0]}"`,
    ];
    return [
      ...(starts ? [`${at > 0 ? "\n" : ""}${printable(spaced(lemma))} (${pos})`] : []),
      `  ${[...new Set([sense, synset])].map(printable).join("  ")}${count > 0 ? `  counted ${count}` : ""}`,
      ...details.flatMap((detail) => (detail ? [`      ${printable(detail)}`] : [])),
    ];
  });
  return `${lines.join("\n")}\n`;
}

export async function runLookup(query: string, flags: LookupFlags): Promise<void> {
  const inventory = await loadInventory(flags.inventory);
  const senses = lookUp(inventory, await analyserFor(inventory), query);
  if (senses.length === 0) throw new InputError(`${inventory.name} has no word or sense ${JSON.stringify(query)}`);
  await print(flags.json ? `${JSON.stringify(senses)}\n` : toText(senses));
}
