import { InputError } from "../errors.js";
import type { Inventory } from "../inventory/inventory.js";
import type { Analyser, Sentence, Word } from "../text/analysis.js";
import type { Document } from "../text/document.js";

/** Finds the words whose sense the input gives, leaves each with the one reading that has it, and returns its sense. */
export function applyLabels(
  inventory: Inventory,
  analyser: Analyser,
  document: Document,
  sentences: Sentence[],
): Map<Word, number> {
  const known = new Map<Word, number>();
  const fix = (word: Word, labels: string[], text: string): boolean => {
    const attempt = (entries: number[]): boolean =>
      entries.some((entry) => {
        const sense = labels.map((label) => inventory.senseOf(entry, label)).find((found) => found >= 0);
        if (sense === undefined) return false;
        word.readings = [{ entry, probability: 1 }];
        known.set(word, sense);
        return true;
      });
    return attempt(word.readings.map(({ entry }) => entry)) || attempt(analyser.entriesOf(text));
  };

  for (const sentence of document.sentences ? sentences : []) {
    // Public keys hold a few senses that the dictionary does not give their word: those tokens stay unlabelled.
    for (const word of sentence)
      if (word.given?.labels) fix(word, word.given.labels, document.text.slice(word.start, word.end));
  }
  if (!document.labels?.length) return known;

  const words = sentences.flat();
  let at = 0;
  for (const { start, end, sense } of document.labels.toSorted((a, b) => a.start - b.start)) {
    while (at < words.length && words[at].end <= start) at++;
    const word = words[at];
    const text = document.text.slice(start, end);
    if (word && (word.start !== start || word.end !== end)) word.readings = [];
    if (!word || !fix(word, [sense], text)) {
      const place = start + (document.offset ?? 0);
      throw new InputError(
        `document ${document.id}, offset ${place}: ${JSON.stringify(sense)} is not a sense of ${JSON.stringify(text)}`,
      );
    }
    Object.assign(word, { start, end });
    for (let next = at + 1; next < words.length && words[next].start < end; next++) words[next].readings = [];
  }
  return known;
}
