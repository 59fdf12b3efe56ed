import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { InputError } from "../../../src/core/errors.js";
import { splitLines } from "../../../src/core/source.js";
import { attachKey, parseKey } from "../../../src/formats/read/key.js";
import { readSource } from "../../../src/formats/read/readers.js";
import { collect, inChunks } from "../../helpers.js";
import { BCCWJ, CONLLU, JSONL, SENSEVAL, UNIFIED } from "../samples.js";

const read = (text, format, size = 1e9, options = {}) =>
  collect(readSource({ name: "f", chunks: inChunks(text, size) }, format, options));
const key = (text) => parseKey({ name: "k", chunks: [text] });
const SAMPLES = { conllu: CONLLU, unified: UNIFIED, senseval: SENSEVAL, jsonl: JSONL, bccwj: BCCWJ, lines: "a\n\nb c" };

test("lines are the same wherever chunks break", () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ unit: fc.constantFrom("a", "\r", "\n") }),
      fc.integer({ min: 1, max: 4 }),
      async (text, size) => {
        const expected = text.split(/\r\n|\r|\n/).filter((line, i, all) => line !== "" || i < all.length - 1);
        expect(await collect(splitLines({ chunks: inChunks(text, size) }))).toEqual(
          expected.map((text, i) => ({ text, number: i + 1 })),
        );
      },
    ),
    { seed: 1 },
  ));

test("documents are named by id, file or number", async () => {
  const ids = async (name, text, format) =>
    (await collect(readSource({ name, chunks: [text] }, format))).map(({ id }) => id);
  expect(await ids("a.txt", "x\ny", "text")).toEqual(["a.txt"]);
  expect(await ids(undefined, "x\ny", "text")).toEqual(["1"]);
  expect(await ids("a.txt", "x\n\ny\n", "lines")).toEqual(["a.txt:1", "a.txt:3"]);
  expect(await ids(undefined, "x\n\ny\n", "lines")).toEqual(["1", "3"]);
  expect(await ids("a.jsonl", JSONL, "jsonl")).toEqual(["7", "a.jsonl:3"]);
  expect(await ids(undefined, JSONL, "jsonl")).toEqual(["7", "2"]);
});

test("JSONL carries labels, but not class names", async () => {
  expect((await read(JSONL, "jsonl"))[0].labels).toEqual([{ start: 2, end: 6, sense: "x" }]);
  expect((await read('{"text":"a","labels":["sport"]}', "jsonl"))[0].labels).toBeUndefined();
});

describe("CoNLL-U", () => {
  test("gives words with their syntax and labels", async () => {
    const [{ id, text, sentences }] = await read(CONLLU, "conllu");
    expect([id, text]).toEqual(["menu", "We 've hot dogs . Plants grow"]);
    expect(sentences[0][3]).toEqual({
      start: 11,
      end: 15,
      id: "s1.4",
      lemma: "dog",
      tag: "NOUN",
      head: 1,
      relation: "obj",
    });
    expect(sentences[0][1].head).toBe(-1);
    expect(sentences[1][0].labels).toEqual(["plant%1:03:00::"]);
  });

  test("keeps ids apart where sentence ids repeat", async () => {
    const ids = (await read(CONLLU + CONLLU, "conllu")).flatMap(({ sentences }) =>
      sentences.flat().map(({ id }) => id),
    );
    expect(new Set(ids).size).toBe(14);
  });

  test("can tell an earlier run's guess from a label", async () => {
    const guessed = CONLLU.replace("00::", "00::|SenseProb=0.9");
    expect((await read(guessed, "conllu"))[0].sentences[1][0].labels).toHaveLength(1);
    expect((await read(guessed, "conllu", 1e9, { skipGuesses: true }))[0].sentences[1][0].labels).toBeUndefined();
  });

  test("takes the lemma's reading from UniDic's fields", async () => {
    const [{ sentences }] = await read(
      "1\tし\t為る\tVERB\t_\t_\t0\troot\t_\tUnidicInfo=スル,為る,し,する,シ\n",
      "conllu",
    );
    expect(sentences[0][0].pronunciation).toBe("スル");
  });

  test("cuts a long document between sentences, and offsets run on", async () => {
    const pieces = await read("1\tplants\t_\t_\t_\t_\t_\t_\t_\t_\n\n".repeat(25_000), "conllu");
    expect(pieces.length).toBeGreaterThan(1);
    expect(pieces[1].offset).toBe(pieces[0].text.length + 1);
    expect(pieces.flatMap(({ sentences }) => sentences)).toHaveLength(25_000);
  });
});

