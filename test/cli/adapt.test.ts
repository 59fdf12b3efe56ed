import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { listExamples } from "../../src/model/examples.js";
import { loadEngine } from "../../src/node/load.js";
import { folderWith } from "../helpers.js";
import { parseLines, polysem } from "./run.js";

const DESKS = ["Click the icon on the screen with the mouse.", "Plug the keyboard and the mouse into the computer."];
const corpus = Array.from({ length: 40 }, (_, i) => JSON.stringify({ id: `${i}`, text: DESKS[i % 2] })).join("\n");
const senseOf = async (text, args, cwd) =>
  parseLines((await polysem(["tag", "--text", text, ...args], { cwd })).stdout).at(-1).sense;

test("adapt learns a domain, shows what differs, and changes a lone sentence's answer", async () => {
  const cwd = folderWith({ "desks.jsonl": corpus });
  const { stdout } = await polysem(["adapt", "desks.jsonl", "-o", "desks.domain", "--json"], { cwd });
  expect(JSON.parse(stdout).find(({ lemma }) => lemma === "mouse")).toMatchObject({
    documents: 40,
    domain: { sense: "mouse%1:06:00::" },
  });
  expect(await senseOf("There was a mouse.", [], cwd)).toBe("mouse%1:05:00::");
  expect(await senseOf("There was a mouse.", ["--domain", "desks.domain"], cwd)).toBe("mouse%1:06:00::");

  const bytes = readFileSync(join(cwd, "desks.domain"));
  writeFileSync(join(cwd, "cut.domain"), bytes.subarray(0, -8));
  const other = ["--inventory", resolve("test/fixtures/birds-v1.pack"), "--domain", "desks.domain"];
  for (const [args, reason] of [
    [["--domain", "cut.domain"], "cut.domain: the domain file is damaged"],
    [["--domain", "desks.jsonl"], "desks.jsonl: not a polysem domain file"],
    [["--inventory", "desks.domain"], "desks.domain: not a polysem pack"],
    [other, "desks.domain: the domain was made for another inventory (WordNet 3.0)"],
  ]) {
    expect(await polysem(["tag", "--text", "mouse", ...args], { cwd })).toMatchObject({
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

  // Labels that stand in the corpus are kept in the same way.
  await polysem(["adapt", "fixes.jsonl", "-o", "inline.domain"], { cwd });
  const examplesIn = async (name) => listExamples((await loadEngine({ domain: join(cwd, name) })).examples);
  expect(await examplesIn("inline.domain")).toEqual(await examplesIn("fixes.domain"));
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
