import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadEngine } from "../../src/node/load.js";
import { answersTo, measureOverSeeds } from "./measure.js";

const engine = await loadEngine();
const lines = readFileSync("test/guard/sentences.txt", "utf8").match(/^[^#\n].*/gm);
const documents = lines.map((line, number) => {
  const instances = [];
  let text = "";
  for (const [, plain, word, senses] of line.matchAll(/([^{]+)|\{(\S+) ([^}]+)\}/g)) {
    const start = text.length;
    text += plain ?? word;
    if (word) instances.push({ id: `${number}.${start}`, start, end: text.length, senses: senses.split(" ") });
  }
  return { id: `${number}`, text, instances };
});
const gold = { name: "sentences.txt", lines: documents.flatMap(({ instances }) => instances) };

async function eachAlone(seed) {
  const answers = [];
  for (const { id, text, instances } of documents) {
    answers.push(...answersTo(instances, (await engine.tag([{ id, text }], { seed }))[0]));
  }
  return answers;
}

async function asOneCorpus(seed) {
  const words = await engine.tag(documents, { seed });
  return documents.flatMap(({ instances }, at) => answersTo(instances, words[at]));
}

test("the labels are senses of WordNet", () => {
  expect(gold.lines.length).toBe(294);
  expect(gold.lines.flatMap(({ senses }) => senses).filter((key) => engine.inventory.synsetOf(key) < 0)).toEqual([]);
});

// Each limit lies a little beyond what the model scores, by more than other seeds would move it. Tighten them as the
// model improves. The log loss is the steadiest figure, and so the first to notice a fault. The calibration error is
// large because these sentences are clearer than real text, so the model is too modest about them.
test.each([
  ["each document alone", eachAlone, { recall: 0.885, calibrationError: 0.138, logLoss: 0.385 }],
  ["all as one corpus", asOneCorpus, { recall: 0.885, calibrationError: 0.142, logLoss: 0.395 }],
])("plain text is tagged accurately, with honest probabilities: %s", async (_, wordsOf, limits) => {
  const { recall, calibrationError, logLoss } = await measureOverSeeds(engine, gold, wordsOf);
  expect.soft(recall, "accuracy").toBeGreaterThanOrEqual(limits.recall);
  expect.soft(calibrationError, "calibration error").toBeLessThanOrEqual(limits.calibrationError);
  expect.soft(logLoss, "log loss").toBeLessThanOrEqual(limits.logLoss);
});

test("a word's uses in the rest of the corpus move it where its own context says little", async () => {
  const document = { id: "0", text: "They looked at the crane." };
  const others = Array.from({ length: 60 }, (_, at) => ({ id: `${at + 1}`, text: "The crane hoisted steel girders." }));
  const chance = async (settings) => {
    const [words] = await engine.tag([document, ...others], { neighbours: 0, settings });
    return words.at(-1).candidates.find(({ sense }) => sense === "crane%1:06:00::").probability;
  };
  expect(await chance({})).toBeGreaterThan((await chance({ corpusLevel: false })) + 0.05);
});
