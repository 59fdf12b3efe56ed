import { Collocation, PATTERNS, SLOTS } from "../../analysis/collocations.js";
import { PARTS_OF_SPEECH } from "../../core/document.js";
import { indicesOf } from "../../core/indices.js";
import { WeightList, type Weights, WeightTable } from "../../core/weights.js";
import { FRAME_GROUPS } from "../../inventory/frames.js";
import { CATEGORIES } from "../../inventory/inventory.js";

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
/** For each slot but the word's own: how near the best example's word is, and whether it is the same. */
const OTHER_SLOTS = SLOTS.filter((slot) => slot !== "self");
const OF_SLOTS = OTHER_SLOTS.flatMap((slot) => [`near ${slot}`, `same ${slot}`] as const);

export const FEATURES = [...OF_DICTIONARY, ...OF_DOCUMENT, ...OF_TOKEN, ...OF_SLOTS];
export const Feature = indicesOf(FEATURES);

/** The slots in which a word's collocations are compared with an example's. The far ones say less, and count half. */
export const COMPARED_SLOTS = OTHER_SLOTS.map((slot) => ({
  field: Collocation[slot],
  near: Feature[`near ${slot}`],
  same: Feature[`same ${slot}`],
  weight: slot === "farLeft" || slot === "farRight" ? 0.5 : 1,
}));

/** How many of `FEATURES` each level's model sees: those up to its own. */
export const LEVELS = {
  dictionary: OF_DICTIONARY.length,
  token: FEATURES.length,
};
export type Level = keyof typeof LEVELS;

const VERB_FRAMES = Object.keys(FRAME_GROUPS);
/** Each feature has a shared weight, an offset for each part of speech, and one that grows as documents get shorter. */
const VARIANTS = ["all", ...PARTS_OF_SPEECH, "short"] as const;
const Variant = indicesOf(VARIANTS);

/** A softmax over a word's senses. */
export class LevelModel {
  readonly size: number;
  private readonly dense: WeightTable;
  private readonly categories: WeightList;
  private readonly verbFrames: WeightTable | undefined;
  /** The variants' weights added up, which consecutive words often share. */
  private readonly combined: Float64Array;
  private combinedPart = -1;
  private combinedShortness = 0;

  constructor(
    readonly level: Level,
    readonly weights: Weights,
  ) {
    this.size = LEVELS[level];
    this.dense = new WeightTable(weights, "dense", VARIANTS, FEATURES.slice(0, this.size));
    this.categories = new WeightList(weights, "category", CATEGORIES);
    this.verbFrames = level === "token" ? new WeightTable(weights, "frame", VERB_FRAMES, PATTERNS) : undefined;
    weights.rejectUnknownTables();
    this.combined = new Float64Array(this.size);
  }

  /** Where the weights of the features start: the shared ones, a part of speech's, and short documents'. */
  variants(part: number): [shared: number, own: number, short: number] {
    const { dense } = this;
    return [dense.at(Variant.all, 0), dense.at(Variant[PARTS_OF_SPEECH[part]], 0), dense.at(Variant.short, 0)];
  }

  /** The weights that count in full for a sense: its category's, and its verb frames' with the token's pattern. */
  forIndicators(category: number, frameBits: number, pattern: number, visit: (index: number) => void): void {
    if (category < CATEGORIES.length) visit(this.categories.at(category));
    if (!this.verbFrames) return;
    for (let bits = frameBits; bits !== 0; bits &= bits - 1) {
      const lowestBit = 31 - Math.clz32(bits & -bits);
      visit(this.verbFrames.at(lowestBit, pattern));
    }
  }

  /** Call after the weights have changed. */
  forget(): void {
    this.combinedPart = -1;
  }

  /** Writes the natural logarithms of the senses' probabilities. */
  predict({ type, features, pattern, shortness }: SenseFeatures, logs: Float64Array): void {
    const { size, combined } = this;
    const { values } = this.weights;
    if (this.combinedPart !== type.part || this.combinedShortness !== shortness) {
      const [shared, own, short] = this.variants(type.part);
      for (let f = 0; f < size; f++) combined[f] = values[shared + f] + values[own + f] + shortness * values[short + f];
      this.combinedPart = type.part;
      this.combinedShortness = shortness;
    }
    const count = type.synsets.length;
    let score = 0;
    const addIndicator = (index: number): void => {
      score += values[index];
    };
    for (let j = 0; j < count; j++) {
      score = 0;
      this.forIndicators(type.categories[j], type.verbFrames[j], pattern, addIndicator);
      let sum = score;
      for (let f = 0, at = j * FEATURES.length; f < size; f++) sum += combined[f] * features[at + f];
      logs[j] = sum;
    }
    normaliseLogs(logs, count);
  }
}

/** The features of a word's senses in one context. */
export interface SenseFeatures {
  type: { part: number; synsets: Int32Array; categories: Uint8Array; verbFrames: Uint16Array };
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
