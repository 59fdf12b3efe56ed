import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { nearestPairs } from "../../src/context/nearest.js";
import { createEngine } from "../../src/model/create.js";
import { splitEvidence } from "../../src/model/evidence/split.js";
import { softened } from "../../src/model/graph.js";
import { createTaggerHeap } from "../../src/wasm/tagger.js";
import { generator } from "../sampler/exact.js";

const pack = readFileSync("build/dist/english.pack");
const engine = await createEngine({ pack });
const documentOf = (text, labels?) => ({ id: "1", text, labels });
const TEXT = "The plant makes engines for trucks. Workers at the factory went on strike, and the plant was closed.";

test("an answer does not depend on what was tagged before", async () => {
  const first = await engine.tag([documentOf(TEXT)], { explain: true });
  await engine.tag([documentOf("Exotic plants crowd out native trees. ".repeat(300))]);
  expect(await engine.tag([documentOf(TEXT)], { explain: true })).toEqual(first);
  expect(await (await createEngine({ pack })).tag([documentOf(TEXT)], { explain: true })).toEqual(first);
});

test("options select words by part of speech and by probability", async () => {
  const [all] = await engine.tag([documentOf(TEXT)]);
  const [sure] = await engine.tag([documentOf(TEXT)], { minProbability: 0.7 });
  expect(sure).toEqual(all.filter(({ probability }) => probability >= 0.7));
  expect(sure.length).toBeLessThan(all.length);
  const [verbs] = await engine.tag([documentOf(TEXT)], { pos: ["verb"] });
  expect(new Set(verbs.map(({ pos }) => pos))).toEqual(new Set(["verb"]));
});

test("a label that is no sense of its word is refused", async () => {
  const labels = [{ start: 4, end: 9, sense: "bank%1:14:00::" }];
  await expect(engine.tag([documentOf(TEXT, labels)])).rejects.toThrow(
    'offset 4: "bank%1:14:00::" is not a sense of "plant"',
  );
});

test("the split evidence multiplies back to each token's prediction", () => {
  const base = [0.75, 0.25];
  const tokens = [{ predicted: [0.9, 0.1] }, { predicted: [0.1, 0.9] }];
  splitEvidence(base, tokens);
  expect(tokens[0].documentEvidence).toEqual([0.5 / 0.75, 0.5 / 0.25]);
  expect(tokens[1].evidence).toEqual([0.1 / 0.5, 0.9 / 0.5]);
});

test("a temperature flattens a token's probabilities, and other tokens keep theirs", () => {
  const marginals = [
    [0.8, 0.2],
    [0.8, 0.2],
    [1, 0],
  ];
  const [soft, ...others] = softened(marginals, { temperatures: Float64Array.of(2, 1) });
  expect(soft).toEqual([expect.closeTo(2 / 3, 9), expect.closeTo(1 / 3, 9)]);
  expect(others).toEqual(marginals.slice(1));
});

test("the link field sums paths of one and two links, and empties exactly", () => {
  const { field } = engine.preprocessor.types;
  const from = engine.inventory.synsetOf("heron%1:05:00::");
  const to = field.linksOf(from)[0];
  const between = [...field.linksOf(to)].filter((other) => field.linksOf(from).includes(other));
  const ends = field.norm(from) * field.norm(to);
  field.spread(from, 1);
  const [one, two] = field.gather(to);
  expect(one).toBeCloseTo(ends, 5);
  expect(two).toBeCloseTo(ends * between.reduce((sum, other) => sum + field.norm(other) ** 2, 0), 5);
  field.spread(from, -1);
  expect([...field.gather(to)]).toEqual([0, 0]);
});

async function clustered(count) {
  const random = generator(count);
  const centres = Array.from({ length: count / 20 }, () => Array.from({ length: 32 }, () => 40 * random() - 20));
  const rows = Array.from({ length: count }, (_, i) =>
    centres[i % centres.length].map((value) => Math.round(value + 10 * random() - 5)),
  );
  const heap = await createTaggerHeap();
  const types = Int32Array.from(rows, () => Math.floor(7 * random()));
  const contexts = { rows: heap.put(Int8Array.from(rows.flat())), stride: 32, types };
  return { rows, types, search: (exact?) => nearestPairs(heap, contexts, [[...rows.keys()]], 3, 1, exact) };
}
const namesOf = (pairs) => pairs.map(([a, b]) => `${Math.min(a, b)} ${Math.max(a, b)}`);

test("a small graph joins each token to its nearest of other types, each pair once", async () => {
  const { rows, types, search } = await clustered(100);
  const dot = (a, b) => rows[a].reduce((sum, value, i) => sum + value * rows[b][i], 0);
  const nearest = (a) => [...rows.keys()].filter((b) => types[b] !== types[a]).sort((b, c) => dot(a, c) - dot(a, b));
  const expected = rows.flatMap((_, a) =>
    nearest(a)
      .slice(0, 3)
      .map((b) => [a, b]),
  );
  expect(namesOf(search()).sort()).toEqual([...new Set(namesOf(expected))].sort());
});

test("a large graph has most of the exact one's edges", async () => {
  const { search } = await clustered(4000);
  const found = new Set(namesOf(search()));
  const exact = namesOf(search(4000));
  expect(exact.filter((name) => found.has(name)).length / exact.length).toBeGreaterThan(0.9);
});