test("unified XML gives UD tags and marked instances", async () => {
  const [{ text, sentences, format }] = await read(UNIFIED, "xml");
  expect([format, text]).toEqual(["unified", "New York & plants . Grow"]);
  expect(sentences[0].map(({ tag }) => tag)).toEqual(["NOUN", "CCONJ", "NOUN", "PUNCT"]);
  expect(sentences[0][2]).toEqual({ start: 11, end: 17, id: "d0.s0.t0", marked: true, lemma: "plant", tag: "NOUN" });
});

test("Senseval XML gives heads with satellites, and sentences without <s>", async () => {
  const [{ text, sentences, format }] = await read(SENSEVAL, "xml");
  expect([format, text]).toEqual(["senseval", "He looked it up . Run"]);
  expect(sentences[0][1]).toEqual({ start: 3, end: 9, id: "t1", marked: true, satellites: [3] });
  expect(sentences).toHaveLength(2);
});

test("input of no named format is text, unless it opens as an XML corpus", async () => {
  expect(await read(SENSEVAL, undefined, 5)).toEqual(await read(SENSEVAL, "senseval"));
  expect((await read("On <corpus> tags", undefined))[0].text).toBe("On <corpus> tags");
});

test.each([
  ["jsonl", `\n${JSON.stringify({ id: "a", text: "long ".repeat(2000) })}\n`],
  ["conllu", `${"# a comment\n".repeat(500)}${CONLLU}`],
  ["text", "# A heading\n\n1\tone\ttwo\n"],
  ["text", "{curly} talk"],
])("input of no named format is read as the %s that it opens as", async (format, text) => {
  for (const size of [50, 1e9]) expect(await read(text, undefined, size)).toEqual(await read(text, format));
});

test.each([
  ['[\n  {\n    "text": "a"\n  }\n]', "f:1: not JSON"],
  ['# exported\n{"text":"a"}', "f:1: not JSON"],
  ['// exported\n{"text":"a"}', "f:1: not JSON"],
  [CONLLU.replaceAll("\t", " "), "f:4: CoNLL-U has 10 columns"],
])("malformed input of no named format is refused, not read as prose: %#", (text, message) =>
  expect(read(text, undefined)).rejects.toThrow(message),
);

test("the slips of Senseval-3's file are read as they were meant", async () => {
  const xml = `<corpus><text id="d">He <head id="a" sats="a">went</head> <sat id="b">back</sat> .
<head id="c" sats="e">Tea</head> <head id="e">cup</head> <head id="e">cup</head></text><answer head="a" senseid=""/></corpus>`;
  const [{ text, sentences }] = await read(xml, "xml");
  expect(text).toBe("He went back . Tea cup cup");
  expect(sentences[0][1].satellites).toEqual([2]);
  expect(sentences[1].map(({ id, satellites }) => [id, satellites])).toEqual([
    ["c", undefined],
    ["e", undefined],
    [undefined, undefined],
  ]);
});

test("task 7's words are bare, and its parts of speech are letters", async () => {
  const xml =
    '<corpus><text id="d"><sentence id="s">Your\nnew <instance id="t" lemma="list" pos="n">lists</instance>\n.</sentence></text></corpus>';
  const [{ text, sentences }] = await read(xml, "xml");
  expect([text, sentences[0].length, sentences[0][2].tag]).toEqual(["Your new lists .", 4, "NOUN"]);
});

test("a BCCWJ sample is one sequence, in the order of its positions", async () => {
  expect((await read(BCCWJ, "bccwj")).map(({ text }) => text)).toEqual(["1.4000 _ た", "3.1300"]);
});

