import { expect, test } from "vitest";
import { InputError, UsageError } from "../../src/core/errors.js";
import { dot, unit, vectorAt } from "../../src/core/word-vectors.js";
import { encodeCorpus, memoryStore } from "../../src/embedding/corpus.js";
import { mostSimilar } from "../../src/embedding/similar.js";
import { train } from "../../src/embedding/train.js";
import { buildVocabulary } from "../../src/embedding/vocabulary.js";
import { DRINKS, TOOLS, topicSentences } from "./topics.js";

const SMALL = { dimensions: 24, sample: 0 };
const corpus = topicSentences([DRINKS, TOOLS], 600);
const vectorOf = (vectors, word) => vectorAt(vectors, vectors.words.indexOf(word));
const nearest = (vectors, word, top) =>
  mostSimilar(vectors, word, { top })
    .map((neighbour) => neighbour.word)
    .sort();

test.each([{}, { dimensions: 7, window: 1, negative: 1 }, { dimensions: 300, window: 50, negative: 25 }])(
  "words of one topic become neighbours with %o",
  async (settings) => {
    const vectors = await train(corpus, { ...SMALL, ...settings });
    expect(nearest(vectors, "tea", 4)).toEqual(DRINKS.slice(1).sort());
    expect(nearest(vectors, "hammer", 4)).toEqual(TOOLS.slice(1).sort());
  },
);

test("a seed gives the same vectors from strings and from tokens, and another seed gives others", async () => {
  const vectors = await train(corpus, SMALL);
  expect(
    await train(
      corpus.map((line) => line.split(" ")),
      SMALL,
    ),
  ).toEqual(vectors);
  expect(
    await train(
      corpus.map((line) => ` ${line.replaceAll(" ", "\u00a0\t")}\r`),
      SMALL,
    ),
  ).toEqual(vectors);
  expect((await train(corpus, { ...SMALL, seed: 2 })).values).not.toEqual(vectors.values);
});

test("fine-tuning starts from the old rows, trains new words and keeps absent ones", async () => {
  const init = await train(corpus, SMALL);
  const tuned = await train(topicSentences([["tea", "milk", "cup"], TOOLS], 300), { sample: 0, init });
  expect(tuned.words).toEqual([...init.words, "cup"]);
  expect(vectorOf(tuned, "coffee")).toEqual(vectorOf(init, "coffee"));
  expect(vectorOf(tuned, "tea")).not.toEqual(vectorOf(init, "tea"));
  expect(dot(unit(vectorOf(tuned, "tea")), unit(vectorOf(init, "tea")))).toBeGreaterThan(0.8);
  expect(DRINKS).toEqual(expect.arrayContaining(nearest(tuned, "cup", 2)));
});

test("words that first appear far into one line are trained", async () => {
  const late = topicSentences([["cup", "mug", "pot"]], 200);
  const vectors = await train(
    [[...topicSentences([DRINKS], 2500), ...topicSentences([TOOLS], 2500), ...late].join(" ")],
    SMALL,
  );
  expect(nearest(vectors, "cup", 2)).toEqual(["mug", "pot"]);
});

test("the vocabulary has word2vec's order, thinning and noise", async () => {
  const text = ["rare", "__proto__ ".repeat(16), "constructor ".repeat(81)];
  const { words, types, noise } = buildVocabulary(await encodeCorpus(text, memoryStore()), [], {
    minCount: 2,
    sample: 9 / 97,
  });
  expect(words).toEqual(["constructor", "__proto__"]);
  expect(noise[0] / 2 ** 32).toBeCloseTo(27 / (27 + 8));
  expect([types[1], types[3], types[5]].map((chance) => chance / 2 ** 32)).toEqual([
    0,
    expect.closeTo(1),
    expect.closeTo(1 / 3 + 1 / 9),
  ]);
});

test("progress reaches its total, and a signal stops the run", async () => {
  const seen = [];
  await train(["a b c"], { minCount: 1, epochs: 2, onProgress: (progress) => seen.push(progress) });
  expect(seen).toEqual([
    { done: 0, total: 8 },
    { done: 4, total: 8 },
    { done: 8, total: 8 },
  ]);
  const controller = new AbortController();
  const run = train(corpus, { signal: controller.signal, onProgress: () => controller.abort() });
  await expect(run).rejects.toMatchObject({ name: "AbortError" });
});

test("bad corpora and settings are refused", async () => {
  await expect(train(["", " "])).rejects.toThrow(new InputError("the corpus has no words"));
  await expect(train(["a b c"])).rejects.toThrow(/no word occurs 5 times/);
  await expect(train(corpus, { window: 1.5 })).rejects.toThrow(UsageError);
  const init = { words: ["a"], dimensions: 2, values: Float32Array.of(1, 2) };
  await expect(train(corpus, { init, dimensions: 3 })).rejects.toThrow(/have 2 dimensions, not 3/);
});
