import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluateVectors, mostSimilar, readVectors, similarSenses, trainVectors } from "../../src/index.js";
import { DRINKS, TOOLS, topicSentences } from "../embedding/topics.js";
import { folderWith } from "../helpers.js";
import { parseLines, polysem } from "./run.js";

const ANIMALS = ["02084071-n", "02121620-n", "02374451-n"];
const PLANTS = ["00017222-n", "13104059-n", "11669921-n"];
const SENSES = topicSentences([ANIMALS, PLANTS], 400);
const SMALL = ["--dimensions", "20", "--sample", "0"];

test("train writes both formats alike, as the library trains, and fine-tunes", async () => {
  const sentences = topicSentences([DRINKS, TOOLS], 400);
  const cwd = folderWith({ "a.txt": sentences.join("\r\n") });
  expect(await polysem(["embed", "train", "a.txt", "-o", "a.vec", ...SMALL], { cwd })).toEqual({
    status: 0,
    stdout: "",
    stderr: "",
  });
  await polysem(["embed", "train", "-", "-o", "a.bin", ...SMALL], { cwd, input: sentences.join("\n") });
  const vectors = await trainVectors(sentences, { dimensions: 20, sample: 0 });
  expect(await readVectors(join(cwd, "a.vec"))).toEqual(vectors);
  expect(await readVectors(join(cwd, "a.bin"))).toEqual(vectors);

  await polysem(["embed", "train", "-", "--init", "a.bin", "-o", "b.txt"], { cwd, input: "tea cup milk\n".repeat(5) });
  expect((await readVectors(join(cwd, "b.txt"))).words).toEqual([...vectors.words, "cup"]);
});

test("threads learn the topics of a corpus that is one long line", async () => {
  const line = `${topicSentences([DRINKS], 100).join(" ")} ${topicSentences([TOOLS], 100).join(" ")} `.repeat(150);
  const cwd = folderWith({ "a.txt": line });
  await polysem(["embed", "train", "a.txt", "-o", "a.bin", "--threads", "2", "--epochs", "1", ...SMALL], { cwd });
  const vectors = await readVectors(join(cwd, "a.bin"));
  expect(vectors.words.toSorted()).toEqual([...DRINKS, ...TOOLS].sort());
  expect(
    mostSimilar(vectors, "tea", { top: 4 })
      .map(({ word }) => word)
      .sort(),
  ).toEqual(DRINKS.slice(1).sort());
});

test("similar labels senses, and evaluate ranks them in WordNet's files", async () => {
  const cwd = folderWith({ "a.txt": SENSES.join("\n") });
  await polysem(["embed", "train", "a.txt", "-o", "a.bin", ...SMALL], { cwd });
  const { stdout } = await polysem(["embed", "similar", "a.bin", "dogs", "--top", "2"], { cwd });
  expect(stdout).toMatch(
    /^02084071-n {2}dog, .*: a member of the genus Canis.*\n( +[01]\.\d{3} {2}02\d{6}-n {2}(cat|horse), .*\n){2}$/,
  );
  const [score] = parseLines((await polysem(["embed", "evaluate", "a.bin", "--json"], { cwd })).stdout);
  expect(score).toMatchObject({ senses: 5, rank: 1, chance: 2, groups: [{ group: "noun" }] });
  const vectors = await readVectors(join(cwd, "a.bin"));
  expect(await evaluateVectors(vectors)).toEqual(score);
  expect(await similarSenses(vectors, "dog%1:05:00::")).toMatchObject([{ word: "02084071-n" }]);
});

test("article numbers need no inventory, and the level is an option", async () => {
  const words = ["1.1000", "1.1010", "1.1100", "1.1110", "1.2000", "1.2010", "2.1000"];
  const vectors = { words, dimensions: 1, values: Float32Array.of(1, 1, 1, 1, -1, -1, 1) };
  expect(await evaluateVectors(vectors)).toMatchObject({ senses: 6, nodes: 3, rank: (4 * 1.5 + 2) / 6 });
  expect(await evaluateVectors(vectors, { level: "division" })).toMatchObject({ senses: 6, nodes: 2, rank: 1 });
  expect(await evaluateVectors(vectors, { within: "division" })).toMatchObject({ senses: 4, nodes: 2, rank: 1.5 });
  await expect(evaluateVectors(vectors, { level: 2, within: 2 })).rejects.toThrow("within must be nearer to the root");
});

test("the experiment reports each run beside the paper, with a map", async () => {
  const cwd = folderWith({ "auto.txt": SENSES.join("\n"), "human.txt": SENSES.slice(0, 100).join("\n") });
  const args = [
    "experiment",
    "embeddings",
    "--automatic",
    "auto.txt",
    "--human",
    "human.txt",
    "-o",
    "r.html",
    "--json",
  ];
  const { corpora, runs, map } = JSON.parse((await polysem(args, { cwd })).stdout);
  expect(corpora).toEqual({
    automatic: { words: 3200, types: 6, senses: 6 },
    human: { words: 800, types: 6, senses: 6 },
  });
  expect(runs.map(({ table }) => table)).toEqual([3, 3, 3, 3, 4, 4, undefined]);
  expect(map.points).toHaveLength(6);
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toMatch(/<td>2\.644<\/td>.*<circle/s);
});

test.each([
  [["train", "a.txt", "-o", "a.txt"], 2, "a.txt is an input too"],
  [["train", "a.txt", "-o", "b.vec", "--window", "0"], 2, "window must be a whole number from 1"],
  [["train", "none.txt", "-o", "b.vec"], 1, "none.txt: no such file"],
  [["similar", "a.txt", "milk"], 1, 'there is no vector for "milk"'],
  [["evaluate", "a.txt"], 1, "no vector is that of a sense"],
])("embed %j is refused", async (args, status, message) => {
  const result = await polysem(["embed", ...args], { cwd: folderWith({ "a.txt": "tea 1 2\n" }) });
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringContaining(message) });
});
