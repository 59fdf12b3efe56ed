import { linkSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CONLLU, UNIFIED } from "../formats/samples.js";
import { folderWith } from "../helpers.js";
import { CLI, launch, parseLines, polysem } from "./run.js";

const TEXT = "The bank approved my loan. We fished from the river bank.\n";
const FILES = {
  "d/a.txt": TEXT,
  "d/b.txt": "Exotic plants crowd out trees, and a python sleeps.\n",
  "c/a.conllu": CONLLU.replace("Note=x", "Sense=grow%2:30:00::|Synset=00230746-v|SenseProb=0.5"),
  "c/b.conllu": "1\tTrees\ttree\tNOUN\t_\t_\t_\t_\t_\t_\n\n",
  "w/data.noun": "a database\n",
  "u.xml": UNIFIED,
  "u.key": "d0.s0.t0 plant%1:06:01::\n",
  "g.tsv": "id\tword\tdefinition\nsnake\tpython\ta snake\ncode\tpython\ta language\n",
};

function setUp() {
  const cwd = folderWith(FILES);
  symlinkSync("d/a.txt", join(cwd, "soft"));
  symlinkSync("d", join(cwd, "e"));
  linkSync(join(cwd, "d/a.txt"), join(cwd, "hard"));
  const run = (line) => launch("sh", ["-c", `"$0" "$1" ${line}`, process.execPath, CLI], { cwd }).done;
  return { cwd, run, read: (name) => readFileSync(join(cwd, name), "latin1") };
}

test.each([
  "tag d -o d/a.txt",
  "tag d --to senses -o d/a.txt",
  "tag e -o soft",
  "tag d -o hard",
  "tag -o d/a.txt < d/a.txt",
  "tag c -o c/a.conllu",
  "tag u.xml --background d -o d/a.txt",
  "tag u.xml --labelled c -o c/a.conllu",
  "adapt d/a.txt -o soft",
  "adapt -o d/a.txt < hard",
  "adapt --labelled u.xml --labelled-key u.key -o u.xml",
  "adapt --labelled u.xml --labelled-key u.key -o u.key",
  "import tsv g.tsv --corpus d -o d/a.txt",
  "import wordnet w -o w/data.noun",
  "embed train - -o d/a.txt < d/a.txt",
  "embed train d -o e/a.txt",
  "experiment wsd c -o c/b.conllu",
  "experiment embeddings --automatic d --human u.key -o d/b.txt",
])("%s is refused, and loses nothing", async (line) => {
  const { run, read } = setUp();
  expect(await run(line)).toMatchObject({ status: 2, stderr: expect.stringContaining("is an input too") });
  for (const [name, content] of Object.entries(FILES)) expect(read(name)).toBe(content);
});

test.each([
  ["tag d", "e/out.jsonl.gz"],
  ["tag d", "d/out.conllu"],
  ["tag c", "c/out.conllu"],
  ["tag d --to senses", "d/senses.txt"],
  ["tag d --to table", "d/table"],
  ["adapt d", "d/domain"],
  ["embed train d --min-count 1 --dimensions 4", "d/vectors.txt"],
])("%s runs again over its own %s, with the same result", async (line, output) => {
  const { run, read } = setUp();
  expect((await run(`${line} -o ${output}`)).status).toBe(0);
  const first = read(output);
  expect(await run(`${line} -o ${output}`)).toMatchObject({ status: 0, stderr: "" });
  expect(read(output)).toBe(first);
});

test("a pack, and the senses of its glossary, are earlier output too", async () => {
  const { run, read } = setUp();
  for (const line of ["import tsv g.tsv -o d/pack", "tag d --inventory d/pack --to senses -o d/s.txt"]) {
    for (const _ of [1, 2]) expect((await run(line)).status).toBe(0);
  }
  expect(read("d/s.txt")).toMatch(/ a (snake|code) sleeps \.\n$/);
  expect((await run("tag d --inventory d/pack --to senses -o d/b.txt")).status).toBe(2);
});

test("a domain and vectors can be brought up to date in place, and go to standard output", async () => {
  const { cwd, run, read } = setUp();
  for (const [first, again] of [
    ["adapt d", "adapt d --domain x"],
    ["embed train d --min-count 1 --dimensions 4", "embed train d --init x"],
  ]) {
    await run(`${first} -o - > piped`);
    await run(`${first} -o x`);
    expect(read("piped")).toBe(read("x"));
    expect((await run(`${again} -o x`)).status).toBe(0);
    expect(read("x")).not.toBe(read("piped"));
  }
  expect(readdirSync(cwd)).not.toContain("-");
});

test("earlier output is not read as documents", async () => {
  const { run } = setUp();
  const { stdout } = await run("tag d");
  for (const output of ["d/a.jsonl", "d/a.conllu", "d/s.txt --to senses"]) await run(`tag d -o ${output}`);
  expect(await run("tag d")).toMatchObject({
    stdout,
    stderr: expect.stringContaining("3 of another kind (earlier output)"),
  });
  expect(parseLines(stdout)[0].document).toBe(join("d", "a.txt"));
  expect((await run("tag d/a.jsonl")).stderr).toContain("a.jsonl:1: this is a tagged word");
});

test.each([
  ["tag", "--inventory", "a", "--inventory", "b"],
  ["tag", "-o", "a", "--output=b"],
  ["lookup", "bank", "--inventory", "a", "--inventory", "b"],
  ["embed", "train", "a", "-o", "b", "--seed", "1", "--seed", "2"],
])("an option that takes one value refuses two: %s %s", async (...args) => {
  expect(await polysem(args)).toMatchObject({ status: 2, stderr: expect.stringContaining("takes one value") });
});

test("a list may be given in parts, and a value twice", async () => {
  const { stdout } = await polysem([
    "tag",
    "--text",
    "Tall trees grow.",
    "--pos",
    "noun",
    "--pos",
    "verb",
    "--seed=2",
    "--seed=2",
  ]);
  expect(parseLines(stdout).map(({ text }) => text)).toEqual(["trees", "grow"]);
});
