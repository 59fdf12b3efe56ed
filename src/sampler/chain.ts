import type { TaggerHeap } from "../wasm/tagger.js";
import type { PreparedProblem, SamplerOptions } from "./problem.js";
import { ProblemMemory, type TypeAddresses } from "./problem-memory.js";
import { KeyedRandom, mixKeys, Random } from "./random.js";

/** Sweeps between recomputing the densities and emptying the kernels' f32 sums into f64s. */
const REFRESH_EVERY = 128;
/** With a document level and at least this alpha, pi mixes well without the block move over whole types. */
const DIFFUSE_ALPHA = 2;

/** pi ~ Dirichlet(alpha * base + counts) (equation 8), as logarithms of Gamma draws, which the kernels normalise. */
function drawPi(floats: Float32Array, types: TypeAddresses[], random: Random, sweep: number): void {
  for (const { key, candidates, concentration, logPi, tables } of types) {
    for (let j = 0; j < candidates; j++) {
      random.restart(key, mixKeys(sweep, j));
      floats[logPi + j] = Math.LOG2E * random.logGamma(floats[concentration + j] + floats[tables + j]);
    }
  }
}

function collect(marginals: number[][], floats: Float32Array, addresses: Int32Array): void {
  for (let token = 0; token < marginals.length; token++) {
    const row = marginals[token];
    for (let j = 0, at = addresses[token]; j < row.length; j++, at++) {
      row[j] += floats[at];
      floats[at] = 0;
    }
  }
}

function normalise(row: number[], fixed: number): void {
  if (fixed >= 0) row.fill(0)[fixed] = 1;
  let sum = 0;
  for (let j = 0; j < row.length; j++) sum += row[j];
  for (let j = 0; j < row.length; j++) row[j] /= sum;
}

/**
 * Runs one chain, and gives each token's marginals (equation 2). Chains of one seed differ by `stream`, and all but
 * the first start from random senses.
 */
export function runChain(heap: TaggerHeap, problem: PreparedProblem, options: SamplerOptions, stream = 0): number[][] {
  const { alpha = 0.08, gamma = 1, sweeps = 1000, seed = 1, flat = false, blockMoves = true } = options;
  const { burnIn = Math.floor(sweeps / 20), floor = 0 } = options;
  const beta = problem.documents ? (options.beta ?? 1) : 0;
  const { kernels } = heap;
  return heap.scoped(() => {
    const random = new (problem.keys ? KeyedRandom : Random)(heap, seed, stream);
    const memory = new ProblemMemory(heap, problem, {
      alpha,
      gamma,
      floor,
      random,
      scattered: stream > 0,
    });
    // For a type's only token, pi integrates to the prior's mean, where it starts.
    const pooled = flat ? [] : memory.types.filter(({ candidates, tokens }) => candidates > 1 && tokens > 1);
    const typeBlocks = blockMoves && !flat && (beta === 0 || alpha < DIFFUSE_ALPHA);
    // Either move's conditionals estimate the marginals. The smaller alpha is, the more the block move's are worth.
    const blockShare = typeBlocks && beta === 0 ? 1 / (1 + alpha) : 0;
    const marginals = Array.from(problem.types, (type) => new Array<number>(problem.candidates[type].length).fill(0));

    // The kernels grow the memory as they go, which detaches views.
    const floats = (): Float32Array => new Float32Array(heap.memory.buffer);
    for (let sweep = 0; sweep < sweeps; sweep++) {
      const share = sweep < burnIn ? 0 : 1;
      if (sweep % REFRESH_EVERY === 0) kernels.refreshAll();
      if (problem.keys) kernels.keySweep(sweep);
      if (typeBlocks) kernels.moveTypes(beta > 0, share * blockShare);
      drawPi(floats(), pooled, random, sweep);
      kernels.moveTokens(beta, !flat, blockMoves, share * (1 - blockShare), share);
      if ((sweep + 1) % REFRESH_EVERY === 0 || sweep + 1 === sweeps) collect(marginals, floats(), memory.marginals);
    }
    const priors = floats();
    marginals.forEach((row, token) => {
      // Where only the prior speaks the answer is known, and the draws' noise must not break its ties.
      const { informed, concentration } = memory.typeOfToken[token];
      for (let j = 0; j < row.length && !informed; j++) row[j] = priors[concentration + j];
      normalise(row, row.length === 1 ? 0 : (problem.fixed?.[token] ?? -1));
    });
    return marginals;
  });
}
