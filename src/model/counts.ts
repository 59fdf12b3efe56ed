import type { Token } from "./tokens.js";

/** What a stretch of text says about how often each sense is used. Plain data. */
export interface SenseCounts {
  senses: number[];
  counts: number[];
}

type Counted = { senses: ArrayLike<number>; counts: ArrayLike<number> } | undefined;

export function countsBySense(parts: Counted[]): Map<number, number> {
  const sums = new Map<number, number>();
  for (const { senses, counts } of parts.filter((part) => part !== undefined)) {
    for (let i = 0; i < senses.length; i++) sums.set(senses[i], (sums.get(senses[i]) ?? 0) + counts[i]);
  }
  return sums;
}

const toCounts = (sums: Map<number, number>): SenseCounts => ({ senses: [...sums.keys()], counts: [...sums.values()] });

export function sumCounts(parts: Counted[]): SenseCounts {
  return toCounts(countsBySense(parts));
}

/**
 * The expected uses of each sense in the first `documents` documents. With `perDocument`, a word's tokens in one
 * document count once together, as under a document level they make about one draw from pi.
 */
export function expectedCounts(
  tokens: Token[],
  marginals: number[][],
  documents: number,
  perDocument: boolean,
): SenseCounts {
  const groups = tokens.map(({ type, document }, token) => (perDocument ? type.entry * documents + document : token));
  const sizes = new Map<number, number>();
  for (const [token, { share }] of tokens.entries()) sizes.set(groups[token], (sizes.get(groups[token]) ?? 0) + share);
  const sums = new Map<number, number>();
  tokens.forEach(({ type: { synsets, firstSense }, share, document }, token) => {
    if (synsets.length < 2 || document >= documents) return;
    const weight = share / Math.max(1, Number(sizes.get(groups[token])));
    for (let j = 0; j < synsets.length; j++)
      sums.set(firstSense + j, (sums.get(firstSense + j) ?? 0) + weight * marginals[token][j]);
  });
  return toCounts(sums);
}
