import { COLLOCATIONS_SIZE, Collocation } from "../../analysis/collocations.js";
import { type Inventory, informativeness } from "../../inventory/inventory.js";
import { COMPARED_SLOTS, FEATURES, Feature, type SenseFeatures } from "./features.js";
import { Paths } from "./link-field.js";
import type { Surroundings } from "./surroundings.js";
import { COSINE_SCALE, type WordType, type WordTypes } from "./word-types.js";

/** Bring the weights of paths of one link and of two to about 1, where their logarithms tell most. */
const LINK_SCALE = 30;
const PATH_SCALE = 200;
/** A document of this weight is a long one: about a thousand words. */
const LONG_DOCUMENT = 200;
/**
 * A longer document has more paths to every sense, so they are scaled by USUAL_ROOT / sqrt(weight + SHORT_DOCUMENT).
 * That is about 1 for a sentence, and stays finite for a single word.
 */
const USUAL_ROOT = 5;
const SHORT_DOCUMENT = 20;
/** Added to a slot's informativeness, since a function word beside a word says much of its sense: "bank of". */
const SLOT_FLOOR = 0.3;
/** Brings the similarity of a slot's words to the range of the other features. */
const SLOT_SCALE = 2;
/** In an example's total, the same pattern counts half as much as the same informative word. */
const SAME_PATTERN = 0.5;

/** The value of a feature of paths, less those that the word's own senses laid on the field. */
function strength(paths: number, own: number, scale: number): number {
  return paths > own ? Math.log1p((paths - own) * scale) : 0;
}

/** How alike the words in one slot of two words' collocations are. Ranks are stored plus 1. */
function slotSimilarity(inventory: Inventory, a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  const cosine = a === b ? 1 : Math.max(0, inventory.space.cosine(inventory.wordRow(a - 1), inventory.wordRow(b - 1)));
  return cosine * cosine * (SLOT_FLOOR + informativeness(a - 1));
}

/** Computes the features of a word's senses in its surroundings. */
export class Describer {
  private features = new Float32Array(0);

  constructor(private readonly types: WordTypes) {}

  /** The features last until the next call. */
  describe(type: WordType, surroundings: Surroundings): SenseFeatures {
    const { inventory, field } = this.types;
    const { space } = inventory;
    const { synsets, ownLinks, ownPaths } = type;
    const size = synsets.length * FEATURES.length;
    if (this.features.length < size) this.features = new Float32Array(size);
    const x = this.features.fill(0, 0, size);
    const { capitalised, readings, rank } = surroundings.word;
    // A rival reading's own senses are not on the field.
    const own = readings[0].entry === type.entry ? 1 : 0;
    const documentScale = USUAL_ROOT / Math.sqrt(surroundings.mass + SHORT_DOCUMENT);
    const lemmaRow = inventory.wordRow(type.rank);

    for (let j = 0, at = 0; j < synsets.length; j++, at += FEATURES.length) {
      const row = inventory.senseRow(type.firstSense + j);
      x[at + Feature.document] = COSINE_SCALE * space.cosine(row, surroundings.document);
      x[at + Feature.passage] = COSINE_SCALE * space.cosine(row, surroundings.passage);
      x[at + Feature.window] = COSINE_SCALE * space.cosine(row, surroundings.window);
      if (rank !== type.rank)
        x[at + Feature.form] = COSINE_SCALE * (space.cosine(row, surroundings.own) - space.cosine(row, lemmaRow));

      const paths = field.gather(synsets[j]);
      const oneLink = own * ownLinks[j];
      const twoLinks = own * ownPaths[j];
      x[at + Feature.documentLinks] = strength(
        paths[Paths.document],
        surroundings.inDocument * oneLink,
        LINK_SCALE * documentScale,
      );
      x[at + Feature.documentPaths] = strength(
        paths[Paths.documentNear],
        surroundings.inDocument * twoLinks,
        PATH_SCALE * documentScale,
      );

      if (capitalised !== undefined)
        x[at + (capitalised ? Feature.capitalMatch : Feature.capitalClash)] =
          inventory.arrays.senseCapitals[type.firstSense + j];
      this.compareExamples(synsets[j], surroundings.collocations, at);
    }
    const shortness = Math.max(0, 1 - Math.log1p(surroundings.mass) / Math.log1p(LONG_DOCUMENT));
    return { features: x, pattern: surroundings.collocations[Collocation.pattern], shortness };
  }

  /** How well the dictionary's examples of a synset match a word's collocations, slot by slot and at best. */
  private compareExamples(synset: number, collocations: Uint16Array, at: number): void {
    const { inventory, firstExample } = this.types;
    const { examples } = inventory.arrays;
    const x = this.features;
    for (
      let example = firstExample[synset] * COLLOCATIONS_SIZE;
      example < firstExample[synset + 1] * COLLOCATIONS_SIZE;
      example += COLLOCATIONS_SIZE
    ) {
      let total = examples[example + Collocation.pattern] === collocations[Collocation.pattern] ? SAME_PATTERN : 0;
      if (examples[example + Collocation.self] === collocations[Collocation.self]) x[at + Feature.exampleForm] = 1;
      for (const { field, near } of COMPARED_SLOTS) {
        const similarity = slotSimilarity(inventory, collocations[field], examples[example + field]);
        if (SLOT_SCALE * similarity > x[at + near]) x[at + near] = SLOT_SCALE * similarity;
        total += similarity;
      }
      x[at + Feature.exampleBest] = Math.max(x[at + Feature.exampleBest], total);
    }
  }
}
