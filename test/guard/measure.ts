// Tagging labelled sets and scoring the result, for the accuracy benchmark and for the floors.

import { join } from "node:path";
import { figuresOf, markAnswers } from "../../src/evaluation/score.js";
import { readDocuments } from "../../src/node/files/documents.js";
import { readKey } from "../../src/node/files/files.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { solveShards } from "../../src/pipeline/passes.js";
import { corpusInMemory, cutShards } from "../../src/pipeline/shards.js";
import { collect } from "../collect.js";

/** The corpus and the key of each public set, under `en/` in the data folder. */
const FILES = {
  ALL: ["unified/ALL.data.xml", "unified/ALL.gold.key.txt"],
  "SemEval-2007": ["unified/semeval2007.data.xml", "unified/semeval2007.gold.key.txt"],
  "SemEval-2010": ["semeval2010/EnglishAW.test.xml", "semeval2010/EnglishAW.test.key"],
  Sports: ["domains/sports.data.xml.gz", "domains/sports.gold.key.txt"],
  BNC: ["domains/bnc.data.xml.gz", "domains/bnc.gold.key.txt"],
};
const CALIBRATION_BINS = 10;
/** In the log loss, a right answer that got less, or no answer at all, counts as having got this. */
const LEAST_PROBABILITY = 0.01;

export async function readSet(data, name) {
  const [corpus, key] = FILES[name].map((path) => join(data, "en", path));
  return { documents: await collect(readDocuments([corpus])), gold: await readKey(key) };
}

export async function runOf(model, documents, options = {}) {
  return { corpus: corpusInMemory(await collect(cutShards(documents))), runner: inlineRunner(model), options };
}

/** As the command tags them: in shards, if they are many. */
export async function tag(model, documents, options?) {
  const run = await runOf(model, documents, options);
  return (await collect(solveShards(run, (input) => model.tag(input.documents, input.options)))).flat(2);
}

/** For plain text: each instance's answer is the tagged word that overlaps it. */
export function answersTo(instances, words) {
  return instances.flatMap(({ id, start, end }) => {
    const word = id && words.find((word) => word.start < end && word.end > start);
    return word ? [{ ...word, id }] : [];
  });
}

/**
 * The scorer's figures, with two of the probabilities: the expected calibration error, and the log loss, which is the
 * mean of minus the natural logarithm of the probability given to the right senses.
 */
export function measure({ inventory }, gold, words) {
  const answered = words.filter(({ id }) => id);
  const marksOf = (lines) =>
    markAnswers(gold, { name: "answers", lines }, (sense) => inventory.synsetIdOf(sense)).marks;
  const marks = marksOf(answered.map(({ id, sense }) => ({ id, senses: [sense] })));
  const masses = marksOf(
    answered.map(({ id, candidates }) => ({
      id,
      senses: candidates.map(({ sense }) => sense),
      weights: candidates.map(({ probability }) => probability),
    })),
  );
  const probabilities = new Map(answered.map(({ id, probability }) => [id, probability]));
  const gaps = Array(CALIBRATION_BINS).fill(0);
  marks.forEach(({ correct }, i) => {
    const probability = probabilities.get(gold.lines[i].id) ?? 0;
    gaps[Math.min(CALIBRATION_BINS - 1, Math.floor(CALIBRATION_BINS * probability))] += probability - correct;
  });
  const perInstance = (values) => values.reduce((sum, value) => sum + value) / marks.length;
  return {
    ...figuresOf(marks),
    calibrationError: perInstance(gaps.map(Math.abs)),
    logLoss: perInstance(masses.map(({ correct }) => -Math.log(Math.max(LEAST_PROBABILITY, correct)))),
  };
}

/** The mean of `measure` over three seeds, which takes most of the sampler's noise out. */
export async function measureOverSeeds(model, gold, wordsOf) {
  const means = { recall: 0, calibrationError: 0, logLoss: 0 };
  const seeds = [1, 2, 3];
  for (const seed of seeds) {
    const figures = measure(model, gold, await wordsOf(seed));
    for (const name of Object.keys(means)) means[name] += figures[name] / seeds.length;
  }
  return means;
}
