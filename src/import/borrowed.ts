import { PARTS_OF_SPEECH } from "../core/document.js";
import type { Dictionary, Form } from "../inventory/dictionary.js";
import type { Inventory } from "../inventory/inventory.js";
import type { SourceVectors } from "./compile/sense-vectors.js";

/** The word vectors that a pack keeps, to make another pack with. */
export function wordVectorsOf(inventory: Inventory): SourceVectors {
  const { dimensions, space, arrays } = inventory;
  const words = Array.from(arrays.rankedWords, (word) => inventory.words.at(word));
  const values = new Float32Array(words.length * dimensions);
  for (let rank = 0; rank < words.length; rank++) {
    values.set(space.read(inventory.wordRow(rank), 1).subarray(0, dimensions), rank * dimensions);
  }
  return { words, dimensions, values, rows: space.read(inventory.wordRow(0), words.length) };
}

/** The irregular forms that a pack knows for a dictionary's words: "mice" for a glossary's "mouse". */
export function formsFor({ entries }: Dictionary, inventory: Inventory): Form[] {
  const wanted = new Set(entries.map(({ lemma }) => lemma));
  const forms: Form[] = [];
  for (let word = 0; word < inventory.words.length; word++) {
    for (const entry of inventory.bases.at(word)) {
      const lemma = inventory.lemma(entry);
      if (wanted.has(lemma))
        forms.push({ form: inventory.words.at(word), lemma, pos: PARTS_OF_SPEECH[inventory.entryParts[entry]] });
    }
  }
  return forms;
}
