import { FRAME_GROUPS } from "../inventory/frames.js";
import { PARTS_OF_SPEECH } from "../text/document.js";
import { PATTERNS, SLOTS } from "../text/frame.js";
import type { Weights } from "../text/weights.js";

// What describes a candidate sense, in the order of the hierarchy. docs/model.md explains each group.
const OF_DICTIONARY = [
  ...["prior", "priorIfCounted", "uncounted", "rank", "rankIfUncounted", "synonymCount", "linkedCount", "degree"],
  ...["examples", "exampleNone", "synonyms", "wordCosine", "wordCosineIfUncounted", "capital", "centrality"],
] as const;
const OF_DOCUMENT = ["document", "documentLinks", "documentPaths"] as const;
const OF_TOKEN = [
  ...["window", "sentence", "passage", "left", "right", "form", "passageLinks"],
  ...["capitalMatch", "capitalClash", "exampleBest", "exampleForm"],
] as const;
const OF_SLOTS = SLOTS.slice(1).flatMap((slot) => [`near ${slot}`, `same ${slot}`]);

export const FEATURES = [...OF_DICTIONARY, ...OF_DOCUMENT, ...OF_TOKEN, ...OF_SLOTS];
export const Feature = Object.fromEntries(FEATURES.map((name, index) => [name, index])) as Record<
  (typeof OF_DICTIONARY | typeof OF_DOCUMENT | typeof OF_TOKEN)[number],
  number
>;
/** Then come, for each slot but the word's own, how near the best example's word is, and whether it is the same. */
export const FIRST_SLOT_FEATURE = FEATURES.length - OF_SLOTS.length;

/** The levels' models each see the features up to their own. */
export const LEVELS = {
  dictionary: OF_DICTIONARY.length,
  token: FEATURES.length,
};
export type Level = keyof typeof LEVELS;

const CATEGORIES = Array.from({ length: 45 }, (_, category) => category);
const FRAMES = Object.keys(FRAME_GROUPS);
/** Each feature has a shared weight, an offset for each part of speech, and one that grows as documents get shorter. */
const VARIANTS = ["all", ...PARTS_OF_SPEECH, "short"];

/** A softmax over a word's senses. */
export class LevelModel {
  readonly size: number;
  private readonly dense: number;
  private readonly categories: number;
  private readonly frames: number;
  private readonly combined: Float64Array;
  private combinedFor = Number.NaN;

  constructor(
    readonly level: Level,
    readonly weights: Weights,
  ) {
    this.size = LEVELS[level];
    this.dense = weights.table("dense", VARIANTS, FEATURES.slice(0, this.size));
    this.categories = weights.table("category", [""], CATEGORIES);
    this.frames = level === "token" ? weights.table("frame", FRAMES, PATTERNS) : -1;
    this.combined = new Float64Array(this.size);
  }

  /** Where the weights of the features start: the shared ones, a part of speech's, and short documents'. */
  variants(part: number): [number, number, number] {
    return [this.dense, this.dense + (1 + part) * this.size, this.dense + (VARIANTS.length - 1) * this.size];
  }

  /** The weights that count in full for a sense: its category's, and its verb frames' with the token's pattern. */
  forIndicators(category: number, frameBits: number, pattern: number, visit: (index: number) => void): void {
    if (category < CATEGORIES.length) visit(this.categories + category);
    for (let bits = this.frames < 0 ? 0 : frameBits; bits !== 0; bits &= bits - 1) {
      visit(this.frames + (31 - Math.clz32(bits & -bits)) * PATTERNS.length + pattern);
    }
  }

  /** Call after the weights have changed. */
  forget(): void {
    this.combinedFor = Number.NaN;
  }

  /** Writes the natural logarithms of the senses' probabilities. */
  predict({ type, features, pattern, shortness }: Described, logs: Float64Array): void {
    const { size, combined } = this;
    const { values } = this.weights;
    if (this.combinedFor !== type.part + shortness / 2) {
      const [shared, own, short] = this.variants(type.part);
      for (let f = 0; f < size; f++) combined[f] = values[shared + f] + values[own + f] + shortness * values[short + f];
      this.combinedFor = type.part + shortness / 2;
    }
    const count = type.synsets.length;
    let score = 0;
    const addIndicator = (index: number): void => {
      score += values[index];
    };
    for (let j = 0; j < count; j++) {
      score = 0;
      this.forIndicators(type.categories[j], type.frames[j], pattern, addIndicator);
      let sum = score;
      for (let f = 0, at = j * FEATURES.length; f < size; f++) sum += combined[f] * features[at + f];
      logs[j] = sum;
    }
    normaliseLogs(logs, count);
  }
}

/** A word's senses in one place, described. */
export interface Described {
  type: { part: number; synsets: Int32Array; categories: Uint8Array; frames: Uint16Array };
  /** `FEATURES` for each sense in turn. */
  features: Float32Array;
  pattern: number;
  /** From 0 for a long document to 1 for a few words. */
  shortness: number;
}

/** Shifts scores so that their exponentials sum to 1. */
export function normaliseLogs(logs: Float64Array, count: number): void {
  let top = logs[0];
  for (let j = 1; j < count; j++) top = Math.max(top, logs[j]);
  let sum = 0;
  for (let j = 0; j < count; j++) sum += Math.exp(logs[j] - top);
  top += Math.log(sum);
  for (let j = 0; j < count; j++) logs[j] -= top;
}
