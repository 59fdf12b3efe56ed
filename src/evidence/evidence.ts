import { Weights } from "../text/weights.js";
import { Describer } from "./describe.js";
import fitted from "./evidence.weights.json" with { type: "json" };
import { type ExampleArrays, ExampleMemory } from "./examples.js";
import { FEATURES, LEVELS, LevelModel } from "./features.js";
import type { Place } from "./surroundings.js";
import type { WordType, WordTypes } from "./word-types.js";

/**
 * Three models predict a word's sense: from the dictionary, with the document too, and with the token's own place.
 * The first is the hierarchy's base. Each later one enters as its ratio to the one before, so nothing counts twice.
 */
export class Evidence {
  private readonly describer: Describer;
  private readonly memory: ExampleMemory | undefined;
  private readonly dictionary = new LevelModel("dictionary", new Weights(fitted.dictionary));
  private readonly document = new LevelModel("document", new Weights(fitted.document));
  private readonly token = new LevelModel("token", new Weights(fitted.token));
  private readonly bases = new Map<WordType, number[]>();
  private before = new Float64Array(0);
  private after = new Float64Array(0);

  constructor(types: WordTypes, examples?: ExampleArrays) {
    this.describer = new Describer(types);
    if (examples?.exampleSenses.length)
      this.memory = new ExampleMemory(types.inventory, examples, new Weights(fitted.examples));
  }

  /** The probabilities of a word's senses out of context. */
  base(type: WordType): number[] {
    let base = this.bases.get(type);
    if (!base) {
      const { length } = type.synsets;
      const features = new Float32Array(length * FEATURES.length);
      for (let i = 0; i < type.features.length; i++) {
        features[Math.floor(i / LEVELS.dictionary) * FEATURES.length + (i % LEVELS.dictionary)] = type.features[i];
      }
      const logs = new Float64Array(length);
      this.dictionary.predict({ type, features, pattern: 0, shortness: 0 }, logs);
      base = Array.from(logs, Math.exp);
      this.bases.set(type, base);
    }
    return base;
  }

  /** The likelihoods of a word's senses: what its document says, and what its own place adds to that. */
  weigh(type: WordType, place: Place): { documentEvidence: number[]; evidence: number[] } {
    const base = this.base(type);
    if (this.before.length < base.length)
      [this.before, this.after] = [new Float64Array(base.length), new Float64Array(base.length)];
    const { before, after } = this;
    const described = this.describer.describe(type, place);
    this.document.predict(described, before);
    this.token.predict(described, after);
    this.memory?.refine(type, place, after);
    return {
      documentEvidence: base.map((share, j) => Math.exp(before[j]) / share),
      evidence: base.map((_, j) => Math.exp(after[j] - before[j])),
    };
  }
}
