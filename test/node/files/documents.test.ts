import { symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readDocuments } from "../../../src/node/files/documents.js";
import { collect, folderWith } from "../../helpers.js";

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
