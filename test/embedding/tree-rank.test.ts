import { expect, test } from "vitest";
import { rankInTree } from "../../src/embedding/tree-rank.js";

const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
/** Vectors in a plane, by their angles. A name's first letter is its group, and its first two its node. */
const rank = (angles) =>
  rankInTree(
    {
      words: Object.keys(angles),
      dimensions: 2,
      values: Float32Array.from(
        Object.values(angles).flatMap((angle, row) => [(row + 1) * cos(angle), (row + 1) * cos(angle - 90)]),
      ),
    },
    (word) => (word.length === 3 ? { group: word[0], node: word.slice(0, 2) } : undefined),
  );

test("a sense is ranked by mean distances, itself left out", () => {
  const result = rank({ na1: 0, na2: 80, nb1: 90, nb2: 120, nc1: 180, va1: 0, va2: 1, word: 5 });
  // Only na2 has a nearer node than its own. nc1 has no fellow, and the group v has no second node.
  expect(result).toMatchObject({ senses: 4, rank: (1 + 2 + 1 + 1) / 4, nodes: 3, chance: 2, groups: [{ group: "n" }] });
  expect(result.gap).toBeCloseTo(((cos(10) + cos(40)) / 2 - cos(80)) / 4, 6);
});

test("vectors that are all alike score at chance", () => {
  expect(rank({ na1: 0, na2: 0, nb1: 0, nb2: 0, nc1: 0 })).toMatchObject({ rank: 2, chance: 2 });
});

test("vectors without senses are refused", () => {
  expect(() => rank({ word: 0 })).toThrow("no vector is that of a sense");
  expect(() => rank({ na1: 0, nb1: 0 })).toThrow("too few senses");
});
