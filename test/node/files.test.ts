import { spawnSync } from "node:child_process";
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readDocuments } from "../../src/node/files/documents.js";
import { readText } from "../../src/node/files/files.js";
import { temporaryName } from "../../src/node/files/leftovers.js";
import { checkWritable, writeWhole } from "../../src/node/files/output.js";
import { writeResumably } from "../../src/node/files/resume.js";
import { vectorCache } from "../../src/node/models/vector-cache.js";
import { collect, folderWith } from "../helpers.js";

const textOf = async (path, encoding) => (await collect(readText(path, encoding))).join("");
const decode = (bytes, encoding) => textOf(join(folderWith({ f: bytes }), "f"), encoding);
const TEXT = "café “銀行” 😀\r\n".repeat(9000);

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["gzip", gzipSync(TEXT)],
])("%s is read as it is", async (_, bytes) => expect(await decode(bytes)).toBe(TEXT));

test("other encodings are read by name", async () => {
  expect(await decode(Buffer.from([0x93, 0xe9, 0x94]), "windows-1252")).toBe("“é”");
  expect(await decode(Buffer.from([0x8b, 0xe2, 0x8d, 0x73]), "shift_jis")).toBe("銀行");
  await expect(decode("a", "klingon")).rejects.toMatchObject({ name: "UsageError" });
});

test.each([
  [Buffer.concat([Buffer.from(TEXT), Buffer.from("café\n", "latin1")]), "f:9001: not valid utf-8"],
  [Buffer.from("a\n銀").subarray(0, 4), "f:2: not valid utf-8"],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), "f:1: binary data"],
  [Buffer.from("text", "utf16le"), "--encoding utf-16le"],
  [gzipSync(TEXT).subarray(0, 200), "f: damaged gzip data"],
])("bad bytes are refused: %#", (bytes, message) => expect(decode(bytes)).rejects.toThrow(message));

test("a folder gives its text in a fixed order, and says what it left out", async () => {
  const folder = folderWith({
    "b.md": "x",
    "a/2": "x",
    "a/1.TXT.gz": gzipSync("x"),
    ".git/x": "x",
    "c.png": "\0",
    "out.jsonl": "",
  });
  symlinkSync(folder, join(folder, "loop"));
  const warnings = [];
  const documents = await collect(
    readDocuments([folder], { exclude: join(folder, "out.jsonl"), warn: (line) => warnings.push(line) }),
  );
  expect(documents.map(({ id }) => relative(folder, id))).toEqual([join("a", "1.TXT.gz"), join("a", "2"), "b.md"]);
  expect(warnings).toEqual([expect.stringContaining("left out 1 of another kind (.png)")]);
  await expect(collect(readDocuments([folder], { from: "conllu" }))).rejects.toThrow("no files to read");
  await expect(collect(readDocuments([join(folder, "no")]))).rejects.toThrow("no: no such file or directory");
});

test("what is no document does not fail its folder", async () => {
  const folder = folderWith({
    "a.txt": "x",
    "sitemap.xml": '<?xml version="1.0"?><!-- <corpus> --><urlset/>',
    core: "\0\0",
  });
  symlinkSync("gone", join(folder, "b.txt"));
  symlinkSync("self", join(folder, "self"));
  const warnings = [];
  expect(await collect(readDocuments([folder], { warn: (line) => warnings.push(line) }))).toHaveLength(1);
  expect(warnings).toEqual([expect.stringContaining("left out 4 of another kind (broken link, binary, other XML)")]);
});

test("words of several CoNLL-U files have different ids", async () => {
  const [bare, named] = ["", "# sent_id = s\n"].map((comment) => `${comment}1\tx${"\t_".repeat(8)}\n\n`);
  const folder = folderWith({ "a.conllu": bare + named, "b.conllu": bare + named });
  const ids = (await collect(readDocuments([folder]))).flatMap(({ sentences }) => sentences.flat().map(({ id }) => id));
  expect(ids).toEqual(["1.1", "s.1", "3.1", "s~4.1"]);
});

