import { expect, test } from "vitest";
import { ambiguityOf } from "../../src/evaluation/perplexity.js";

test("perplexity is 2 to the entropy of a sense given its word", () => {
  const split = [[1], [2], [1, 2]].map((gold) => ({ type: 0, candidates: 2, gold }));
  const { gold, candidates, meanCandidates, oneSense } = ambiguityOf([
    ...split,
    { type: 1, candidates: 32, gold: [5] },
  ]);
  expect(gold.overall).toBeCloseTo(2 ** (3 / 4), 9);
  expect(gold.histogram.map(({ share }) => share)).toEqual([1 / 4, 0, 0, 0, 3 / 4]);
  expect(candidates.overall).toBeCloseTo(2 ** ((3 + 5) / 4), 9);
  expect([meanCandidates, oneSense]).toEqual([38 / 4, 1 / 4]);
});
