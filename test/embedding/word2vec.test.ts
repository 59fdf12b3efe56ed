import fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatBinaryVectors,
  formatTextVectors,
  parseBinaryVectors,
  parseTextVectors,
} from "../../src/embedding/word2vec.js";

const text = (content) => parseTextVectors({ name: "v.txt", chunks: [content] });
const binary = (...parts) =>
  parseBinaryVectors(
    [Buffer.concat(parts.map((part) => Buffer.from(Array.isArray(part) ? Float32Array.from(part).buffer : part)))],
    "v.bin",
  );
const TWO = { words: ["tea", "お茶"], dimensions: 2, values: Float32Array.of(1, -0.5, 0.1, 2e-7) };

test("both formats keep every word and bit, wherever the chunks break", async () => {
  const word = fc.string({ unit: "grapheme", minLength: 1 }).filter((written) => !written.includes(" "));
  const value = fc.float({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0);
  const any = fc
    .tuple(fc.uniqueArray(word, { maxLength: 5 }), fc.integer({ min: 1, max: 4 }))
    .chain(([words, dimensions]) => {
      const length = words.length * dimensions;
      return fc
        .array(value, { minLength: length, maxLength: length })
        .map((all) => ({ words, dimensions, values: Float32Array.from(all) }));
    });
  const roundTrip = fc.asyncProperty(any, fc.nat(60), async (vectors, cut) => {
    expect(await text([...formatTextVectors(vectors)].join(""))).toEqual(vectors);
    const bytes = Buffer.concat([...formatBinaryVectors(vectors)]);
    expect(await parseBinaryVectors([bytes.subarray(0, cut), bytes.subarray(cut)], "v.bin")).toEqual(vectors);
  });
  await fc.assert(roundTrip, { seed: 1 });
});

test("text is written with short numbers", () => {
  expect([...formatTextVectors(TWO)].join("")).toBe("2 2\ntea 1 -0.5\nお茶 0.1 2e-7\n");
});

test("other programs' layouts are read", async () => {
  expect(await text("2 2\r\ntea 1.000 -0.5 \r\nお茶\t0.1\t2E-07\r\n\r\n")).toEqual(TWO);
  expect(await text("tea 1 -0.5\nお茶 0.1 2e-7\ntea 3 3")).toEqual(TWO);
  expect((await text("a 1 2\n. . . 3 4\n")).words).toEqual(["a", "._._."]);
  expect(await binary("2 2\ntea ", [1, -0.5], "お茶 ", [0.1, 2e-7])).toEqual(TWO);
});

test.each([
  ["2 2\ntea 1 2\nmilk 1\n", 'v.txt:3: entry 2, "milk", has 1 numbers, not 2'],
  ["tea 1 2\nmilk 1 2 3\n", 'v.txt:2: entry 2, "milk", has 3 numbers, not 2'],
  ["1 2\ntea 1 0,5\n", 'v.txt:2: entry 1, "tea", has "0,5" in place of a number'],
  ["1 2\ntea nan 1\n", 'entry 1, "tea", has "nan"'],
  ["1 2\ntea 1 2\nmilk 1 2\n", 'entry 2, "milk", is beyond the 1 that the header counts'],
  ["99999999999 2\ntea 1 2\n", 'counts 99999999999 entries, but the file ends after entry 1, "tea"'],
  ["", "no vectors"],
])("broken text %j names its fault", async (content, message) => {
  await expect(text(content)).rejects.toThrow(message);
});

test("broken binary files name their fault", async () => {
  await expect(binary("2 2\ntea ", [1, 2], "milk ", [1])).rejects.toThrow('v.bin: entry 2, "milk", is cut short');
  await expect(binary("1 2\ntea ", [1, Number.NaN])).rejects.toThrow(
    'entry 1, "tea", has a value that is not a number',
  );
  await expect(binary("2 1\ntea ", [1, 2], "milk ", [1, 2])).rejects.toThrow(/entry 2, .* is not a word/);
  await expect(binary("tea 1 2\n")).rejects.toThrow("not word2vec's binary format");
});
