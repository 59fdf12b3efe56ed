import { expect, test } from "vitest";
import { SHARD_WORDS } from "../../src/core/size.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { taggerOn } from "../../src/pipeline/tagger.js";
import { fakeEngine } from "./fake-engine.js";

const create = (engine = fakeEngine, defaults = {}) => taggerOn(inlineRunner(engine), defaults);
const LONG = "A tree is by me. ".repeat(SHARD_WORDS);

test("each text gets its own words, across pieces and shards", async () => {
  const [first, empty, long, last] = await create().tagCorpus(["Tall", "", LONG, { id: "x", text: "A bank" }]);
  expect(first).toMatchObject([{ document: "1", text: "Tall" }]);
  expect(empty).toEqual([]);
  expect(long).toHaveLength(SHARD_WORDS);
  expect(long.every(({ start, end, document }) => LONG.slice(start, end) === "tree" && document === "3")).toBe(true);
  expect(last).toMatchObject([{ document: "x", start: 2 }]);
});

test("a call's options go over the tagger's", async () => {
  const tagger = create({ ...fakeEngine, tag: async (_, options) => [[options]] }, { alpha: 1, seed: 2, threads: 3 });
  expect(await tagger.tag("a", { seed: 5, alpha: undefined, onProgress() {} })).toEqual([{ alpha: 1, seed: 5 }]);
});

test("wrong arguments are refused", async () => {
  await expect(create().tag(undefined)).rejects.toThrow("text 1: expected");
  await expect(create().tagCorpus("one text")).rejects.toThrow("an array of texts");
  await expect(create().tag("a", { preset: "best" })).rejects.toThrow("preset must be");
});

test("a timer can abort a call on the same thread", async () => {
  await expect(create().tag(LONG, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({ name: "TimeoutError" });
});

test("close lets calls under way finish, and refuses new ones", async () => {
  const tagger = create();
  const call = tagger.tag("Tall");
  await tagger.close();
  expect(await call).toHaveLength(1);
  await expect(tagger.tag("Tall")).rejects.toThrow("closed");
});
