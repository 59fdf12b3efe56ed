import { Part, type Sentence } from "../../src/analysis/analysis.js";
import { English } from "../../src/analysis/english/english.js";
import type { Document } from "../../src/core/document.js";
import { Weights } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { Describer } from "../../src/model/evidence/describe.js";
import { FEATURES, type SenseFeatures } from "../../src/model/evidence/features.js";
import {
  choiceOf,
  combinationOf,
  FeatureScores,
  normaliseLogs,
  SCORES,
  Score,
  type VariedWeights,
} from "../../src/model/evidence/scores.js";
import { type Surroundings, visitSurroundings } from "../../src/model/evidence/surroundings.js";
import { ContextReader } from "../../src/model/evidence/word-contexts.js";
import { type WordType, WordTypes } from "../../src/model/evidence/word-types.js";
import { Optimiser } from "./optimiser.js";
import { type Genre, genresOf, heldOut } from "./semcor.js";
import type { FittedModels } from "./weights-file.js";

const EPOCHS = 3;
/** More than any word has senses. */
const MOST_SENSES = 256;

export interface Case extends SenseFeatures {
  type: WordType;
  /** Per sense, 1 if it is right, and the context model's log ratio. */
  gold: number[];
  learnt: Float64Array;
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

/** Whole documents, and some of their sentences as texts of their own, since people tag those too. */
export function casesOf({ documents, inventory }: Genre): Case[] {
  const types = new WordTypes(inventory);
  const english = new English(inventory);
  const describer = new Describer(types);
  const reader = ContextReader.of(inventory, english);
  const cases: Case[] = [];
  const add = (sentences: Sentence[]): void =>
    inventory.space.heap.scoped(() => {
      const contexts = reader?.read([{ sentences }]);
      forEachLabel(types, sentences, (type, surroundings, gold) => {
        const described = describer.describe(type, surroundings);
        const learnt = new Float64Array(gold.length);
        contexts?.addLogRatios(surroundings.word, type, 1, learnt);
        cases.push({
          ...described,
          features: described.features.slice(0, gold.length * FEATURES.length),
          type,
          gold,
          learnt,
        });
      });
    });
  for (const document of documents) {
    const sentences = english.analyse(document);
    add(sentences);
    for (let at = 0; at < sentences.length; at += 10) add(sentences.slice(at, at + (at % 30 === 0 ? 4 : 1)));
  }
  // One word in twenty is "be", which would bend the verbs' weights to itself.
  const be = inventory.entryOf(inventory.words.find("be"), Part.verb);
  return cases.filter(({ type }, at) => type.entry !== be || at % 5 === 0);
}

export async function casesOfAllGenres(bare: Inventory, semcor: Document[]): Promise<Case[]> {
  const genres: Case[][] = [];
  for await (const genre of genresOf(bare, semcor)) genres.push(casesOf(genre));
  return genres.flat();
}

/** Turns log probabilities into the gradient, with respect to the scores, of the log probability of the right senses. */
export function toErrors(logs: Float64Array, gold: number[]): void {
  const right = gold.reduce((sum, is, j) => sum + is * Math.exp(logs[j]), 1e-12);
  for (let j = 0; j < gold.length; j++) logs[j] = Math.exp(logs[j]) * (gold[j] / right - 1);
}

function addGradient(
  optimiser: Optimiser,
  weights: VariedWeights,
  features: Float32Array,
  errors: Float64Array,
  one: Case,
): void {
  const variants = weights.variants(one.type.part, one.shortness);
  for (let f = 0; f < weights.size; f++) {
    let gradient = 0;
    for (let j = 0; j < one.gold.length; j++) gradient += errors[j] * features[j * weights.size + f];
    for (const [first, factor] of variants) optimiser.add(first + f, factor * gradient);
  }
  weights.forget();
}

/** The features' weights, which must serve without a context model too. */
export function fitFeatures(cases: Case[]): FeatureScores {
  const model = new FeatureScores(new Weights());
  const optimiser = new Optimiser(model.weights.values, 0.4, 1e-4);
  const [errors, around] = [new Float64Array(MOST_SENSES), new Float64Array(MOST_SENSES)];
  optimiser.run(cases, EPOCHS, (one) => {
    const { type, gold } = one;
    model.scoreDictionary(type, errors);
    model.scoreSurroundings(type, one, around);
    for (let j = 0; j < gold.length; j++) errors[j] += around[j];
    normaliseLogs(errors, gold.length);
    toErrors(errors, gold);
    addGradient(optimiser, model.dictionary, type.features, errors, one);
    addGradient(optimiser, model.surroundings, one.features, errors, one);
    for (let j = 0; j < gold.length; j++) {
      if (model.categoryWeight(type, j) >= 0) optimiser.add(model.categoryWeight(type, j), errors[j]);
      model.forFrames(type, j, one.pattern, (index) => optimiser.add(index, errors[j]));
    }
  });
  return model;
}

/** The weights of the scores, and how well they then predict these cases. */
export function fitCombination(
  features: FeatureScores,
  cases: Case[],
): { weights: Weights; accuracy: number; logLoss: number } {
  const logs = new Float64Array(MOST_SENSES);
  const scored = cases.map((one) => {
    const scores = new Float32Array(one.gold.length * SCORES.length);
    const keep = (score: number, values: Float64Array): void => {
      for (let j = 0; j < one.gold.length; j++) scores[j * SCORES.length + score] = values[j];
    };
    features.scoreDictionary(one.type, logs);
    keep(Score.dictionary, logs);
    features.scoreSurroundings(one.type, one, logs);
    keep(Score.surroundings, logs);
    keep(Score.learnt, one.learnt);
    keep(
      Score.learntTimesChoice,
      one.learnt.map((ratio) => ratio * choiceOf(one.type)),
    );
    return { one, scores };
  });
  const weights = new Weights();
  const combination = combinationOf(weights);
  const predict = ({ one: { gold, type }, scores }: (typeof scored)[number]): void => {
    combination.score(scores, gold.length, type.part, 0, logs);
    normaliseLogs(logs, gold.length);
  };
  const optimiser = new Optimiser(weights.values, 0.4, 1e-4);
  optimiser.run(scored, EPOCHS, (each) => {
    predict(each);
    toErrors(logs, each.one.gold);
    addGradient(optimiser, combination, each.scores, logs, each.one);
  });
  let [right, loss] = [0, 0];
  for (const each of scored) {
    const { gold } = each.one;
    predict(each);
    right += gold[logs.indexOf(Math.max(...logs.subarray(0, gold.length)))];
    loss -= Math.log(gold.reduce((sum, is, j) => sum + is * Math.exp(logs[j]), 0));
  }
  return { weights, accuracy: right / cases.length, logLoss: loss / cases.length };
}

/** The context model has seen most of SemCor, so it is weighed against the features on the genres that its copy has not. */
export async function fitEvidence(bare: Inventory, semcor: Document[]): Promise<FittedModels> {
  const features = fitFeatures(await casesOfAllGenres(bare, semcor));
  return { features: features.weights, combination: fitCombination(features, casesOf(await heldOut(semcor))).weights };
}
