import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cutText } from "../../src/formats/read/pieces.js";
import { readSource } from "../../src/formats/read/readers.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { readWlsp } from "../../src/import/read/wlsp.js";
import { createEngine } from "../../src/model/create.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { boundShards } from "../../src/pipeline/passes.js";
import { readCorpus } from "../../src/pipeline/shards.js";
import { taggerOn } from "../../src/pipeline/tagger.js";
import { inWindows } from "../../src/pipeline/windows.js";
import { PART_BYTES, sumWork, workOf } from "../../src/pipeline/work.js";
import { collect } from "../helpers.js";
import { LITTLE_WLSP } from "../import/little-wlsp.js";

const engine = await createEngine({ pack: readFileSync("build/dist/english.pack") });
const PROSE =
  "The committee of the harbour reluctantly approved a loan for them, although it had doubts about their foreign exports. ";

/** The engine with each candidate counted so many times, which makes a short text heavy. */
function heavier(factor) {
  const scaled = (size) => ({ ...size, candidates: factor * size.candidates });
  const { census } = engine;
  const heavy = {
    rough: (document) => scaled(census.rough(document)),
    exact: (document, settings) => scaled(census.exact(document, settings)),
    sentencesOf: (document) => census.sentencesOf(document),
  };
  return Object.create(engine, { census: { value: heavy } });
}

async function shardsOf(pieces, options = {}, model = engine) {
  const { corpus } = await boundShards({ corpus: await readCorpus(pieces), runner: inlineRunner(model), options });
  return Promise.all(corpus.sizes.map((_, shard) => corpus.read(shard)));
}

const conllu = (forms, misc = (_at) => "_") => {
  const lines = forms.map((form, at) => `${at + 1}\t${form}\t_\t_\t_\t_\t${at}\tdep\t_\t${misc(at)}\n`);
  return collect(readSource({ chunks: [`${lines.join("")}\n`] }, "conllu"));
};

test("a word counts with all its senses, and the quick count errs upwards", () => {
  const document = { id: "1", text: "The elms, the trees." };
  const senses = ["elms", "trees"].map((word) => engine.lookup(word));
  const nouns = senses.flat().filter(({ pos }) => pos === "noun");
  expect(engine.census.rough(document)).toEqual({ words: 6, tagged: 2, candidates: senses.flat().length });
  expect(engine.census.exact(document, {})).toEqual({ words: 6, tagged: 2, candidates: nouns.length });
  expect(engine.census.exact(document, { pos: ["adverb"] }).candidates).toBe(0);
});

test("the quick count sees an expression's senses, a given lemma's, and those of Japanese words", async () => {
  const rows = Array.from({ length: 30 }, (_, i) => `s${i}\tnew york\tn\tplace ${i}\n`);
  const pack = await compileInventory(await readGlossary({ chunks: [`id\tword\tpos\tdefinition\n${rows.join("")}`] }));
  expect((await createEngine({ pack })).census.rough({ id: "1", text: "New York" }).candidates).toBe(30);
  const given = { id: "1", text: "xq", sentences: [[{ start: 0, end: 2, lemma: "cut" }]] };
  expect(engine.census.rough(given).candidates).toBe(engine.lookup("cut").length);
  const { census } = await createEngine({ pack: await compileInventory(await readWlsp({ chunks: [LITTLE_WLSP] })) });
  const japanese = { id: "1", text: "猫とマウスと犬が研究した。ピアノで書いた。" };
  expect(census.exact(japanese, {})).toMatchObject({ tagged: 6, candidates: 7 });
  expect(census.rough(japanese).candidates).toBeGreaterThanOrEqual(7);
});

test.each([
  ["default", 590_000],
  ["paper", 450_000],
])("with the %s preset, %i letters of prose stay one shard", async (preset, length) => {
  const pieces = cutText("1", PROSE.repeat(length / PROSE.length));
  expect((await shardsOf(pieces, { preset })).map(({ length }) => length)).toEqual([pieces.length]);
});

test.each([
  ["ambiguous words", "cut ".repeat(40_000), {}],
  ["many neighbours", PROSE.repeat(1500), { neighbours: 200 }],
])("a shard of %s is divided into light parts, and nothing is lost", async (_, text, options) => {
  const shards = await shardsOf(cutText("1", text), options);
  expect(shards.length).toBeGreaterThan(3);
  for (const pieces of shards) {
    expect(sumWork(pieces.map((piece) => workOf(engine.census, piece, options, true))).bytes).toBeLessThanOrEqual(
      PART_BYTES,
    );
    for (const piece of pieces) expect(text.startsWith(piece.text, piece.offset)).toBe(true);
  }
  expect(shards.flatMap((pieces) => pieces.map((piece) => piece.text)).join("") === text).toBe(true);
});

test("a divided text comes back with each of its words and labels", async () => {
  const text = "hot dogs and trees and ".repeat(40);
  const labels = Array.from({ length: 40 }, (_, i) => ({ start: 23 * i, end: 23 * i + 8, sense: "hot_dog%1:13:02::" }));
  const heavy = heavier(5000);
  expect((await shardsOf(cutText("1", text, labels), {}, heavy)).length).toBeGreaterThan(4);
  const texts = ["Tall", { text, labels }, "", "A bank"];
  const outline = async (model) =>
    (await taggerOn(inlineRunner(model), {}).tagCorpus(texts)).map((words) =>
      words.map(({ document, start, text, probability }) => [
        document,
        start,
        text,
        text === "hot dogs" && probability,
      ]),
    );
  expect(await outline(heavy)).toEqual(await outline(engine));
});

test("a heavy sentence is solved in windows, and comes back as one piece", async () => {
  const forms = Array(20).fill(["the", "trees", "in", "the", "harbour"]).flat();
  const pieces = await conllu(forms, (at) => (at % 10 === 1 ? "Sense=tree%1:25:00::" : "_"));
  const heavy = heavier(10_000);
  const lengths = [];
  heavy.annotate = (documents, ...rest) =>
    lengths.push(documents[0].text.length) && engine.annotate(documents, ...rest);
  const needs = { tokens: true, senses: true };
  const outline = ({ pieces }) =>
    pieces.map(({ words, senses, ...rest }) => [rest, senses.length, words.map(({ start, text }) => [start, text])]);
  const whole = await engine.annotate(pieces, { preset: "paper" }, needs);
  expect(whole.pieces[0].labelled).toHaveLength(10);
  expect(outline(await inWindows(heavy).annotate(pieces, { preset: "paper" }, needs))).toEqual(outline(whole));
  expect(lengths.length).toBeGreaterThan(2);
  const surveyed = async (solver) => (await solver.survey(pieces, { preset: "paper", sweeps: 5 })).senses;
  expect(await surveyed(inWindows(heavy))).toEqual(await surveyed(engine));
});

test("a sentence whose words could not be written together is refused", async () => {
  await expect(shardsOf(await conllu(Array(50_000).fill("cut")))).rejects.toThrow("offset 0: the words from here on");
});

test("a long id, which every word repeats, counts too", async () => {
  expect((await shardsOf(cutText("x".repeat(100_000), PROSE.repeat(100)))).length).toBeGreaterThan(5);
});
