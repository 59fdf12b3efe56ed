import { InputError } from "../core/errors.js";
import type { EncodedCorpus } from "./corpus.js";
import type { TrainingSettings } from "./options.js";

const CERTAIN = 2 ** 32 - 1;

/** The words that get vectors, and how often training draws them. Chances are shares of 2^32. */
export interface Vocabulary {
  /** By row: the known words in their order, then new ones, the most frequent first. */
  words: string[];
  /** Per type of the corpus: its row, and its chance of being kept. */
  types: Uint32Array;
  /** Per row: the cumulative chance of being a negative sample. */
  noise: Uint32Array;
}

export function buildVocabulary(
  corpus: EncodedCorpus,
  known: readonly string[],
  { minCount, sample }: Pick<TrainingSettings, "minCount" | "sample">,
): Vocabulary {
  const count = (word: string): number => corpus.counts[corpus.types.get(word) ?? -1] ?? 0;
  const old = new Set(known);
  const added = [...corpus.types].filter(([word, type]) => corpus.counts[type] >= minCount && !old.has(word));
  added.sort(([, a], [, b]) => corpus.counts[b] - corpus.counts[a]);
  const words = [...known, ...added.map(([word]) => word)];
  const counts = words.map(count);
  const total = counts.reduce((sum, n) => sum + n, 0);
  if (corpus.types.size === 0) throw new InputError("the corpus has no words");
  if (total === 0) throw new InputError(`no word occurs ${minCount} times in the corpus; lower the minimum count`);

  const types = new Uint32Array(2 * corpus.types.size);
  const noise = new Uint32Array(words.length);
  const noiseTotal = counts.reduce((sum, n) => sum + n ** 0.75, 0);
  let cumulative = 0;
  for (const [row, word] of words.entries()) {
    cumulative += counts[row] ** 0.75;
    noise[row] = (cumulative / noiseTotal) * CERTAIN;
    const type = corpus.types.get(word);
    if (type === undefined) continue;
    // word2vec's own formula, which keeps more words than the one in its paper.
    const ratio = sample > 0 ? (sample * total) / counts[row] : 1;
    types[2 * type] = row;
    types[2 * type + 1] = Math.min(1, Math.sqrt(ratio) + ratio) * CERTAIN;
  }
  return { words, types, noise };
}
