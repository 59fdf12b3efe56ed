import { type Dictionary, spellingOf, toLemma } from "../inventory/dictionary.js";

/** A pack keeps the vectors of this many words. Rarer ones still help to make the senses' vectors. */
export const KEPT_VECTORS = 60_000;

/**
 * Tells, of a vector file's words in their order, whether a pack of this dictionary has a use for them: it keeps the
 * first ones, and makes its senses' vectors from the words of its lemmas, definitions and examples.
 */
export function usefulVectors({ entries, synsets }: Dictionary): (word: string) => boolean {
  const wanted = new Set<string>();
  function want(text: string): void {
    const lower = text.toLowerCase();
    if (!lower.includes(" ")) wanted.add(lower);
    for (const word of lower.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) wanted.add(word);
  }
  for (const { lemma } of entries) want(spellingOf(lemma));
  for (const { definition, examples } of synsets) for (const text of [definition, ...examples]) want(text);

  const kept = new Set<string>();
  return (word) => {
    const lemma = toLemma(word);
    if (lemma === "" || kept.has(lemma) || (kept.size >= KEPT_VECTORS && !wanted.has(lemma))) return false;
    kept.add(lemma);
    return true;
  };
}
