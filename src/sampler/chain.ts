import type { TaggerHeap } from "../wasm/tagger.js";
import { GROUP_VECTORS, layOut, type TypePlace } from "./layout.js";
import type { PreparedProblem, SamplerOptions } from "./problem.js";
import { Random } from "./random.js";

/** Sweeps between recomputing the densities and emptying the kernels' f32 sums into f64s. */
const REFRESH_EVERY = 128;
/** With a document level and at least this alpha, pi mixes well without the block move over whole types. */
const DIFFUSE_ALPHA = 2;

/**
 * How many of each document's tokens are draws from pi, and not repeats of an earlier token: the table counts of the
 * Chinese restaurant franchise (Teh, Jordan, Beal and Blei, 2006).
 */
function drawTables(floats: Float32Array, types: TypePlace[], random: Random): void {
  for (const { candidates, width, groups, tables, groupVectors } of types) {
    for (let j = 0; j < candidates; j++) {
      let sum = 0;
      for (let group = 0, at = groupVectors + j; group < groups; group++, at += GROUP_VECTORS * width) {
        const count = floats[at];
        let drawn = count > 0 ? 1 : 0;
        for (let seated = 1; seated < count; seated++) {
          if (random.uniform() * (floats[at + 2 * width] + seated) < floats[at + 2 * width]) drawn++;
        }
        floats[at + width] = drawn;
        sum += drawn;
      }
      floats[tables + j] = sum;
    }
  }
}

/** pi ~ Dirichlet(alpha * base + counts) (equation 8), as logarithms of Gamma draws, which the kernels normalise. */
function drawPi(floats: Float32Array, types: TypePlace[], random: Random): void {
  for (const { candidates, concentration, logPi, tables } of types) {
    for (let j = 0; j < candidates; j++) {
      floats[logPi + j] = Math.LOG2E * random.logGamma(floats[concentration + j] + floats[tables + j]);
    }
  }
}

function useKernel(heap: TaggerHeap, kernel: PreparedProblem["senseKernel"]): void {
  if (typeof kernel === "function") {
    heap.senseKernel = kernel;
    heap.kernels.useSenseRows(0, 0, 0, 0);
  } else {
    const sharpness = kernel.sharpness * Math.LOG2E;
    heap.kernels.useSenseRows(kernel.rows, kernel.stride, sharpness / kernel.scale ** 2, sharpness);
  }
}

/** Runs one chain, and gives each token's marginals (equation 2). Chains of one seed differ by `stream`. */
export function runChain(heap: TaggerHeap, problem: PreparedProblem, options: SamplerOptions, stream = 0): number[][] {
  const { alpha = 0.08, gamma = 1, sweeps = 1000, seed = 1, flat = false, blockMoves = true } = options;
  const { burnIn = Math.floor(sweeps / 20) } = options;
  const beta = problem.documents ? (options.beta ?? 1) : 0;
  const { kernels } = heap;
  return heap.scoped(() => {
    const random = new Random(heap, seed, stream);
    const layout = layOut(heap, problem, alpha, gamma, () => random.uniform());
    useKernel(heap, problem.senseKernel);
    // For a type's only token, pi integrates to the prior's mean, where it starts.
    const pooled = flat ? [] : layout.types.filter(({ candidates, tokens }) => candidates > 1 && tokens > 1);
    const typeBlocks = blockMoves && !flat && (beta === 0 || alpha < DIFFUSE_ALPHA);
    // Either move's conditionals estimate the marginals. The smaller alpha is, the more the block move's are worth.
    const blockShare = typeBlocks && beta === 0 ? 1 / (1 + alpha) : 0;
    const marginals = Array.from(problem.types, (type) => new Array<number>(problem.candidates[type].length).fill(0));

    // The kernels grow the memory as they go, which detaches views.
    let view = new Float32Array();
    const floats = (): Float32Array => {
      if (view.length === 0) view = new Float32Array(heap.memory.buffer);
      return view;
    };
    for (let sweep = 0; sweep < sweeps; sweep++) {
      const share = sweep < burnIn ? 0 : 1;
      if (sweep % REFRESH_EVERY === 0) kernels.refreshAll();
      if (beta > 0) drawTables(floats(), pooled, random);
      if (typeBlocks) kernels.moveTypes(beta > 0, share * blockShare);
      drawPi(floats(), pooled, random);
      kernels.moveTokens(beta, !flat || beta > 0, blockMoves, share * (1 - blockShare), share);
      if ((sweep + 1) % REFRESH_EVERY > 0 && sweep + 1 < sweeps) continue;
      const sums = floats();
      marginals.forEach((row, token) => {
        for (let j = 0, at = layout.marginals[token]; j < row.length; j++, at++) {
          row[j] += sums[at];
          sums[at] = 0;
        }
      });
    }

    marginals.forEach((row, token) => {
      const fixed = row.length === 1 ? 0 : (problem.fixed?.[token] ?? -1);
      if (fixed >= 0) row.fill(0)[fixed] = 1;
      let sum = 0;
      for (const value of row) sum += value;
      for (let j = 0; j < row.length; j++) row[j] /= sum;
    });
    return marginals;
  });
}
