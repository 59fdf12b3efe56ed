import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createEngine } from "../../src/model/create.js";
import { writeDomain } from "../../src/model/domain.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { boundShards, solveShards } from "../../src/pipeline/passes.js";
import { corpusInMemory } from "../../src/pipeline/shards.js";
import { collect } from "../collect.js";

const pack = readFileSync("build/dist/english.pack");
const engine = await createEngine({ pack });
const [FACTORY, FLORA] = ["plant%1:06:01::", "plant%1:03:00::"];
const TOWN =
  "The plant closed last year. My father had been at the plant since he was twenty. " +
  "Nobody knows what will happen to the plant now, but the plant was the heart of the town.";

/** A document in which the first use of a word has a label. */
function labelled(text, word, sense) {
  const start = text.indexOf(word);
  return { id: "labelled", text, labels: [{ start, end: start + word.length, sense }] };
}
const usesOf = (lemma, words) => words.flat().filter((word) => word.lemma === lemma);
const chanceOf = (word, sense) => word.candidates.find((candidate) => candidate.sense === sense).probability;

test.each([1, 2, 3])(
  "a correction spreads to a word's other uses, but not against their context (seed %i)",
  async (seed) => {
    const text = `${TOWN} Every morning my mother waters the plant in the pot on her windowsill.`;
    const plants = usesOf("plant", await engine.tag([labelled(text, "plant", FACTORY)], { seed }));
    expect(plants.map(({ sense }) => sense)).toEqual([FACTORY, FACTORY, FACTORY, FACTORY, FLORA]);
    expect(plants[0].probability).toBe(1);
  },
);

test("a label changes no other word at all", async () => {
  const text = `${TOWN} The town had a bank, and the bank had a heart. `.repeat(5);
  const others = async (document) =>
    (await engine.tag([document]))[0].filter(({ lemma }) => lemma !== "plant").map(({ candidates }) => candidates);
  expect(await others(labelled(text, "plant", FACTORY))).toEqual(await others({ id: "labelled", text }));
});

const TABLE = "table%1:14:00::";
const EXAMPLE = labelled("Drop the old table before you restore the backup.", "table", TABLE);
const [LIKE, UNLIKE] = [
  "Drop the table and restore the backup.",
  "She put the plates on the wooden table in the kitchen.",
].map((text) => ({ id: "1", text }));

test("a label counts alike in another document of the call, in --labelled and in a domain", async () => {
  const taught = await createEngine({ pack, labelled: [EXAMPLE] });
  const domain = await writeDomain(taught.inventory, { senses: [], counts: [] }, taught.examples);
  const chances = [
    await engine.tag([LIKE]),
    await engine.tag([LIKE, EXAMPLE]),
    await taught.tag([LIKE]),
    await (await createEngine({ pack, domain })).tag([LIKE]),
  ].map((words) => chanceOf(usesOf("table", words)[0], TABLE));
  const [without, inline, example, stored] = chances;
  expect(example).toBeGreaterThan(without + 0.15);
  expect(stored).toBe(example);
  expect(Math.abs(inline - example)).toBeLessThan(0.08);
  expect(usesOf("table", await taught.tag([UNLIKE]))[0].sense).not.toBe(TABLE);
});

test("labels count in the other shards of a corpus too", async () => {
  async function chance(first) {
    const corpus = corpusInMemory([first, [LIKE]].map((documents) => ({ documents, words: 10 })));
    const run = await boundShards({ corpus, runner: inlineRunner(engine), options: {} });
    const [, words] = await collect(solveShards(run, ({ documents, options }) => engine.tag(documents, options)));
    return chanceOf(usesOf("table", words)[0], TABLE);
  }
  const examples = Array(5).fill(EXAMPLE);
  expect(await chance(examples)).toBeGreaterThan((await chance(examples.map(({ id, text }) => ({ id, text })))) + 0.2);
});

test("however many texts lean a little towards a sense, they do not carry the word off to it", async () => {
  const documents = Array.from({ length: 800 }, (_, at) => ({ id: `${at}`, text: "They like this place a lot." }));
  const surest = async (some, settings) =>
    usesOf("place", await engine.tag(some, { neighbours: 0, settings }))[0].probability;
  expect(await surest(documents, {})).toBeLessThan((await surest(documents.slice(0, 1), {})) + 0.15);
  expect(await surest(documents, { stiffness: undefined })).toBeGreaterThan(0.8);
});
