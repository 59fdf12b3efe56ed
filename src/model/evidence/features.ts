import { Collocation, SLOTS } from "../../analysis/collocations.js";
import { indicesOf } from "../../core/indices.js";

// What describes a candidate sense. docs/model.md explains each group.

/** What is known of a sense out of context. */
export const DICTIONARY_FEATURES = [
  ...["prior", "priorIfCounted", "uncounted", "rank", "rankIfUncounted", "synonymCount", "linkedCount", "degree"],
  ...["examples", "exampleNone", "synonyms", "wordCosine", "wordCosineIfUncounted", "capital", "centrality"],
] as const;
export const DictionaryFeature = indicesOf(DICTIONARY_FEATURES);

const OF_DOCUMENT = ["document", "documentLinks", "documentPaths"] as const;
const OF_TOKEN = [
  ...["window", "sentence", "passage", "left", "right", "form", "passageLinks"],
  ...["capitalMatch", "capitalClash", "exampleBest", "exampleForm"],
] as const;
/** For each slot but the word's own: how near the best example's word is, and whether it is the same. */
const OTHER_SLOTS = SLOTS.filter((slot) => slot !== "self");
const OF_SLOTS = OTHER_SLOTS.flatMap((slot) => [`near ${slot}`, `same ${slot}`] as const);

/** How a sense suits the words around. */
export const FEATURES = [...OF_DOCUMENT, ...OF_TOKEN, ...OF_SLOTS];
export const Feature = indicesOf(FEATURES);

/** The slots in which a word's collocations are compared with an example's. The far ones say less, and count half. */
export const COMPARED_SLOTS = OTHER_SLOTS.map((slot) => ({
  field: Collocation[slot],
  near: Feature[`near ${slot}`],
  same: Feature[`same ${slot}`],
  weight: slot === "farLeft" || slot === "farRight" ? 0.5 : 1,
}));

/** The features of a word's senses in one context. */
export interface SenseFeatures {
  /** `FEATURES` for each sense in turn. */
  features: Float32Array;
  pattern: number;
  /** From 0 for a long document to 1 for a few words. */
  shortness: number;
}
