import { type Chains, runChains } from "../sampler/chains.js";
import type { PreparedProblem, SamplerOptions } from "../sampler/problem.js";
import { mixKeys } from "../sampler/random.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import type { WordType } from "./evidence/word-types.js";
import type { Joined } from "./graph.js";
import type { WordPrior } from "./priors.js";
import type { Settings } from "./settings.js";
import type { Token } from "./tokens.js";

/** About 30 ms of sampling. */
const AFFORDABLE_DRAWS = 150_000;
/** Tokens start on their likeliest senses, so one sweep in this many is burn-in enough. */
const SWEEPS_PER_BURN_IN = 6;

/** Per token, a number that stays the same while its word keeps its place among that word's uses in its document. */
function keysOf(tokens: Token[]): Int32Array {
  const last = new Map<WordType, { document: number; key: number }>();
  return Int32Array.from(tokens, ({ type, document }) => {
    const before = last.get(type);
    const key = mixKeys(before?.document === document ? before.key : type.entry, document);
    last.set(type, { document, key });
    return key;
  });
}

/** `priors` has each type of the tokens. */
export function problemOf(
  { tokens, graph }: Joined,
  priors: Map<WordType, WordPrior>,
  settings: Settings,
): PreparedProblem {
  const numbers = new Map(Array.from(priors.keys(), (type, number) => [type, number]));
  const { edges, senseKernel, withinWords } = graph;
  const problem: PreparedProblem = {
    edges,
    senseKernel,
    types: tokens.map(({ type }) => numbers.get(type) as number),
    candidates: Array.from(priors.keys(), ({ synsets, firstSense }) =>
      withinWords ? synsets.map((_, j) => firstSense + j) : synsets,
    ),
    fixed: tokens.map(({ fixed }) => fixed),
    base: Array.from(priors.values(), ({ base }) => base),
    counts: Array.from(priors.values(), ({ counts }) => counts),
    keys: settings.paperGraph ? undefined : keysOf(tokens),
  };
  const hierarchical = settings.variant === "hierarchical";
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
  const { alpha, beta, gamma, floor, seed, chains, blockMoves, sweepsIfSmall = 0 } = settings;
  const sweeps = Math.max(settings.sweeps, Math.min(sweepsIfSmall, Math.floor(AFFORDABLE_DRAWS / (tokens + 1))));
  const flat = settings.variant !== "hierarchical" || !settings.corpusLevel;
  return {
    alpha,
    beta,
    gamma,
    floor,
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
