import { expect, test } from "vitest";
import { readWlsp } from "../../../src/import/read/wlsp.js";
import { outline } from "./outline.js";

const read = (...records) => readWlsp({ name: "bunruidb.txt", chunks: [records.join("\r\n")] });
/** An invented record in bunruidb.txt's layout. */
const record = (type, article, headword, reading) =>
  `7,7,${type},体,部門,中項目,項目,${article},01,01,01,${headword}［注］,${headword},${reading},逆`;

test("articles hang in their tree, and each reading of a spelling is a word", async () => {
  const dictionary = await read(
    record("A", "1.2000", "人", "ひと"),
    record("A", "1.2020", "人", "ひと"),
    record("A", "1.2", "－人", "じん"),
  );
  expect(outline(dictionary)).toEqual({
    words: { "人\tひと noun": ["1.2000", "1.2020"], "人\tじん noun": ["1.2000"] },
    tree: { 1: [], 1.2: ["1"], "1.20": ["1.2"], "1.2000": ["1.20"], "1.2020": ["1.20"] },
  });
  expect(dictionary.synsets.map(({ definition }) => definition)).toEqual(["体", "部門", "中項目", "項目", "項目"]);
  expect(dictionary.forms).toContainEqual({ form: "ひと", lemma: "人\tひと", pos: "noun" });
});

test("split records, joined readings and separators add each word once", async () => {
  const dictionary = await read(
    record("B", "1.1000", "私立", "しりつ・わたくしりつ"),
    record("1", "1.1000", "私立", "しりつ"),
    record("B", "1.1000", "甲・乙", "こう・おつ"),
    record("1", "1.1000", "甲", "こう"),
    record("A", "1.1000", "＊", "＊"),
    record("A", "1.1000", "カー", "かー"),
  );
  expect(outline(dictionary).words).toEqual({
    "私立\tしりつ noun": ["1.1000"],
    "私立\tわたくしりつ noun": ["1.1000"],
    "甲\tこう noun": ["1.1000"],
    "カー\tかあ noun": ["1.1000"],
  });
});

test("a malformed record is refused with its line", async () => {
  const good = record("A", "1.2000", "人", "ひと");
  await expect(read(good, "", "8,8,A,体")).rejects.toThrow("bunruidb.txt:3: a record of bunruidb.txt has 15");
  await expect(read(good, record("A", "x", "人", "ひと"))).rejects.toThrow(
    'bunruidb.txt:2: "x" is not an article number',
  );
  await expect(read(record("A", "2.1000", "人", "ひと"))).rejects.toThrow(
    'bunruidb.txt:1: article 2.1000 is not of the class "体"',
  );
});
