import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { provenanceOf, saveWeights } from "../../scripts/fit/weights-file.js";
import { Weights, WeightTable } from "../../src/core/weights.js";
import { folderWith } from "../helpers.js";

const FITTED = { shape: { columns: ["noun", "verb"], rows: { lower: [1, 2], capital: [3, 4] } } };

test("weights are found by name, in whatever order the file has them", () => {
  const weights = new Weights(FITTED);
  const table = new WeightTable(weights, "shape", ["capital", "lower"], ["verb", "noun"]);
  expect(weights.values).toEqual([4, 3, 2, 1]);
  expect(weights.score([table.at(0, 1), 10, table.at(1, 0), 1])).toBe(3 * 10 + 2);
});

test.each([
  ["shapes", ["lower", "capital"], ["noun", "verb"], 'missing table: "shapes"'],
  ["shape", ["lower", "capital", "acronym"], ["noun", "verb"], 'missing row of "shape": "acronym"'],
  ["shape", ["lower"], ["noun", "verb"], 'unknown row of "shape": "capital"'],
  ["shape", ["lower", "capital"], ["noun", "verbs"], 'missing column of "shape": "verbs"'],
  ["shape", ["lower", "capital"], ["noun"], 'unknown column of "shape": "verb"'],
])("a model that declares %s, %j, %j is refused", (name, rows, columns, message) => {
  expect(() => new Weights(FITTED, "little.json").table(name, rows, columns)).toThrow(`little.json: ${message}`);
});

test("a table that the model never declares is refused, and so is a short row", () => {
  expect(() => new Weights(FITTED).rejectUnknownTables()).toThrow('unknown table: "shape"');
  const short = new Weights({ shape: { columns: ["noun", "verb"], rows: { lower: [1] } } });
  expect(() => short.table("shape", ["lower"], ["noun", "verb"])).toThrow("has 1 weights for 2 columns");
});

test("a saved file has every weight, and what made them", async () => {
  const folder = folderWith();
  const weights = new Weights();
  weights.table("shape", ["lower", "capital"], ["noun", "verb"]);
  weights.values.splice(0, 4, 0.126, -0.04, 0, -3);
  const provenance = { command: "fit", data: {}, commit: "abc", trees: {} };
  await saveWeights(join(folder, "out.json"), provenance, { little: weights }, 0.05);
  const saved = JSON.parse(readFileSync(join(folder, "out.json"), "utf8"));
  expect(saved.models.little).toEqual({
    shape: { columns: ["noun", "verb"], rows: { lower: [0.13, 0], capital: [0, -3] } },
  });
  expect(saved.provenance).toEqual(provenance);
  weights.values[1] = Number.NaN;
  await expect(saveWeights(join(folder, "out.json"), provenance, { little: weights }, 0)).rejects.toThrow("NaN");
});

test.skipIf(!existsSync(".git"))("the provenance names the data, the pack and the commit", async () => {
  const folder = folderWith({ "corpus.txt": "some text" });
  expect(await provenanceOf("fit", folder, ["corpus.txt"], { checksum: "abc" })).toMatchObject({
    data: { "corpus.txt": createHash("sha256").update("some text").digest("hex") },
    pack: "abc",
    commit: expect.stringMatching(/^[\da-f]{40}(-dirty)?$/),
  });
});
