import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../helpers.js";
import { parseLines, polysem } from "./run.js";

const BIRDS = ["The crane waded through the marsh and caught a fish.", "A crane nests beside herons and storks."];
const corpus = Array.from({ length: 40 }, (_, i) => JSON.stringify({ id: `${i}`, text: BIRDS[i % 2] })).join("\n");
const senseOf = async (text, args, cwd) =>
  parseLines((await polysem(["tag", "--text", text, ...args], { cwd })).stdout).at(-1).sense;

test("adapt learns a domain, shows what differs, and changes a lone sentence's answer", async () => {
  const cwd = folderWith({ "birds.jsonl": corpus });
  const { stdout } = await polysem(["adapt", "birds.jsonl", "-o", "birds.domain", "--json"], { cwd });
  expect(JSON.parse(stdout).find(({ lemma }) => lemma === "crane")).toMatchObject({
    documents: 40,
    domain: { sense: "crane%1:05:00::" },
  });
  expect(await senseOf("They moved the crane.", [], cwd)).toBe("crane%1:06:00::");
  expect(await senseOf("They moved the crane.", ["--domain", "birds.domain"], cwd)).toBe("crane%1:05:00::");

  const bytes = readFileSync(join(cwd, "birds.domain"));
  writeFileSync(join(cwd, "cut.domain"), bytes.subarray(0, -8));
  const other = ["--inventory", resolve("test/fixtures/birds-v1.pack"), "--domain", "birds.domain"];
  for (const [args, reason] of [
    [["--domain", "cut.domain"], "cut.domain: the domain file is damaged"],
    [["--domain", "birds.jsonl"], "birds.jsonl: not a polysem domain file"],
    [["--inventory", "birds.domain"], "birds.domain: not a polysem pack"],
    [other, "birds.domain: the domain was made for another inventory (WordNet 3.0)"],
  ]) {
    expect(await polysem(["tag", "--text", "crane", ...args], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(reason),
    });
  }
});

test("adapt stores labelled examples, which then act as --labelled does", async () => {
  const text = "They moved the crane.";
  const cwd = folderWith({
    "fixes.jsonl": JSON.stringify({ text, labels: [{ start: 15, end: 20, sense: "crane%1:05:00::" }] }),
  });
  await polysem(["adapt", "--labelled", "fixes.jsonl", "-o", "fixes.domain"], { cwd });
  const stored = await polysem(["tag", "--text", text, "--domain", "fixes.domain"], { cwd });
  expect(stored).toEqual(await polysem(["tag", "--text", text, "--labelled", "fixes.jsonl"], { cwd }));
  expect(parseLines(stored.stdout).at(-1).sense).toBe("crane%1:05:00::");
});

test("a corpus with nothing to learn makes no file", async () => {
  const cwd = folderWith({ "empty.txt": "the" });
  expect((await polysem(["adapt", "empty.txt", "-o", "x.domain"], { cwd })).stderr).toContain("nothing to learn");
  expect(existsSync(join(cwd, "x.domain"))).toBe(false);
});

test("lookup shows a form's senses, and says so when there are none", async () => {
  expect((await polysem(["lookup", "geese"])).stdout).toMatch(/^goose \(noun\)\n {2}goose%1:05:00:: {2}01855672-n/);
  expect(await polysem(["lookup", "qzx"])).toEqual({
    status: 1,
    stdout: "",
    stderr: 'polysem: WordNet 3.0 has no word or sense "qzx"\n',
  });
});
