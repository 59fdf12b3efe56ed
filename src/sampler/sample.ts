import { InputError } from "../core/errors.js";
import { createTaggerHeap } from "../wasm/tagger.js";
import { type Chains, runChains } from "./chains.js";
import { type Convergence, convergenceOf } from "./convergence.js";
import { checkProblem, checkSamplerOptions, type Problem, type SamplerOptions } from "./problem.js";

export interface Posterior extends Chains {
  /** With two or more chains. */
  convergence?: Convergence;
}

/** The hierarchical model's Gibbs sampler, for callers who bring their own distances. It runs on the calling thread. */
export async function sample(problem: Problem, options: SamplerOptions = {}): Promise<Posterior> {
  checkSamplerOptions(options);
  checkProblem(problem);
  const senseKernel = (a: number, b: number): number => {
    const value = problem.senseKernel(a, b);
    if (value >= 0 && value <= 1e20) return value;
    throw new InputError(`sample: senseKernel(${a}, ${b}) is ${value}, not a number from 0 to 1e20`);
  };
  const result = runChains(await createTaggerHeap(), { ...problem, senseKernel }, options);
  return result.rhat ? { ...result, convergence: convergenceOf(result.rhat) } : result;
}
