import { expect, test } from "vitest";
import { Lists } from "../../src/core/tables.js";
import { readFrequencies } from "../../src/inventory/information-content.js";
import { JiangConrath } from "../../src/inventory/jiang-conrath.js";
import { loadInventory } from "../../src/node/load.js";

/** One verb whose senses are all the synsets. */
function taxonomy(parents, counts) {
  return new JiangConrath({
    parents: new Lists(...Lists.store(parents)),
    senseSynsets: Int32Array.from(counts.keys()),
    senseCounts: Float32Array.from(counts),
    firstSense: Int32Array.of(0, counts.length),
    entryParts: Uint8Array.of(1),
  });
}

test("counts reach an ancestor once, by however many paths, and the nearest common one counts", () => {
  const senses = taxonomy([[], [0], [0], [1, 2], [1], []], [0, 1, 2, 4, 8, 16]);
  expect(senses.distance(3, 4, 1)).toBeCloseTo(Math.log(13.3 ** 2 / (4.1 * 8.1)), 9);
  expect(senses.distance(2, 4, 1)).toBeCloseTo(Math.log(15.5 ** 2 / (6.2 * 8.1)), 9);
  expect(senses.distance(3, 1, 1)).toBeCloseTo(Math.log(13.3 / 4.1), 9);
  expect(senses.distance(4, 4, 1)).toBe(0);
  // Separate trees meet at the root of their part of speech.
  expect(senses.distance(4, 5, 1)).toBeCloseTo(Math.log(31.6 ** 2 / (8.1 * 16.1)), 9);
});

test("a cycle is one node, and without counts the shape of the tree decides", () => {
  const senses = taxonomy([[1], [0], [0], [1]], [0, 0, 0, 0]);
  expect(senses.distance(0, 1, 1)).toBe(0);
  expect(senses.distance(2, 3, 1)).toBeCloseTo(2 * Math.log(4), 9);
});

const wordnet = await loadInventory();
const read = (text) => readFrequencies({ name: "ic.dat", chunks: [text] }, wordnet);

test("a file's counts replace the inventory's", async () => {
  const file = "wnver::x\r\n1740n 1000 ROOT\r\n2075296n 40\r\n2084071n 10.5\r\n2121620n 2\r\n2958343n 0\r\n\r\n";
  const senses = new JiangConrath(wordnet, await read(file));
  const [carnivore, dog, cat, car] = ["02075296-n", "02084071-n", "02121620-n", "02958343-n"].map((id) =>
    wordnet.synsetOf(id),
  );
  expect(senses.distance(dog, cat, 0)).toBeCloseTo(Math.log(40 ** 2 / (10.5 * 2)), 9);
  expect(senses.distance(dog, carnivore, 0)).toBeCloseTo(Math.log(40 / 10.5), 9);
  expect(senses.distance(dog, car, 0)).toBeLessThan(Number.POSITIVE_INFINITY);
});

test.each([
  [
    "1740n 10 ROOT\n1930n many",
    'ic.dat:2: expected a synset and its count, as in "1930n 69661", but found "1930n many"',
  ],
  ["1741n 10 ROOT", "has no synset 1741n"],
  ["", "ic.dat: no line is marked ROOT"],
])("refuses %j", (text, message) => expect(read(text)).rejects.toThrow(message));
