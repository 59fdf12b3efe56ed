import { checkChoice, checkNumber } from "../core/checks.js";
import { PARTS_OF_SPEECH, type PartOfSpeech } from "../core/document.js";
import { UsageError } from "../core/errors.js";
import { checkSamplerOptions, SAMPLER_RANGES } from "../sampler/problem.js";

export const PRESET_NAMES = ["default", "paper"] as const;
export const VARIANTS = ["hierarchical", "flat", "flat-majority"] as const;

/** Each numeric option's least and greatest value, and whether it is whole. The server's schemas are made from these. */
export const RANGES = { ...SAMPLER_RANGES, neighbours: [0, 200, true], minProbability: [0, 1, false] } as const;

/** What users may set. Plain data, so that it can travel to threads and queue workers. */
export interface ModelOptions {
  preset?: (typeof PRESET_NAMES)[number];
  /** How firmly the corpus's sense distribution keeps to the prior. */
  alpha?: number;
  /** Neighbours per token in the graph. */
  neighbours?: number;
  /** Sweeps of the sampler, burn-in included. */
  sweeps?: number;
  /** Chains of the sampler. With two or more, each word gets an `rhat`. */
  chains?: number;
  /** Whether a word's tokens also change sense together. Default true; false is the paper's own sampler. */
  blockMoves?: boolean;
  variant?: (typeof VARIANTS)[number];
  /** Tag only as these parts of speech. */
  pos?: PartOfSpeech[];
  seed?: number;
  /** Leave out words whose best sense is less probable than this. */
  minProbability?: number;
  /** Add an `explanation` to each word. */
  explain?: boolean;
}

const OPTION_NAMES = Object.keys({
  preset: 0,
  alpha: 0,
  neighbours: 0,
  sweeps: 0,
  chains: 0,
  blockMoves: 0,
  variant: 0,
  pos: 0,
  seed: 0,
  minProbability: 0,
  explain: 0,
} satisfies Record<keyof ModelOptions, 0>) as (keyof ModelOptions)[];

/** The model's options that are set in an object that has others too. Their order is always the same. */
export function pickOptions(given: ModelOptions): ModelOptions {
  return Object.fromEntries(
    OPTION_NAMES.filter((name) => given[name] !== undefined).map((name) => [name, given[name]]),
  );
}

/** Refuses a name that is neither the model's nor among `others`: a misspelt option would silently give the default. */
export function checkNames(options: object, others: string[]): void {
  if (typeof options === "string" || options === null) throw new UsageError("the options must be an object");
  const names = [...OPTION_NAMES, ...others];
  const [unknown] = Object.entries(options).find(([name, value]) => value !== undefined && !names.includes(name)) ?? [];
  if (unknown !== undefined) throw new UsageError(`unknown option "${unknown}": there are ${names.join(", ")}`);
}

/** Throws a UsageError unless the options are within their ranges. */
export function checkOptions(options: ModelOptions): void {
  checkChoice("preset", options.preset, PRESET_NAMES);
  checkChoice("variant", options.variant, VARIANTS);
  checkSamplerOptions(options);
  checkNumber("neighbours", options.neighbours, ...RANGES.neighbours);
  checkNumber("min-probability", options.minProbability, ...RANGES.minProbability);
  if (options.pos !== undefined && !(Array.isArray(options.pos) && options.pos.length > 0)) {
    throw new UsageError("pos must list one or more parts of speech");
  }
  for (const pos of options.pos ?? []) checkChoice("pos", pos, PARTS_OF_SPEECH);
}
