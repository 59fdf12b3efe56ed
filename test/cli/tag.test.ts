import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { FRENCH } from "../analysis/languages.js";
import { BCCWJ, CONLLU, SENSEVAL, UNIFIED } from "../formats/samples.js";
import { folderWith } from "../helpers.js";
import { CLI, launch, parseLines, polysem, sparseText, start } from "./run.js";

const TEXT = "“Exotic” 😀 plants crowd out\r\nnative\u00a0trees.";

test("text is tagged alike from an option, a pipe and a UTF-16 file, with right offsets", async () => {
  const cwd = folderWith({ "a.txt": Buffer.from(`\ufeff${TEXT}`, "utf16le") });
  const words = parseLines((await polysem(["tag", "--text", TEXT])).stdout);
  expect(words).toContainEqual(expect.objectContaining({ document: "1", text: "plants", sense: "plant%1:03:00::" }));
  for (const { start, end, text } of words) expect(TEXT.slice(start, end)).toBe(text);
  expect(parseLines((await polysem(["tag"], { input: TEXT })).stdout)).toEqual(words);
  expect(parseLines((await polysem(["tag", "a.txt"], { cwd })).stdout)).toEqual(
    words.map((word) => ({ ...word, document: "a.txt" })),
  );
});

test("text in another language gets no senses, and the run says so once", async () => {
  const input = [FRENCH, "Dogs bark.", FRENCH].join("\n");
  const { status, stdout, stderr } = await polysem(["tag", "--from", "lines"], { input });
  expect([status, parseLines(stdout).map(({ document }) => document)]).toEqual([0, ["2", "2"]]);
  expect(stderr).toMatch(/^polysem: text that is not in English.*document 1 and 1 more.*\n$/);
});

test("nothing to tag is no error", async () => {
  for (const input of ["", "the"])
    expect(await polysem(["tag"], { input })).toEqual({ status: 0, stdout: "", stderr: "" });
});

test("keys go from tag to score, in either layout and kind of id", async () => {
  const cwd = folderWith({
    "u.xml": UNIFIED,
    "s.xml": SENSEVAL,
    gold: "d0 d0.s0.t0 eng-30-00017222-n\nd0 t9 eng-30-00017222-n\n",
  });
  expect((await polysem(["tag", "s.xml", "--to", "key"], { cwd })).stdout).toMatch(
    /^d0 t1 eng-30-\d{8}-v\nd0 t3 eng-30-/,
  );
  await polysem(["tag", "u.xml", "-o", "answers.key"], { cwd });
  const { stdout, stderr } = await polysem(["score", "gold", "answers.key", "--json"], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ precision: 1, recall: 0.5, f1: 2 / 3 });
  expect(stderr).toContain('answers.key:2: ignored unknown instance "d0.s1.t0"');
});

test("CoNLL-U can be tagged in place", async () => {
  const cwd = folderWith({ "a.conllu": CONLLU });
  await polysem(["tag", "a.conllu", "-o", "a.conllu"], { cwd });
  const tagged = readFileSync(join(cwd, "a.conllu"), "utf8");
  expect(tagged).toContain("Note=x|Sense=grow%2:");
  expect(tagged.replace(/\t[^\t\n]*$/gm, "")).toBe(CONLLU.replace(/\t[^\t\n]*$/gm, ""));
});

test("sense sequences come from tags, a key or BCCWJ's labels", async () => {
  const cwd = folderWith({ "u.xml": UNIFIED, key: "d0.s0.t0 plant%1:06:01::\n", b: BCCWJ });
  const senses = async (...args) => (await polysem(["tag", "--to", "senses", ...args], { cwd })).stdout;
  expect(await senses("--text", "She ate two hot dogs.")).toMatch(/^She \d{8}-v \S+ \d{8}-n \.\n$/);
  expect(await senses("u.xml", "--labelled-key", "key")).toBe("New_York & 03956922-n .\nGrow\n");
  expect(await senses("b", "--from", "bccwj")).toBe("1.4000 _ た\n3.1300\n");
});

