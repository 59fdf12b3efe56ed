import type { PartOfSpeech } from "../core/document.js";
import type { ModelOptions } from "./options.js";

/** Every choice that shapes the model. A preset is a set of them; experiments change them one at a time. */
export interface Settings {
  alpha: number;
  /** The document level's concentration, or 0 for no such level. */
  beta: number;
  /** The exponent of Kdens. */
  gamma: number;
  neighbours: number;
  sweeps: number;
  /** A small problem can afford more sweeps, up to this many, for steadier probabilities. */
  sweepsIfSmall?: number;
  variant: NonNullable<ModelOptions["variant"]>;
  seed: number;
  chains?: number;
  pos?: PartOfSpeech[];
  /** Whether the base is the dictionary's, or uniform. */
  prior: boolean;
  /** Whether contexts count as evidence. */
  evidence: boolean;
  /** Whether the engine's encoder, if it has one, refines the evidence and makes the graph. */
  encoder: boolean;
  /** Whether a word's sense distribution is learnt across documents. */
  corpusLevel: boolean;
  blockMoves: boolean;
  /** Whether the graph is the paper's: its two distances, and only each word's likeliest reading. */
  paperGraph?: boolean;
  /** A control: the graph keeps its shape, but its tokens change places at random. */
  shuffleNeighbours: boolean;
}

const DEFAULT: Settings = {
  alpha: 80,
  beta: 5,
  gamma: 0.3,
  neighbours: 4,
  sweeps: 30,
  sweepsIfSmall: 120,
  variant: "hierarchical",
  seed: 1,
  prior: true,
  evidence: true,
  encoder: true,
  corpusLevel: true,
  blockMoves: true,
  shuffleNeighbours: false,
};

/** Text that is known to be of one domain may stray further from the dictionary. */
const DOMAIN_ALPHA = 20;

const PRESETS: Record<NonNullable<ModelOptions["preset"]>, Settings> = {
  default: DEFAULT,
  paper: {
    ...DEFAULT,
    alpha: 0.08,
    beta: 0,
    gamma: 1,
    neighbours: 10,
    sweeps: 300,
    sweepsIfSmall: undefined,
    pos: ["noun", "verb"],
    prior: false,
    evidence: false,
    paperGraph: true,
  },
};

/** The preset, then the options over it, then `changes`. */
export function settingsOf(options: ModelOptions, changes: Partial<Settings> = {}, inDomain = false): Settings {
  const preset = PRESETS[options.preset ?? "default"];
  const { alpha = inDomain ? Math.min(preset.alpha, DOMAIN_ALPHA) : preset.alpha, neighbours = preset.neighbours } =
    options;
  const { variant = preset.variant, seed = preset.seed, pos = preset.pos, sweeps = preset.sweeps } = options;
  const { chains, blockMoves = preset.blockMoves } = options;
  const sweepsIfSmall = (changes.sweeps ?? options.sweeps) === undefined ? preset.sweepsIfSmall : undefined;
  return { ...preset, alpha, neighbours, sweeps, sweepsIfSmall, variant, seed, pos, chains, blockMoves, ...changes };
}
