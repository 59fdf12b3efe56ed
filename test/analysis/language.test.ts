import { expect, test } from "vitest";
import { isForeign } from "../../src/analysis/language/foreign.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { Inventory } from "../../src/inventory/inventory.js";
import { loadEngine } from "../../src/node/load.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { readTexts, taggerOn } from "../../src/pipeline/tagger.js";
import { ENGLISH, FRENCH, GERMAN, JAPANESE, RUSSIAN } from "./languages.js";

const engine = await loadEngine();
const tagger = taggerOn(inlineRunner(engine), {});
const judge = async (text, inventory = engine.inventory) => isForeign(inventory, (await readTexts([text]))[0]);

async function glossary(language, word) {
  const chunks = [`word\tgloss\n${word}\tone meaning\n`];
  return Inventory.open(await compileInventory(await readGlossary({ chunks }, { language })));
}

test.each([
  FRENCH,
  FRENCH.toUpperCase(),
  GERMAN,
  RUSSIAN,
  JAPANESE,
  `<script>${"this.that(the, and);".repeat(50)}</script><p>${FRENCH}</p>`,
])("%j is not English", async (text) => {
  expect(await judge(text)).toBe(true);
});

test.each([
  ENGLISH,
  `${FRENCH} ${ENGLISH}`,
  `${JAPANESE} ${ENGLISH}`,
  "Le chat mange du pain.",
  "flour, sugar, butter, eggs, milk, salt, yeast, honey, walnuts, raisins\n".repeat(3),
  "| AL | DE | LA | MA | ME | MI | NE | PA | SE | ES | EN | IL | DA | DI | UN |\n".repeat(3),
  "lol ok so im gonna go 2 da store n get sum food, u want sum? nah im good, c ya l8r, ok bye bye",
  "Menu: coq au vin, pie a la mode, chili con carne, soup du jour, eggs en cocotte, pasta al dente, cafe con leche, roast chicken, apple crumble",
])("%j is tagged, with a wordnet or a glossary", async (text) => {
  expect(await judge(text)).not.toBe(true);
  expect(await judge(text, await glossary("en", "crane"))).not.toBe(true);
});

test.each([
  ["en", "crane", ENGLISH],
  ["fr", "grue", FRENCH],
  ["deu", "kran", GERMAN],
  ["ru", "кран", RUSSIAN],
])("a glossary in %s takes its own language alone", async (language, word, own) => {
  const inventory = await glossary(language, word);
  for (const text of [ENGLISH, FRENCH, GERMAN, RUSSIAN, JAPANESE])
    expect(await judge(text, inventory)).toBe(text !== own);
});

test("foreign documents get no senses, to their last scrap, and the call is warned once", async () => {
  const warnings = [];
  const long = `${`${FRENCH}\n\n`.repeat(Math.floor(60_000 / (FRENCH.length + 2)))}${"-".repeat(300)} Le chat mange.`;
  const texts = [ENGLISH, { id: "livre", text: long }, "Le chat mange.", GERMAN];
  const words = await tagger.tagCorpus(texts, { onWarning: (message) => warnings.push(message) });
  expect(words.map(({ length }) => length > 0)).toEqual([true, false, true, false]);
  expect(warnings).toEqual([expect.stringMatching(/not in English.*document livre and 1 more/)]);
});

test("labelled and marked words are tagged all the same", async () => {
  const start = FRENCH.indexOf("pain");
  const labels = [{ start, end: start + 4, sense: "pain%1:26:00::" }];
  expect(await tagger.tag({ text: FRENCH, labels })).toMatchObject([{ text: "pain" }]);
  const tokens = [
    { start: 0, end: 4 },
    { start: 5, end: 9, marked: true },
  ];
  const [words] = await engine.tag([{ id: "1", text: "chat pain", sentences: [tokens], foreign: true }]);
  expect(words).toMatchObject([{ text: "pain" }]);
});