describe("leftovers", () => {
  const { pid } = spawnSync(process.execPath, ["--version"]);
  const ofEndedRun = (name) => temporaryName(name).replace(`.${process.pid}-`, `.${pid}-`);
  const PARTIAL = "out.0123456789abcdef.partial";

  test("of ended runs go when the output is written, and no one else's files do", async () => {
    const [abandoned, remote] = [temporaryName("out"), `other.${pid}-elsewhere-a.tmp`];
    const kept = ["other", "out.1.tmp", "out.tmp", ofEndedRun("out.2"), remote];
    const gone = [ofEndedRun("out"), `out.${pid}-0.tmp`, abandoned, PARTIAL, PARTIAL.replace("partial", "checkpoint")];
    const folder = folderWith(Object.fromEntries([...kept, ...gone].map((name) => [name, ""])));
    utimesSync(join(folder, abandoned), 0, 0);
    for (const name of ["out", "other"]) await writeWhole(join(folder, name), "x");
    expect(readdirSync(folder).sort()).toEqual([...kept, "out"].sort());
  });

  test.each(["another", "the same"])("of a live run stay while %s run finishes", async (identity) => {
    const folder = folderWith();
    const path = join(folder, "out");
    const write = async (identity, chunksFrom) =>
      writeResumably({ path, target: await checkWritable(path), identity, chunksFrom, warn() {} });
    await write("the same", async function* () {
      yield "a";
      await write(identity, (first) => ["a", "b"].slice(first));
      yield "b";
    });
    expect([readdirSync(folder), await textOf(path)]).toEqual([["out"], "ab"]);
  });

  test("go from the cache of vectors", () => {
    const live = temporaryName("b");
    const folder = folderWith({
      a: "",
      [ofEndedRun("a")]: "",
      [live]: "",
      [`c.${crypto.randomUUID().replace(/^./, "f")}.tmp`]: "",
    });
    vectorCache(folder, () => {});
    expect(readdirSync(folder).sort()).toEqual(["a", live]);
  });
});

describe("writeWhole", () => {
  test("leaves the old file, and nothing else, after a failure", async () => {
    const folder = folderWith({ out: "old" });
    function* failing() {
      yield "new";
      throw new Error("stop");
    }
    await expect(writeWhole(join(folder, "out"), failing())).rejects.toThrow("stop");
    expect([readdirSync(folder), readFileSync(join(folder, "out"), "utf8")]).toEqual([["out"], "old"]);
    await expect(writeWhole(folder, "x")).rejects.toThrow("is a folder");
  });

  test("keeps links and permissions, and packs .gz", async () => {
    const folder = folderWith({ real: "old" });
    const [real, link] = [join(folder, "real"), join(folder, "link.gz")];
    chmodSync(real, 0o600);
    symlinkSync(real, link);
    await writeWhole(link, ["a", "b"]);
    expect([lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777, readFileSync(real)[0]]).toEqual([
      true,
      0o600,
      0x1f,
    ]);
    expect(await textOf(link)).toBe("ab");
  });
});

describe("writeResumably", () => {
  /** Returns the chunk that the run started at. */
  async function write(path, identity, failAt) {
    let start = -1;
    async function* chunksFrom(first) {
      start = first;
      for (let i = first; i < 4; i++) {
        if (i === failAt) throw new Error("stop");
        yield `${identity}${i}`;
      }
    }
    await writeResumably({ path, target: await checkWritable(path), identity, chunksFrom, warn() {} });
    return start;
  }

  test.each(["out", "out.gz"])("goes on with %s only for the same run, and tidies up", async (name) => {
    const folder = folderWith({ [name]: "old" });
    const path = join(folder, name);
    await expect(write(path, "a", 2)).rejects.toThrow("the same command goes on");
    await expect(write(path, "b", 3)).rejects.toThrow("stop");
    expect(await textOf(path)).toBe("old");
    expect(await write(path, "a")).toBe(2);
    expect([readdirSync(folder), await textOf(path)]).toEqual([[name], "a0a1a2a3"]);
  });

  test.each([".partial", ".checkpoint"])("starts again if the %s file is cut short", async (ending) => {
    const folder = folderWith();
    const path = join(folder, "out");
    await expect(write(path, "a", 2)).rejects.toThrow("stop");
    truncateSync(
      join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(ending)),
      ),
      3,
    );
    expect([await write(path, "a"), await textOf(path)]).toEqual([0, "a0a1a2a3"]);
  });
});
