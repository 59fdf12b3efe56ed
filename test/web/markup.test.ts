import fc from "fast-check";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { markShard } from "../../src/web/markup.js";

const info = (sense, gloss) => ({ lemma: "w", pos: "noun", sense, gloss, examples: [], synonyms: [] });
const wordAt = (start, end, sense = "s") => ({
  ...{ document: "d", start, end, text: "w", lemma: "w", pos: "noun", sense, probability: 1 },
  candidates: [{ sense, probability: 1 }],
});

function parse(document, words, lookup) {
  const page = parseHTML(markShard([{ document, words }], { lookup }, true)).document;
  const marks = [...page.querySelectorAll("mark")].map(({ textContent }) => textContent);
  return { page, marks, data: JSON.parse(page.querySelector("script").textContent) };
}

test("texts, ids and definitions come through as text, wherever the words lie", () => {
  const unit = fc.constantFrom("<", ">", "&amp;", '"', "'", "</script>", "<!--", "<mark>", "a", " ");
  const place = fc.nat(40);
  fc.assert(
    fc.property(fc.string({ unit, minLength: 1 }), fc.array(fc.tuple(place, place)), (text, spans) => {
      const words = spans.map(([start, length]) => wordAt(start, start + length));
      const { page, marks, data } = parse({ id: text, text }, words, () => [info("s", text)]);
      expect([page.querySelector("h2").textContent, page.querySelector("p").textContent]).toEqual([text, text]);
      expect([marks.length, data.words.length]).toEqual([words.length, words.length]);
      expect(data.senses.every(({ gloss }) => gloss === text)).toBe(true);
    }),
    { seed: 1 },
  );
});

test("a word that surrounds another is marked as far as that one, in a later piece too", () => {
  const { marks } = parse(
    { id: "d", text: "give money up", offset: 100 },
    [wordAt(105, 110), wordAt(100, 113)],
    () => [],
  );
  expect(marks).toEqual(["give ", "money"]);
});

test("a sense whose id is also a word keeps its own definition", () => {
  const lookup = (query) => (query === "w" ? [info("snake", "a python")] : [info("plumbing", "a tool")]);
  expect(parse({ id: "d", text: "w" }, [wordAt(0, 1, "snake")], lookup).data.senses[0].gloss).toBe("a python");
});
