import fc from "fast-check";
import { expect, test } from "vitest";
import { encode } from "../../../src/context/encoder/pieces.js";
import { fakeTransformer } from "./fake.js";

const word = fc.record({
  text: fc.constantFrom("a", "bank", "unbelievable", "hot dog", "hot_dog", "naïve", "😀", ",", "\u200b"),
  gap: fc.constantFrom(" ", "\r\n", "\u00a0 ", " - "),
  wanted: fc.boolean(),
});

function passageOf(words) {
  const passage = { text: "", spans: [] };
  for (const { text, gap, wanted } of words) {
    if (wanted) passage.spans.push({ start: passage.text.length, end: passage.text.length + text.length });
    passage.text += text + gap;
  }
  return passage;
}

test("each span gets the mean of its own pieces, however passages are cut into windows and batches", async () => {
  const passages = fc.array(fc.array(word, { maxLength: 40, size: "max" }).map(passageOf), { maxLength: 6 });
  const property = fc.asyncProperty(passages, fc.integer({ min: 1, max: 30 }), async (passages, length) => {
    const { transformer, batches, own } = fakeTransformer({ dimensions: 5, length, mixing: 0 });
    const expected = passages
      .flatMap(({ text, spans }) => [text, ...spans.map(({ start, end }) => text.slice(start, end))])
      .flatMap((text) => {
        const vectors = transformer.pieces(text.replaceAll("_", " ")).map(own);
        const sum = [0, 1, 2, 3, 4].map((i) => vectors.reduce((total, vector) => total + vector[i], 0));
        return sum.map((value) => (127 * value) / (Math.hypot(...sum) || 1));
      });
    const rows = await encode(transformer, passages);
    expect(rows.length).toBe(expected.length);
    expect(expected.filter((value, i) => Math.abs(value - rows[i]) > 0.501)).toEqual([]);
    expect(batches.flat().filter((ids) => ids.length > length)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test("the windows of a long sentence overlap, and share a batch", async () => {
  const { transformer, batches } = fakeTransformer({ length: 8 });
  const pieces = (text) => transformer.pieces([...text].join(" "));
  await encode(transformer, [{ text: [..."abcdefghijklmnop"].join(" "), spans: [] }]);
  expect(batches).toEqual([["abcdefgh", "ghijklmn", "ijklmnop"].map(pieces)]);
});