test.each([
  ["jsonl", '{"text":"a"}\n{"text":', "f:2: not JSON"],
  ["jsonl", '{"body":"a"}', 'f:1: expected an object whose "text"'],
  ["jsonl", '{"id":12345678901234567890,"text":"a"}', 'f:1: "id"'],
  ["jsonl", '{"text":"a","labels":[{"start":0,"end":2,"sense":"x"}]}', "f:1: label 1"],
  ["conllu", CONLLU.replaceAll("\t", " "), "f:4: CoNLL-U has 10 columns"],
  ["conllu", CONLLU.replace("\n\n", "\n"), "f:12: expected word 6"],
  ["conllu", CONLLU.replace("\t4\tamod", "\t9\tamod"), 'f:7: the HEAD "9"'],
  ["unified", UNIFIED.replace("</wf>", ""), "f:6: <wf> stands inside a word"],
  ["unified", UNIFIED.slice(0, -10), "f:12: malformed XML: unclosed tag: corpus"],
  ["unified", UNIFIED.replace("d0.s1.t0", "d0.s0.t0"), 'f:10: the id "d0.s0.t0" is used twice'],
  ["unified", SENSEVAL, "f:5:"],
  ["senseval", UNIFIED, "f:4: the senseval format has no <sentence>"],
  ["senseval", SENSEVAL.replace('sats="t2"', 'sats="t9"'), 'no <sat> with the id "t9"'],
  ["xml", "<html><p>Hello</p></html>", "f: neither Senseval nor unified XML"],
  ["bccwj", "plain text", "f:1: expected BCCWJ-WLSP's columns"],
])("bad %s is refused: %#", (format, text, message) => expect(read(text, format)).rejects.toThrow(message));

describe.each(Object.entries(SAMPLES))("%s", (format, sample) => {
  test("is read alike with CRLF, in any chunks", async () => {
    const expected = await read(sample, format);
    for (const size of [1, 7])
      expect(await read(sample.replaceAll("\n", "\r\n").trim(), format, size)).toEqual(expected);
  });

  test("if damaged, gives sound documents or a one-line error", () =>
    fc.assert(
      fc.asyncProperty(
        fc.nat(sample.length),
        fc.nat(12),
        fc.string({ unit: fc.constantFrom(...'<>/"\t\n 0_&#{') }),
        async (at, cut, put) => {
          const result = await read(sample.slice(0, at) + put + sample.slice(at + cut), format).catch((error) => error);
          if (result instanceof Error) {
            expect(result).toBeInstanceOf(InputError);
            return void expect(result.message).toMatch(/^f:\d+: .+$/);
          }
          for (const { text, sentences } of result.filter(({ sentences }) => sentences)) {
            expect(
              sentences
                .flat()
                .map(({ start, end }) => text.slice(start, end))
                .join(" "),
            ).toBe(text);
          }
        },
      ),
      { seed: 1, numRuns: 200 },
    ));
});

describe("keys", () => {
  test("have either layout, weights and comments", async () => {
    expect((await key("t1 km/h%1:28:00:: b%1:01:00::/2\r\n\r\nt2 km/h%1:28:00::/.5 !! sure")).lines).toEqual([
      { id: "t1", senses: ["km/h%1:28:00::", "b%1:01:00::"], number: 1 },
      { id: "t2", senses: ["km/h%1:28:00::"], weights: [0.5], number: 3 },
    ]);
    expect((await key("d t1 P\nd t2 eng-30-00017222-n")).lines[0]).toMatchObject({
      document: "d",
      id: "t1",
      senses: ["P"],
    });
    expect((await key("brother.n 00001 501566")).lines[0].id).toBe("00001");
  });

  test("are refused with the line", async () => {
    await expect(key("t1 a%1:01:00::\nt2")).rejects.toThrow("k:2: expected an id and a sense");
    await expect(key("t1 a%1:01:00::/0,5")).rejects.toThrow('k:1: the weight "0,5"');
  });

  test("label the tokens that they name", async () => {
    const [{ sentences }] = await collect(
      attachKey(await read(SENSEVAL, "xml"), await key("d0 t1 eng-30-00000001-s\nd0 t3 U")),
    );
    expect(sentences.flat().flatMap(({ labels }) => labels ?? [])).toEqual(["00000001-a"]);
    await expect(collect(attachKey(await read(SENSEVAL, "xml"), await key("x y")))).rejects.toThrow(
      "k: none of its ids",
    );
  });
});
