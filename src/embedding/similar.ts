import { checkNumber } from "../core/checks.js";
import { InputError } from "../core/errors.js";
import { quote } from "../core/source.js";
import { dot, unit, vectorAt, type WordVectors } from "../core/word-vectors.js";

export interface Neighbour {
  word: string;
  /** The cosine. */
  similarity: number;
}

export interface SimilarOptions {
  /** How many neighbours; 10 by default. */
  top?: number;
  /** Which words may be neighbours. */
  filter?: (word: string) => boolean;
}

/** The nearest words or senses by cosine, the nearest first. */
export function mostSimilar(
  vectors: WordVectors,
  word: string,
  { top = 10, filter }: SimilarOptions = {},
): Neighbour[] {
  checkNumber("top", top, 1, 1e9, true);
  const own = vectors.words.indexOf(word);
  if (own < 0) throw new InputError(`there is no vector for ${quote(word)}`);
  const query = unit(vectorAt(vectors, own));
  return vectors.words
    .flatMap((other, row): Neighbour[] => {
      if (row === own || filter?.(other) === false) return [];
      const vector = vectorAt(vectors, row);
      return [{ word: other, similarity: dot(query, vector) / (Math.sqrt(dot(vector, vector)) || 1) }];
    })
    .sort((a, b) => b.similarity - a.similarity)
    .slice(0, top);
}
