import type { PartOfSpeech } from "../text/document.js";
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
  variant: NonNullable<ModelOptions["variant"]>;
  seed: number;
  chains?: number;
  pos?: PartOfSpeech[];
  /** Whether the base is the dictionary's, or uniform. */
  prior: boolean;
  /** Whether contexts count as evidence. */
  evidence: boolean;
  /** Whether a word's sense distribution is learnt across documents. */
  corpusLevel: boolean;
  blockMoves: boolean;
  /** Whether the graph has the paper's two distances, or those of word vectors. */
  paperGraph?: boolean;
  /** A control: the graph keeps its shape, but its tokens change places at random. */
  shuffleNeighbours: boolean;
}

const P = (name: string, value: number): number => Number(globalThis.process?.env[name] ?? value);
const DEFAULT: Settings = {
  ...{
    alpha: P("ALPHA", 20),
    beta: P("BETA", 3),
    gamma: P("GAMMA", 0.2),
    neighbours: P("K", 6),
    sweeps: P("SWEEPS", 30),
    variant: "hierarchical",
    seed: 1,
  },
  ...{ prior: true, evidence: true, corpusLevel: true, blockMoves: true, shuffleNeighbours: false },
};

const PRESETS: Record<NonNullable<ModelOptions["preset"]>, Settings> = {
  default: DEFAULT,
  paper: {
    ...DEFAULT,
    alpha: 0.08,
    beta: 0,
    gamma: 1,
    neighbours: 10,
    sweeps: 300,
    pos: ["noun", "verb"],
    prior: false,
    evidence: false,
    paperGraph: true,
  },
};

export function settingsOf(options: ModelOptions, changes: Partial<Settings> = {}): Settings {
  const preset = PRESETS[options.preset ?? "default"];
  const { alpha = preset.alpha, neighbours = preset.neighbours, sweeps = preset.sweeps } = options;
  const { variant = preset.variant, seed = preset.seed, pos = preset.pos } = options;
  const { chains, blockMoves = preset.blockMoves } = options;
  return { ...preset, alpha, neighbours, sweeps, variant, seed, pos, chains, blockMoves, ...changes };
}
