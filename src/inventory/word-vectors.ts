import type { WordVectors } from "../embedding/vectors.js";
import { analyserFor } from "../text/analysers.js";
import type { Word } from "../text/analysis.js";
import type { Document } from "../text/document.js";
import type { Inventory } from "./inventory.js";

/** The word vectors that a pack keeps, to make another pack with. */
export function wordVectorsOf(inventory: Inventory): WordVectors {
  const { dimensions, space, arrays } = inventory;
  const words = Array.from(arrays.rankedWords, (word) => inventory.words.at(word));
  const values = new Float32Array(words.length * dimensions);
  for (let rank = 0; rank < words.length; rank++) {
    values.set(space.read(inventory.wordRow(rank), 1).subarray(0, dimensions), rank * dimensions);
  }
  return { words, dimensions, values };
}

/** Each sentence as the words under which the inventory's analyser will look for vectors. */
export async function* lemmaSequences(
  documents: AsyncIterable<Document>,
  inventory: Inventory,
): AsyncGenerator<string[]> {
  const analyser = await analyserFor(inventory);
  // Only the English analyser's forms are inflected.
  const lemmaOf = ({ form, readings }: Word): string =>
    inventory.language === "en" && readings.length > 0 ? inventory.lemma(readings[0].entry) : form;
  for await (const document of documents) {
    for (const sentence of analyser.analyse(document)) yield sentence.map(lemmaOf);
  }
}