test.each([
  [["missing.txt"], 1, "missing.txt: no such file"],
  [["a.txt", "image"], 1, "image:1: binary data"],
  [["a.txt", "--inventory", "image"], 1, "image"],
  [["a.txt", "-o", "no/out"], 1, "no/out: no such file"],
  [["a.txt", "-o", "a.txt"], 2, "is an input too"],
  [["a.txt", "--to", "key"], 2, "--to key needs"],
  [["a.txt", "--alpha", "much"], 2, "must be a number"],
  [["a.txt", "--alpha", "-1"], 2, "alpha"],
  [["a.txt", "--threads", "0"], 2, "threads must be"],
  [["a.txt", "--pos", "noun,article"], 2, "pos must be"],
  [["a.txt", "--text", "x"], 2, "either --text or files"],
])("tag %j fails in one line, and leaves the output as it was", async (args, status, message) => {
  const cwd = folderWith({ "a.txt": TEXT, image: "\0\0\0", out: "old" });
  const result = await polysem(["tag", ...(args.includes("-o") ? [] : ["-o", "out"]), ...args], { cwd });
  expect(result).toEqual({ status, stdout: "", stderr: expect.stringMatching(/^polysem: .*\n$/) });
  expect(result.stderr).toContain(message);
  expect([readdirSync(cwd).sort(), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["a.txt", "image", "out"], "old"]);
});

describe("a corpus of several shards", () => {
  const input = sparseText(8);
  let whole: string | undefined;
  const expected = async () => {
    whole ??= (await polysem(["tag", "--threads", "1"], { input })).stdout;
    return whole;
  };

  test("gives the same on two threads, with right offsets", async () => {
    const { stdout } = await polysem(["tag", "--threads", "2"], { input });
    expect(stdout).toBe(await expected());
    const banks = parseLines(stdout).filter(({ start, end }) => input.slice(start, end) === "bank");
    expect(banks).toHaveLength(input.match(/bank/g).length);
  });

  test("ends quietly when the pipe closes", async () => {
    const { child, done } = start(["tag"], { input });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await done).toMatchObject({ status: 0, stderr: "" });
  });

  test.each(["SIGKILL", "SIGINT"])("goes on after %s", async (signal) => {
    const cwd = folderWith();
    const { child, done } = start(["tag", "-o", "out", "--threads", "1"], { cwd, input });
    const checkpointed = () =>
      readdirSync(cwd).some((name) => name.endsWith("checkpoint") && statSync(join(cwd, name)).size > 0);
    await vi.waitUntil(checkpointed, { timeout: 30_000, interval: 2 });
    child.kill(signal);
    expect([(await done).status, existsSync(join(cwd, "out"))]).toEqual([signal, false]);
    expect((await polysem(["tag", "-o", "out", "--threads", "2"], { cwd, input })).stderr).toContain(
      "resuming out after shard",
    );
    expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], await expected()]);
  });
});

test("Ctrl-C ends a long shard at once, and leaves nothing", async () => {
  const cwd = folderWith();
  const { child, done } = start(["tag", "-o", "out", "--sweeps", "1000000"], { cwd, input: TEXT.repeat(2000) });
  setTimeout(() => child.kill("SIGINT"), 1000);
  expect([(await done).status, readdirSync(cwd)]).toEqual(["SIGINT", []]);
});

test.skipIf(process.platform === "win32")("a write that fails part-way leaves the old output", async () => {
  const cwd = folderWith({ out: "old" });
  const limited = ["-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", process.execPath, CLI, "tag", "-o", "out"];
  const { status, stderr } = await launch("sh", limited, { cwd, input: TEXT.repeat(20) }).done;
  expect([status, stderr]).toEqual([1, "polysem: out: file too large\n"]);
  expect([readdirSync(cwd), readFileSync(join(cwd, "out"), "utf8")]).toEqual([["out"], "old"]);
});
