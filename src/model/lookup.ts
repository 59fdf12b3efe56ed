import type { Analyser } from "../analysis/analysis.js";
import { PARTS_OF_SPEECH, type PartOfSpeech } from "../core/document.js";
import type { Inventory } from "../inventory/inventory.js";
import { sensesIn } from "../inventory/members.js";

/** A sense as the dictionary has it. */
export interface SenseInfo {
  lemma: string;
  pos: PartOfSpeech;
  sense: string;
  synset: string;
  gloss: string;
  examples: string[];
  /** The other words of the synset; of a large class, the first few. */
  synonyms: string[];
  /** How often the dictionary's makers saw the sense. */
  count: number;
}

const MOST_SYNONYMS = 30;

function describeSense(inventory: Inventory, sense: number): SenseInfo {
  const entry = inventory.entryOfSense(sense);
  const synset = inventory.senseSynsets[sense];
  const others = sensesIn(inventory, synset).filter((other) => other !== sense);
  return {
    lemma: inventory.lemma(entry),
    pos: PARTS_OF_SPEECH[inventory.entryParts[entry]],
    sense: inventory.key(entry, sense),
    synset: inventory.synsetIds.at(synset),
    gloss: inventory.definition(synset),
    examples: inventory.examples(synset),
    synonyms: others.slice(0, MOST_SYNONYMS).map((other) => inventory.lemma(inventory.entryOfSense(other))),
    count: inventory.senseCounts[sense],
  };
}

/** All senses of a word in any of its forms, or the one that a sense key or synset id names. */
export function lookUp(inventory: Inventory, analyser: Analyser, query: string): SenseInfo[] {
  const name = query.trim();
  const { firstSense, senseCounts } = inventory;
  let senses = analyser
    .entriesOf(name)
    .flatMap((entry) =>
      Array.from({ length: firstSense[entry + 1] - firstSense[entry] }, (_, j) => firstSense[entry] + j),
    );
  if (senses.length === 0) {
    const members = sensesIn(inventory, inventory.synsetOf(name)).sort((a, b) => senseCounts[b] - senseCounts[a]);
    const named = members.find((sense) => inventory.key(inventory.entryOfSense(sense), sense) === name);
    senses = named === undefined ? members.slice(0, 1) : [named];
  }
  return senses.map((sense) => describeSense(inventory, sense));
}
