/** A word of a test set: its type, how many senses the dictionary gives that, and its gold senses. */
export interface Occurrence {
  type: number;
  candidates: number;
  gold: number[];
}

export interface Perplexity {
  /** 2^H(sense | type). */
  overall: number;
  /** The share of tokens whose type's own perplexity is above the previous bound and at most `upTo`. */
  histogram: { upTo: number; share: number }[];
}

/** Figure 3 of the paper. */
export interface Ambiguity {
  gold: Perplexity;
  candidates: Perplexity;
  /** The arithmetic mean over tokens, where `candidates.overall` is the geometric one. */
  meanCandidates: number;
  /** The share of tokens whose type has a single gold sense throughout. */
  oneSense: number;
}

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** From each token's entropy in bits. */
function perplexityOf(entropies: number[], step: number): Perplexity {
  const counts: number[] = [];
  for (const entropy of entropies) {
    const bin = Math.max(0, Math.ceil((2 ** entropy - 1) / step - 1e-9));
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  const histogram = Array.from(counts, (count = 0, bin) => ({ upTo: 1 + bin * step, share: count / entropies.length }));
  return { overall: 2 ** mean(entropies), histogram };
}

/** By the paper's footnote 4. A token with several gold senses counts for each in equal parts. */
export function ambiguityOf(occurrences: Occurrence[]): Ambiguity {
  const uses = new Map<number, Map<number, number>>();
  for (const { type, gold } of occurrences) {
    const senses = uses.get(type) ?? new Map<number, number>();
    for (const sense of gold) senses.set(sense, (senses.get(sense) ?? 0) + 1 / gold.length);
    uses.set(type, senses);
  }
  const entropies = occurrences.map(({ type }) => {
    const counts = [...(uses.get(type)?.values() ?? [])];
    const total = counts.reduce((sum, count) => sum + count);
    return counts.reduce((sum, count) => sum - (count / total) * Math.log2(count / total), 0);
  });
  const sizes = occurrences.map(({ candidates }) => candidates);
  return {
    gold: perplexityOf(entropies, 0.25),
    candidates: perplexityOf(sizes.map(Math.log2), 1),
    meanCandidates: mean(sizes),
    oneSense: mean(entropies.map((entropy) => Number(entropy === 0))),
  };
}
