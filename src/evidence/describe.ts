import { type Inventory, informativeness } from "../inventory/inventory.js";
import { FRAME_SIZE, SLOTS } from "../text/frame.js";
import { type Described, FEATURES, Feature, FIRST_SLOT_FEATURE, LEVELS } from "./features.js";
import type { Place } from "./surroundings.js";
import { COSINE_SCALE, type WordType, type WordTypes } from "./word-types.js";

/** Bring the weights of paths of one link and of two to about 1, where their logarithms tell most. */
const LINK_SCALE = 30;
const PATH_SCALE = 200;
/** A document of this weight is a long one: about a thousand words. */
const LONG_DOCUMENT = 200;

/** How alike the words in one slot of two frames are. Ranks are stored plus 1. */
export function slotSimilarity(inventory: Inventory, a: number, b: number): number {
  if (a === 0 || b === 0) return 0;
  const cosine = a === b ? 1 : Math.max(0, inventory.space.cosine(inventory.wordRow(a - 1), inventory.wordRow(b - 1)));
  return cosine * cosine * (0.3 + informativeness(a - 1));
}

/** Computes the features of a word's senses in its place. */
export class Describer {
  private features = new Float32Array(0);

  constructor(private readonly types: WordTypes) {}

  /** The features last until the next call. */
  describe(type: WordType, place: Place): Described {
    const { inventory, field } = this.types;
    const { space } = inventory;
    const { synsets, ownPaths } = type;
    const size = synsets.length * FEATURES.length;
    if (this.features.length < size) this.features = new Float32Array(size);
    const x = this.features.fill(0, 0, size);
    const { capitalised, readings, rank } = place.word;
    // A rival reading's own senses are not on the field.
    const own = readings[0].entry === type.entry ? 1 : 0;
    const documentScale = 5 / Math.sqrt(place.mass + 20);
    const lemmaRow = inventory.wordRow(type.rank);
    const strength = (paths: number, own: number, scale: number): number =>
      paths > own ? Math.log1p((paths - own) * scale) : 0;

    for (let j = 0, at = 0; j < synsets.length; j++, at += FEATURES.length) {
      for (let f = 0; f < LEVELS.dictionary; f++) x[at + f] = type.features[j * LEVELS.dictionary + f];
      const row = inventory.senseRow(type.firstSense + j);
      x[at + Feature.document] = COSINE_SCALE * space.cosine(row, place.document);
      x[at + Feature.passage] = COSINE_SCALE * space.cosine(row, place.passage);
      x[at + Feature.sentence] = COSINE_SCALE * space.cosine(row, place.sentence);
      x[at + Feature.window] = COSINE_SCALE * space.cosine(row, place.window);
      x[at + Feature.left] = COSINE_SCALE * space.cosine(row, place.left);
      x[at + Feature.right] = COSINE_SCALE * space.cosine(row, place.right);
      if (rank !== type.rank)
        x[at + Feature.form] = COSINE_SCALE * (space.cosine(row, place.own) - space.cosine(row, lemmaRow));

      const paths = field.gather(synsets[j]);
      const [ownLinks, ownTwo] = [own * ownPaths[2 * j], own * ownPaths[2 * j + 1]];
      x[at + Feature.documentLinks] = strength(paths[0], place.inDocument * ownLinks, LINK_SCALE * documentScale);
      x[at + Feature.documentPaths] = strength(paths[1], place.inDocument * ownTwo, PATH_SCALE * documentScale);
      x[at + Feature.passageLinks] = strength(paths[2], place.inPassage * ownLinks, LINK_SCALE);

      if (capitalised !== undefined)
        x[at + (capitalised ? Feature.capitalMatch : Feature.capitalClash)] = x[at + Feature.capital];
      this.compareExamples(synsets[j], place.frame, at);
    }
    const shortness = Math.max(0, 1 - Math.log1p(place.mass) / Math.log1p(LONG_DOCUMENT));
    return { type, features: x, pattern: place.frame[0], shortness };
  }

  /** How well the dictionary's examples of a synset match a frame, slot by slot and at best. */
  private compareExamples(synset: number, frame: Uint16Array, at: number): void {
    const { inventory, firstExample } = this.types;
    const { examples } = inventory.arrays;
    const x = this.features;
    for (
      let example = firstExample[synset] * FRAME_SIZE;
      example < firstExample[synset + 1] * FRAME_SIZE;
      example += FRAME_SIZE
    ) {
      let total = examples[example] === frame[0] ? 0.5 : 0;
      if (examples[example + 1] === frame[1]) x[at + Feature.exampleForm] = 1;
      for (let slot = 1, f = at + FIRST_SLOT_FEATURE; slot < SLOTS.length; slot++, f += 2) {
        const similarity = slotSimilarity(inventory, frame[1 + slot], examples[example + 1 + slot]);
        if (2 * similarity > x[f]) x[f] = 2 * similarity;
        if (similarity > 0 && frame[1 + slot] === examples[example + 1 + slot]) x[f + 1] = 1;
        total += slot < 5 ? similarity : similarity / 2;
      }
      x[at + Feature.exampleBest] = Math.max(x[at + Feature.exampleBest], total);
    }
  }
}
