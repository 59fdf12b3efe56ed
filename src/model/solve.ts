import { type Chains, runChains } from "../sampler/chains.js";
import type { PreparedProblem, SamplerOptions } from "../sampler/problem.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import type { Evidence } from "./evidence/evidence.js";
import type { WordType } from "./evidence/word-types.js";
import type { Graph } from "./graph.js";
import type { Settings } from "./settings.js";
import type { Token } from "./tokens.js";

/** About 30 ms of sampling. */
const AFFORDABLE_DRAWS = 150_000;
/** Tokens start on their likeliest senses, so one sweep in this many is burn-in enough. */
const SWEEPS_PER_BURN_IN = 6;

/** `seen` has how often senses were used outside the shard. */
export function problemOf(
  tokens: Token[],
  graph: Graph,
  evidence: Evidence,
  seen: Map<number, number>,
  settings: Settings,
): PreparedProblem {
  const numbers = new Map<WordType, number>();
  const types = tokens.map(({ type }) => numbers.get(type) ?? numbers.set(type, numbers.size).size - 1);
  const wordTypes = [...numbers.keys()];
  const problem: PreparedProblem = {
    ...graph,
    types,
    candidates: wordTypes.map(({ synsets }) => synsets),
    fixed: tokens.map(({ fixed }) => fixed),
  };
  if (settings.prior) problem.base = wordTypes.map((type) => evidence.base(type));
  const hierarchical = settings.variant === "hierarchical";
  if (seen.size > 0 && hierarchical && settings.corpusLevel) {
    problem.counts = wordTypes.map(({ synsets, firstSense }) =>
      Array.from(synsets, (_, j) => seen.get(firstSense + j) ?? 0),
    );
  }
  if (settings.beta > 0 && hierarchical) {
    problem.documents = tokens.map(({ document }) => document);
    problem.documentEvidence = tokens.map(({ documentEvidence }) => documentEvidence);
    problem.evidence = tokens.map((token) => token.evidence);
  } else {
    problem.evidence = tokens.map(({ evidence, documentEvidence }) =>
      documentEvidence?.map((value, j) => value * (evidence?.[j] ?? 1)),
    );
  }
  return problem;
}

function samplerOptionsOf(settings: Settings, tokens: number): SamplerOptions {
  const { alpha, beta, gamma, seed, chains, blockMoves, sweepsIfSmall = 0 } = settings;
  const sweeps = Math.max(settings.sweeps, Math.min(sweepsIfSmall, Math.floor(AFFORDABLE_DRAWS / (tokens + 1))));
  const flat = settings.variant !== "hierarchical" || !settings.corpusLevel;
  return {
    alpha,
    beta,
    gamma,
    sweeps,
    seed,
    chains,
    blockMoves,
    flat,
    burnIn: Math.floor(sweeps / SWEEPS_PER_BURN_IN),
  };
}

/** Gives each free token its type's most frequent answer. Answers that tie share the weight. */
function toMajority({ types, candidates, fixed }: PreparedProblem, marginals: number[][]): number[][] {
  const votes = candidates.map((senses) => new Array<number>(senses.length).fill(0));
  marginals.forEach((row, token) => {
    votes[types[token]][row.indexOf(Math.max(...row))]++;
  });
  const winners = votes.map((row) => {
    const most = Math.max(...row);
    return row.map((count) => (count === most ? 1 / row.filter((other) => other === most).length : 0));
  });
  return marginals.map((row, token) => ((fixed?.[token] ?? -1) >= 0 ? row : winners[types[token]]));
}

/** Each token's marginals under the variant that the settings name. */
export function solve(heap: TaggerHeap, problem: PreparedProblem, settings: Settings): Chains {
  const result = runChains(heap, problem, samplerOptionsOf(settings, problem.types.length));
  return settings.variant === "flat-majority"
    ? { ...result, marginals: toMajority(problem, result.marginals) }
    : result;
}
