import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SENSEVAL, UNIFIED } from "../formats/samples.js";
import { folderWith } from "../helpers.js";
import { parseLines, polysem, sparseText } from "./run.js";

async function tag(cwd, ...args) {
  const { stdout, stderr } = await polysem(["tag", ...args], { cwd });
  expect(stderr).toBe("");
  return stdout;
}

const matches = (text, pattern) => text.match(pattern) ?? [];

test("documents that share an id are numbered in CoNLL-U, in all their pieces, and keep it in JSONL", async () => {
  const lines = ["A bank.", sparseText(0.5)].map((text) => `${JSON.stringify({ id: "d0", text })}\n`);
  const cwd = folderWith({ "a.jsonl": lines.join(""), "b.xml": UNIFIED });
  const conllu = await tag(cwd, "a.jsonl", "b.xml", "--to", "conllu");
  expect(matches(conllu, /(?<=newdoc id = ).*/g)).toEqual(["d0", "d0~2", "d0~3"]);
  const ids = matches(conllu, /(?<=sent_id = ).*/g);
  expect(new Set(ids).size).toBe(ids.length);
  expect(ids.filter((id) => id.startsWith("d0~2-"))).toHaveLength(50);
  const words = parseLines(await tag(cwd, "a.jsonl", "b.xml"));
  expect(new Set(words.map(({ document }) => document))).toEqual(new Set(["d0"]));
});

test("a key answers each id once, and gives each its own label when it is read back", async () => {
  const cwd = folderWith({ "a.xml": UNIFIED, "b.xml": UNIFIED });
  const ids = matches(await tag(cwd, "a.xml", "b.xml", "--to", "key"), /^\S+/gm);
  expect(ids).toEqual(["d0.s0.t0", "d0.s1.t0", "d0.s0.t0~3", "d0.s1.t0~4"]);
  const labels = [`${ids[0]} plant%1:06:01::`, `${ids[2]} plant%1:03:00::`];
  writeFileSync(join(cwd, "k"), labels.join("\n"));
  expect(matches(await tag(cwd, "a.xml", "b.xml", "--labelled-key", "k", "--to", "key"), /.*plant.*/g)).toEqual(labels);
});

test("Senseval's keys name the document, so an id repeats only with it", async () => {
  const cwd = folderWith({ "a.xml": SENSEVAL, "b.xml": SENSEVAL.replace("d0", "d1"), "c.xml": SENSEVAL });
  const ids = matches(await tag(cwd, ".", "--to", "key"), /^\S+ \S+/gm);
  expect(ids).toEqual(["d0 t1", "d0 t3", "d1 t1", "d1 t3", "d0 t1~5", "d0 t3~6"]);
});
