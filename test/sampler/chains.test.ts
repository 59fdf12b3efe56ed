import { expect, test } from "vitest";
import { convergenceOf } from "../../src/sampler/convergence.js";
import { sample } from "../../src/sampler/sample.js";
import { enumerate, largestGap } from "./exact.js";

/** Five tokens of one word, which at a tiny alpha cannot change sense one at a time. */
const problem = {
  candidates: [[0, 1, 2], [3]],
  types: [0, 0, 0, 0, 0, 1],
  edges: [0, 1, 2, 3, 4].map((token) => [token, 5, 1]),
  senseKernel: (a) => 1 - 0.1 * a,
};
const options = { alpha: 1e-5, sweeps: 200, chains: 8 };

test("chains that are stuck apart are found out", async () => {
  const { rhat, convergence } = await sample(problem, { ...options, blockMoves: false });
  expect(rhat.map((value) => value > 2)).toEqual([true, true, true, true, true, false]);
  expect(convergence).toEqual({ converged: false, tokens: 6, unsettled: 5, largestRhat: Math.max(...rhat) });
});

test("chains that mix agree, and pool to the exact marginals", async () => {
  const { marginals, convergence } = await sample(problem, options);
  expect(convergence).toMatchObject({ converged: true, unsettled: 0 });
  expect(largestGap(marginals, enumerate(problem, options))).toBeLessThan(0.005);
});

test("summaries add up", () => {
  const earlier = convergenceOf([1.5, undefined, ...Array(98).fill(1)]);
  expect(earlier.converged).toBe(false);
  expect(convergenceOf([1.001], earlier)).toEqual({ converged: true, tokens: 100, unsettled: 1, largestRhat: 1.5 });
});
