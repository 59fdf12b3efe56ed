import fc from "fast-check";
import { expect, test } from "vitest";
import { loadTokeniser } from "../../src/analysis/japanese/tokeniser.js";
import { train } from "../../src/embedding/train.js";
import { readConllu } from "../../src/formats/read/conllu.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { readWlsp } from "../../src/import/read/wlsp.js";
import { createEngine } from "../../src/model/create.js";
import { topicSentences } from "../embedding/topics.js";
import { collect } from "../helpers.js";
import { LITTLE_WLSP } from "../import/little-wlsp.js";

const dictionary = await readWlsp({ chunks: [LITTLE_WLSP] });
const plain = await createEngine({ pack: await compileInventory(dictionary) });
const tag = async (text, engine = plain) => (await engine.tag([{ id: "", text }]))[0];
const outline = (words) => words.map(({ text, lemma, sense }) => `${text} ${lemma} ${sense}`).join(", ");

test.each([
  ["モノでなく心ではないのか", "モノ 物 1.1000, 心 心 1.3000"],
  ["猫と犬がいた。", "猫 猫 1.5501, 犬 犬 1.5501, い 居る 2.1200"],
  ["そんなことはしない。", "こと 事 1.1000, し 為る 2.3430"],
  ["あの人は3人に会った。", "人 人 1.2000, 人 人 1.1962"],
  ["コンピュータで書けた。", "コンピュータ コンピューター 1.4620, 書け 書く 2.3151"],
  ["電子メールを研究した。", "電子メール 電子メール 1.4620, 研究し 研究する 2.3065"],
  ["日本人の森さん", "日本 日本 1.2590, 人 人 1.1962"],
  ["😀ｶﾞｽと\u30ab\u3099スと⼼", "ｶﾞｽ ガス 1.4620, \u30ab\u3099ス ガス 1.4620, ⼼ 心 1.3000"],
])("%s", async (text, expected) => {
  const words = await tag(text);
  expect(outline(words)).toBe(expected);
  for (const word of words) expect(text.slice(word.start, word.end)).toBe(word.text);
});

test("words have their article's label, and the sentence's part of speech", async () => {
  expect(await tag("とても美しかった。")).toMatchObject([
    { pos: "adverb", synset: "3.1920", gloss: "程度" },
    { pos: "adjective", synset: "3.1345", gloss: "美醜" },
  ]);
});

test("CoNLL-U is matched by its own lemmas, readings and tags", async () => {
  const row = (id, form, lemma, pos, reading) =>
    `${id}\t${form}\t${lemma}\t${pos}\t_\t_\t_\t_\t_\tUnidicInfo=${reading},\n`;
  const rows = [
    row(1, "人", "人", "NOUN", "ニン"),
    row(2, "と", "と", "ADP", "ト"),
    row(3, "ねこ", "猫", "NOUN", "ネコ"),
    row(4, "書い", "_", "VERB", ""),
  ];
  const [words] = await plain.tag(await collect(readConllu({ chunks: rows })));
  expect(outline(words)).toBe("人 人 1.1962, ねこ 猫 1.5501, 書い 書く 2.3151");
});

test("lookup finds inflected forms and readings", () => {
  expect(plain.lookup("書いた").map(({ sense }) => sense)).toEqual(["2.3151"]);
  expect(plain.lookup("こと").map(({ lemma }) => lemma)).toEqual(["事", "琴"]);
});

test("with word vectors, a thesaurus tells senses apart by the company of their classes", async () => {
  const topics = [
    ["猫", "犬", "兎", "マウス"],
    ["コンピューター", "画面", "ガス", "マウス"],
    ["琴", "笛", "太鼓", "ピアノ"],
  ];
  const vectors = await train(topicSentences(topics, 900), { dimensions: 32, sample: 0, withContexts: true });
  const engine = await createEngine({ pack: await compileInventory(dictionary, vectors) });
  const sense = async (text) => (await tag(text, engine)).find(({ lemma }) => lemma === "マウス").sense;
  expect(await sense("猫と犬と兎とマウス")).toBe("1.5501");
  expect(await sense("コンピューターの画面とマウス")).toBe("1.4620");
});

test("tokens cover the text in order, whatever it holds", async () => {
  const tokenise = await loadTokeniser();
  const unit = fc.constantFrom(..."猫がいたｶﾞﾟか\u3099 \u3000\n\t😀a1（𠮷⼼", "\ud83d");
  const covers = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const pieces = tokenise(text)
      .flat()
      .map(({ start, end }) => text.slice(start, end));
    expect(pieces.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
  });
  fc.assert(covers, { seed: 1, numRuns: 300 });
});

test("a glossary's long terms are found, in any width of letters", async () => {
  const glossary = await readGlossary({ chunks: ["word\n自然言語処理技術\nAI研究\n"] }, { language: "ja" });
  const engine = await createEngine({ pack: await compileInventory(glossary) });
  expect((await tag("ＡＩ研究と自然言語処理技術の話", engine)).map(({ lemma }) => lemma)).toEqual([
    "ai研究",
    "自然言語処理技術",
  ]);
});
