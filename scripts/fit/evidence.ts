import { Describer } from "../../src/evidence/describe.js";
import {
  EXAMPLE_FEATURES,
  type Example,
  ExampleMemory,
  storeExamples,
  toExample,
} from "../../src/evidence/examples.js";
import { type Described, FEATURES, type Level, LevelModel, normaliseLogs } from "../../src/evidence/features.js";
import { forEachPlace, type Place } from "../../src/evidence/surroundings.js";
import { type WordType, WordTypes } from "../../src/evidence/word-types.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import type { Sentence } from "../../src/text/analysis.js";
import type { Document } from "../../src/text/document.js";
import { English } from "../../src/text/english/english.js";
import { Weights } from "../../src/text/weights.js";
import { named, Optimiser } from "./optimiser.js";
import { genreOf, genresOf } from "./semcor.js";

const EPOCHS = 3;

export interface Case extends Described {
  /** Per sense, 1 if it is right. */
  gold: number[];
}

/** Visits the labelled tokens that have a choice. */
export function forEachLabel(
  types: WordTypes,
  sentences: Sentence[],
  visit: (type: WordType, place: Place, gold: number[]) => void,
): void {
  forEachPlace(
    types,
    sentences,
    (word) => word.given?.labels !== undefined,
    (place) => {
      const type = types.of(place.word.readings[0].entry);
      const right = place.word.given?.labels?.map((label) => types.inventory.synsetOf(label));
      const gold = Array.from(type.synsets, (synset) => Number(right?.includes(synset)));
      if (gold.length > 1 && gold.includes(1)) visit(type, place, gold);
    },
  );
}

export function casesOf(types: WordTypes, sentences: Sentence[]): Case[] {
  const describer = new Describer(types);
  const cases: Case[] = [];
  forEachLabel(types, sentences, (type, place, gold) => {
    const described = describer.describe(type, place);
    cases.push({ ...described, features: described.features.slice(0, gold.length * FEATURES.length), gold });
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
      model.forIndicators(type.categories[j], type.frames[j], pattern, (index) => optimiser.add(index, errors[j]));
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
  const be = whole.entryOf(whole.words.find("be"), 1);
  return cases.filter(({ type }, at) => (type as WordType).entry !== be || at % 5 === 0);
}

interface ExampleCase {
  first: number;
  logs: Float64Array;
  gold: number[];
  senses: number[];
  features: Float32Array;
}

/** Each genre is tagged with the others' labels, as with a large corpus, and with a few of its own, as with corrections. */
async function collectExampleCases(
  whole: Inventory,
  semcor: Document[],
  token: LevelModel,
  weights: Weights,
): Promise<ExampleCase[]> {
  const [wholeTypes, wholeEnglish] = [new WordTypes(whole), new English(whole)];
  const labelled = semcor.map((document) => {
    const examples: (Example & { type: WordType })[] = [];
    forEachLabel(wholeTypes, wholeEnglish.analyse(document), (type, place, gold) => {
      examples.push({ ...toExample(whole, type.firstSense + gold.indexOf(1), place), type });
    });
    return examples;
  });
  const cases: ExampleCase[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const types = new WordTypes(inventory);
    const [describer, english] = [new Describer(types), new English(inventory)];
    const tagged = documents.filter((_, at) => at % 2 === 0);
    const memoryOf = (keep: (document: Document) => boolean, every: number): ExampleMemory => {
      const chosen = labelled.flatMap((examples, at) =>
        keep(semcor[at]) ? examples.filter((_, i) => i % every === 0) : [],
      );
      const renumbered = chosen.map(({ type, ...example }) => {
        const j = inventory.senseSynsets.indexOf(whole.senseSynsets[example.sense], type.firstSense);
        return { ...example, sense: j };
      });
      return new ExampleMemory(inventory, storeExamples(inventory, renumbered), weights);
    };
    const memories = [
      memoryOf((other) => genreOf(other) !== genreOf(documents[0]), 1),
      memoryOf((other) => documents.includes(other) && !tagged.includes(other), 3),
    ];
    let seen = 0;
    for (const document of tagged) {
      forEachLabel(types, english.analyse(document), (type, place, gold) => {
        if (seen++ % (type.synsets.length > 12 ? 4 : 1) > 0) return;
        const logs = new Float64Array(gold.length);
        token.predict(describer.describe(type, place), logs);
        for (const memory of memories) {
          const senses: number[] = [];
          const features: number[] = [];
          memory.compare(type, place, logs, (j, x) => {
            senses.push(j);
            for (const value of x) features.push(value);
          });
          if (senses.length > 0)
            cases.push({
              first: memory.weightsOf(type.part),
              logs,
              gold,
              senses,
              features: Float32Array.from(features),
            });
        }
      });
    }
  }
  return cases;
}

async function fitExamples(whole: Inventory, semcor: Document[], token: LevelModel): Promise<Weights> {
  const weights = new Weights();
  const cases = await collectExampleCases(whole, semcor, token, weights);
  const { values } = weights;
  const size = EXAMPLE_FEATURES.length;
  for (let bias = 0; bias < values.length; bias += size) values[bias] = -2;
  const optimiser = new Optimiser(values, 0.3, 1e-4);
  optimiser.run(cases, EPOCHS, ({ first, logs, gold, senses, features }) => {
    const sums = gold.map(() => 1);
    const terms = senses.map((j, example) => {
      let score = 0;
      for (let f = 0; f < size; f++) score += values[first + f] * features[example * size + f];
      sums[j] += Math.exp(score);
      return Math.exp(score);
    });
    const errors = logs.map((log, j) => log + Math.log(sums[j]));
    normaliseLogs(errors, gold.length);
    toErrors(errors, gold);
    senses.forEach((j, example) => {
      const share = (errors[j] * terms[example]) / sums[j];
      if (Math.abs(share) > 1e-5)
        for (let f = 0; f < size; f++) optimiser.add(first + f, share * features[example * size + f]);
    });
  });
  return weights;
}

/** Fits the base, the model in context, and the weight of labelled examples. */
export async function fitEvidence(whole: Inventory, semcor: Document[]): Promise<object> {
  const cases = await collectCases(whole, semcor);
  const [dictionary, token] = (["dictionary", "token"] as const).map((level) => fitLevel(level, cases));
  const fitted = {
    dictionary: dictionary.weights,
    token: token.weights,
    examples: await fitExamples(whole, semcor, token),
  };
  return Object.fromEntries(
    Object.entries(fitted).map(([name, { names, values }]) => [name, named(names, values, 0.02)]),
  );
}
