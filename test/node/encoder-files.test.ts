import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findModel } from "../../src/node/model-files.js";
import { vectorCache } from "../../src/node/vector-cache.js";
import { folderWith } from "../helpers.js";

const FILES = { "config.json": "{}", "tokenizer.json": "[]", "tokenizer_config.json": "{}", "onnx/model.onnx": "net" };

/** A hub with a whole model, one without ONNX weights, and one whose server fails. */
async function startHub() {
  const server = createServer(({ url }, response) => {
    const [name, file] = url.slice(1).split("/resolve/main/");
    const found = name === "a/whole" || (name === "a/torch" && file.endsWith(".json")) ? FILES[file] : undefined;
    response.writeHead(found ? 200 : name === "a/busy" ? 503 : 404, { connection: "close" }).end(found);
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const stop = () => new Promise((resolve) => server.close(resolve));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    await stop();
  });
  const [downloads, warnings] = [folderWith(), []];
  const find = (name) => findModel(name, downloads, (message) => warnings.push(message), vi.fn());
  return { find, stop, warnings };
}

test("a model is downloaded once, and is the same model as its folder", async () => {
  const { find, stop, warnings } = await startHub();
  const files = await find("a/whole");
  await stop();
  expect(await find("a/whole")).toEqual(files);
  expect(await find(folderWith(FILES))).toMatchObject({ id: files.id, dtype: "fp32" });
  expect(warnings).toEqual([]);
  await expect(find("a/other")).rejects.toThrow(/^a\/other: cannot download the model from .*ECONNREFUSED/);
});

test.each(Object.keys(FILES))("a download with a damaged %s is fetched again", async (file) => {
  const { find, warnings } = await startHub();
  const files = await find("a/whole");
  writeFileSync(join(files.folder, file), "x");
  expect(await find("a/whole")).toEqual(files);
  expect(warnings).toEqual([`${files.folder}: the model is damaged; downloading it again`]);
});

test.each([
  ["a/unknown", "a/unknown: no such folder, and no public model of that name"],
  ["a/torch", "a/torch: the model has no ONNX weights"],
  ["a/busy", "status 503"],
  ["../missing", "../missing: no such folder"],
  ["package.json", "package.json: not a folder with onnx/"],
])("%s gets its message", async (name, message) => {
  await expect((await startHub()).find(name)).rejects.toThrow(message);
});

test.each([
  ["cut short", (bytes) => bytes.subarray(0, 10)],
  ["emptied", () => ""],
  ["changed", (bytes) => bytes.fill(9, bytes.length - 16)],
])("cached vectors that were %s are computed again, with one warning", async (_, damage) => {
  const [folder, warn, compute] = [folderWith(), vi.fn(), vi.fn(async () => Int8Array.of(1, -2, 3))];
  const readBoth = async () => {
    const cached = vectorCache(folder, warn);
    for (const text of ["a", "b"]) expect([...(await cached(text, compute))]).toEqual([1, -2, 3]);
    return compute.mock.calls.length;
  };
  expect([await readBoth(), await readBoth()]).toEqual([2, 2]);
  for (const name of readdirSync(folder)) writeFileSync(join(folder, name), damage(readFileSync(join(folder, name))));
  expect([await readBoth(), await readBoth()]).toEqual([4, 4]);
  expect(warn.mock.calls).toEqual([[`${folder}: some cached vectors are damaged; computing them again`]]);
});

test("a cache that cannot be written costs only a warning", async () => {
  const warn = vi.fn();
  const cached = vectorCache(join(folderWith({ file: "" }), "file/vectors"), warn);
  for (const text of ["a", "b"]) expect(await cached(text, async () => Int8Array.of(1))).toEqual(Int8Array.of(1));
  expect(warn.mock.calls).toEqual([[expect.stringContaining("will not be kept")]]);
});
