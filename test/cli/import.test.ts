import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseTextVectors } from "../../src/embedding/word2vec.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { usefulVectors } from "../../src/import/useful-vectors.js";
import { Inventory } from "../../src/inventory/inventory.js";
import { topicSentences } from "../embedding/topics.js";
import { folderWith } from "../helpers.js";
import { LITTLE_WLSP } from "../import/little-wlsp.js";
import { parseLines, polysem } from "./run.js";

const GLOSSARY = `id\tword\tdefinition
snake\tpython\ta large snake that squeezes its prey in the jungle
language\tpython\ta programming language for writing software
rodent\tmouse\ta small animal
`;

async function tagWith(cwd, ...args) {
  const { stdout, stderr } = await polysem(["tag", "--inventory", "a.pack", ...args], { cwd });
  expect(stderr).toBe("");
  return parseLines(stdout);
}

test("an English glossary works with the bundled vectors and irregular forms", async () => {
  const cwd = folderWith({
    "g.tsv": GLOSSARY,
    "a.txt": "Pythons eat mice in the forest.\nThe computer runs code in python.\n",
  });
  expect(await polysem(["import", "tsv", "g.tsv", "-o", "a.pack"], { cwd })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
  expect((await tagWith(cwd, "a.txt", "--from", "lines")).map(({ sense }) => sense)).toEqual([
    "snake",
    "rodent",
    "language",
  ]);
});

test("WLSP is read as Shift_JIS, or in the encoding that is named", async () => {
  // The record "1,1,A,体,,,心,1.3000,01,01,01,心,心,こころ,ろここ".
  const record =
    "1,1,A,\x91\xcc,,,\x90S,1.3000,01,01,01,\x90S,\x90S,\x82\xb1\x82\xb1\x82\xeb,\x82\xeb\x82\xb1\x82\xb1\r\n";
  const cwd = folderWith({ "sjis.txt": Buffer.from(record, "latin1"), "utf8.txt": LITTLE_WLSP });
  expect((await polysem(["import", "wlsp", "sjis.txt", "-o", "a.pack"], { cwd })).stderr).toContain(
    "without --vectors or --corpus",
  );
  expect(await tagWith(cwd, "--text", "こころが痛む")).toMatchObject([
    { text: "こころ", sense: "1.3000", gloss: "心" },
  ]);
  expect(await polysem(["import", "wlsp", "utf8.txt", "-o", "b.pack"], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("--encoding"),
  });
  expect(existsSync(join(cwd, "b.pack"))).toBe(false);
});

test("--corpus trains vectors for the lemmas of raw Japanese", async () => {
  const topics = [
    ["猫", "犬", "兎", "マウス"],
    ["コンピューター", "画面", "ガス", "マウス"],
    ["琴", "笛", "太鼓", "ピアノ"],
  ];
  const text = topicSentences(topics, 2000).map((sentence) => `${sentence.replaceAll(" ", "や")}。`);
  const cwd = folderWith({ "w.txt": LITTLE_WLSP, "text.txt": text.join("\n") });
  await polysem(["import", "wlsp", "w.txt", "--encoding", "utf-8", "--corpus", "text.txt", "-o", "a.pack"], { cwd });
  const words = await tagWith(cwd, "--from", "lines", "--text", "猫と犬と兎とマウス\nコンピューターの画面とマウス");
  expect(words.filter(({ lemma }) => lemma === "マウス").map(({ sense }) => sense)).toEqual(["1.5501", "1.4620"]);
});

test("another language is tagged from CoNLL-U, with vectors from a file", async () => {
  const entry = (word, ...synsets) =>
    `<LexicalEntry id="${word}"><Lemma writtenForm="${word}" partOfSpeech="n"/>${synsets.map((id) => `<Sense id="${word}-${id}" synset="${id}"/>`).join("")}</LexicalEntry>`;
  const sentence = (...words) =>
    `# newdoc\n${words.map(([form, lemma], at) => `${at + 1}\t${form}\t${lemma}\tNOUN\t_\t_\t_\t_\t_\t_\n`).join("")}\n`;
  const cwd = folderWith({
    "es.xml": `<LexicalResource><Lexicon id="es" language="es">${entry("banco", "seat", "bank")}${entry("asiento", "seat")}${entry("caja", "bank")}<Synset id="seat"/><Synset id="bank"/></Lexicon></LexicalResource>`,
    "es.vec": "banco 0 0 1\nasiento 1 0 0\nparque 1 0.1 0\ncaja 0 1 0\ndinero 0.1 1 0\n",
    "a.conllu":
      sentence(["bancos", "banco"], ["parques", "parque"]) + sentence(["bancos", "banco"], ["dineros", "dinero"]),
  });
  await polysem(["import", "lmf", "es.xml", "--vectors", "es.vec", "-o", "a.pack"], { cwd });
  expect((await tagWith(cwd, "a.conllu")).map(({ sense }) => sense)).toEqual(["banco-seat", "banco-bank"]);
});

test.each([
  [["tsv", "g.tsv", "-o", "g.tsv"], 2, "g.tsv is an input too"],
  [["tsv", "g.tsv", "-o", "a.pack", "--language", "english"], 2, "language must be a code"],
  [["wordnet", ".", "-o", "a.pack"], 1, "it has no data.noun"],
  [["lmf", "g.tsv", "-o", "a.pack"], 1, "malformed XML"],
])("import %j is refused", async (args, status, message) => {
  const result = await polysem(["import", ...args], { cwd: folderWith({ "g.tsv": GLOSSARY }) });
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});

test("vectors are read in the encoding that is named, and an error advises the right option", async () => {
  const vectors = "2 2\ncafé 1 0\nsnake 0 1\n";
  const cwd = folderWith({
    "g.tsv": "word\tdefinition\ntea\ta drink\n",
    utf: vectors,
    latin: Buffer.from(vectors, "latin1"),
  });
  const run = (...args) => polysem(["import", "tsv", "g.tsv", "--language", "fr", "-o", "-", ...args], { cwd });
  const { stdout } = await run("--vectors", "utf");
  expect(stdout).toContain("café");
  for (const [file, option] of [
    ["latin", "--encoding"],
    ["latin", "--vectors-encoding"],
    ["utf", "--encoding"],
  ]) {
    expect((await run("--vectors", file, option, "windows-1252")).stdout).toBe(stdout);
  }
  expect((await run("--vectors", "latin")).stderr).toContain(
    "latin:2: not valid utf-8: name the encoding with --vectors-encoding",
  );
  expect((await run("--corpus", "latin")).stderr).toContain("with --corpus-encoding");
});

test("of a long file of vectors, only those that the pack keeps or its dictionary uses are held", async () => {
  const rows = [
    ...Array.from({ length: 61_000 }, (_, i) => `w${i} ${i % 7} 1`),
    "Jungle 5 6",
    "jungle 7 8",
    "rare 9 9",
  ];
  const dictionary = await readGlossary({ chunks: [GLOSSARY] });
  const { words, values } = await parseTextVectors({ chunks: [rows.join("\n")] }, usefulVectors(dictionary));
  expect([words.slice(59_999), [...values.subarray(-2)]]).toEqual([
    ["w59999", "Jungle"],
    [5, 6],
  ]);
  const all = await Inventory.open(
    await compileInventory(dictionary, await parseTextVectors({ chunks: [rows.join("\n")] })),
  );
  expect(all.arrays.rankedWords).toHaveLength(words.length - 1);
});
