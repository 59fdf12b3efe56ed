import { Weights } from "../../core/weights.js";
import { Describer } from "./describe.js";
import fitted from "./evidence.weights.json" with { type: "json" };
import type { ExampleArrays } from "./examples.js";
import { FEATURES, LEVELS, LevelModel, normaliseLogs, type SenseFeatures } from "./features.js";
import { ExampleMemory } from "./memory.js";
import type { Surroundings } from "./surroundings.js";
import type { WordType, WordTypes } from "./word-types.js";

/** Keeps every ratio of probabilities finite. */
const SMALLEST = 1e-9;
/** The hierarchy and Kdens sharpen the predictions, which were fitted to be right alone. This power makes up for it. */
const CAUTION = 0.9;

function weightsOf(model: keyof typeof fitted.models): Weights {
  return new Weights(fitted.models[model], `evidence.weights.json, ${model}`);
}

function toProbabilities(logs: Float64Array, length: number): number[] {
  const probabilities: number[] = [];
  let total = 0;
  for (let j = 0; j < length; j++) {
    probabilities.push(Math.exp(CAUTION * logs[j]) + SMALLEST);
    total += probabilities[j];
  }
  for (let j = 0; j < length; j++) probabilities[j] /= total;
  return probabilities;
}

/** Two models predict a word's sense: one from the dictionary alone, which is the hierarchy's base, and one in context. */
export class Evidence {
  private readonly describer: Describer;
  private readonly memory: ExampleMemory | undefined;
  private readonly dictionary = new LevelModel("dictionary", weightsOf("dictionary"));
  private readonly token = new LevelModel("token", weightsOf("token"));
  private readonly bases = new Map<WordType, number[]>();
  private readonly estimatedShares: boolean;
  private logs = new Float64Array(0);

  constructor(types: WordTypes, examples?: ExampleArrays) {
    this.describer = new Describer(types);
    this.estimatedShares = types.inventory.arrays.senseShares !== undefined;
    if (examples?.exampleSenses.length) {
      const weights = weightsOf("examples");
      this.memory = new ExampleMemory(types.inventory, examples, weights);
      weights.rejectUnknownTables();
    }
  }

  /** In a thesaurus, the pack's estimate of each sense's share takes the place of the dictionary's features. */
  private apply(model: LevelModel, { shares }: WordType, senseFeatures: SenseFeatures, logs: Float64Array): void {
    model.predict(senseFeatures, logs);
    if (!this.estimatedShares) return;
    for (let j = 0; j < shares.length; j++) logs[j] += Math.log(shares[j]);
    normaliseLogs(logs, shares.length);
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
      this.apply(this.dictionary, type, { type, features, pattern: 0, shortness: 0 }, logs);
      base = toProbabilities(logs, length);
      this.bases.set(type, base);
    }
    return base;
  }

  /** The probabilities of a word's senses in its surroundings. */
  predict(type: WordType, surroundings: Surroundings): number[] {
    const { length } = type.synsets;
    if (this.logs.length < length) this.logs = new Float64Array(length);
    this.apply(this.token, type, this.describer.describe(type, surroundings), this.logs);
    const examples = this.memory?.describe(type, surroundings, this.base(type), this.logs);
    if (examples) this.memory?.refine(type.part, examples, this.logs);
    return toProbabilities(this.logs, length);
  }
}
