import { Part, type Sentence } from "../../src/analysis/analysis.js";
import { English } from "../../src/analysis/english/english.js";
import type { Document } from "../../src/core/document.js";
import { Weights } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { Describer } from "../../src/model/evidence/describe.js";
import { FEATURES, type Level, LevelModel, type SenseFeatures } from "../../src/model/evidence/features.js";
import { type Surroundings, visitSurroundings } from "../../src/model/evidence/surroundings.js";
import { type WordType, WordTypes } from "../../src/model/evidence/word-types.js";
import { Optimiser } from "./optimiser.js";
import { genresOf } from "./semcor.js";

const EPOCHS = 3;

export interface Case extends SenseFeatures {
  /** Per sense, 1 if it is right. */
  gold: number[];
}

/** Visits the labelled tokens that have a choice. */
export function forEachLabel(
  types: WordTypes,
  sentences: Sentence[],
  visit: (type: WordType, surroundings: Surroundings, gold: number[]) => void,
): void {
  visitSurroundings(
    types,
    sentences,
    (word) => word.inputToken?.labels !== undefined,
    (surroundings) => {
      const type = types.of(surroundings.word.readings[0].entry);
      const right = surroundings.word.inputToken?.labels?.map((label) => types.inventory.synsetOf(label));
      const gold = Array.from(type.synsets, (synset) => Number(right?.includes(synset)));
      if (gold.length > 1 && gold.includes(1)) visit(type, surroundings, gold);
    },
  );
}

function casesOf(types: WordTypes, sentences: Sentence[]): Case[] {
  const describer = new Describer(types);
  const cases: Case[] = [];
  forEachLabel(types, sentences, (type, surroundings, gold) => {
    const senseFeatures = describer.describe(type, surroundings);
    cases.push({ ...senseFeatures, features: senseFeatures.features.slice(0, gold.length * FEATURES.length), gold });
  });
  return cases;
}

/** Turns log probabilities into the gradient, with respect to the scores, of the log probability of the right senses. */
export function toErrors(logs: Float64Array, gold: number[]): void {
  const right = gold.reduce((sum, is, j) => sum + is * Math.exp(logs[j]), 1e-12);
  for (let j = 0; j < gold.length; j++) logs[j] = Math.exp(logs[j]) * (gold[j] / right - 1);
}

export function fitLevel(level: Level, cases: Case[]): LevelModel {
  const model = new LevelModel(level, new Weights());
  const optimiser = new Optimiser(model.weights.values, 0.4, 1e-4);
  const errors = new Float64Array(256);
  optimiser.run(cases, EPOCHS, (one) => {
    model.forget();
    const { type, features, pattern, shortness, gold } = one;
    model.predict(one, errors);
    toErrors(errors, gold);
    const [shared, own, short] = model.variants(type.part);
    for (let f = 0; f < model.size; f++) {
      let gradient = 0;
      for (let j = 0; j < gold.length; j++) gradient += errors[j] * features[j * FEATURES.length + f];
      optimiser.add(shared + f, gradient);
      optimiser.add(own + f, gradient);
      if (level !== "dictionary") optimiser.add(short + f, gradient * shortness);
    }
    for (let j = 0; j < gold.length; j++) {
      model.forIndicators(type.categories[j], type.verbFrames[j], pattern, (index) => optimiser.add(index, errors[j]));
    }
  });
  model.forget();
  return model;
}

/** Whole documents, and some of their sentences as texts of their own, since people tag those too. */
export async function collectCases(whole: Inventory, semcor: Document[]): Promise<Case[]> {
  const cases: Case[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const types = new WordTypes(inventory);
    const english = new English(inventory);
    for (const document of documents) {
      const sentences = english.analyse(document);
      cases.push(...casesOf(types, sentences));
      for (let at = 0; at < sentences.length; at += 10) {
        cases.push(...casesOf(types, sentences.slice(at, at + (at % 30 === 0 ? 4 : 1))));
      }
    }
  }
  // One word in twenty is "be", which would bend the verbs' weights to itself.
  const be = whole.entryOf(whole.words.find("be"), Part.verb);
  return cases.filter(({ type }, at) => (type as WordType).entry !== be || at % 5 === 0);
}
