import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { digest } from "../../../src/core/container.js";
import { findModel } from "../../../src/node/models/model-files.js";
import { vectorCache } from "../../../src/node/models/vector-cache.js";
import { MODEL_FILES as FILES } from "../../context/encoder/fake.js";
import { folderWith } from "../../helpers.js";

const PAGE = "<!DOCTYPE html><title>Sign in to the network</title>";
const QUANTISED = "onnx/model_quantized.onnx";

/** A hub with a whole model and one without ONNX weights. `interfere` may answer first, with [status, headers, body]. */
async function startHub(interfere = (_file, _request) => undefined) {
  const server = createServer((request, response) => {
    const [name, file] = request.url.slice(1).split("/resolve/main/");
    const found = name === "a/whole" || (name === "a/torch" && file.endsWith(".json")) ? FILES[file] : undefined;
    const [status, headers, body] = interfere(file, request) ?? [found ? 200 : 404, {}, found];
    response.writeHead(status, { ...headers, connection: "close" }).end(body);
  });
  vi.stubEnv("HF_TOKEN", "");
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

const STAND_INS = [PAGE, "", "Bad gateway\n", '{"error": "quota"}', "version https://git-lfs.github.com/spec/v1\n"];

test.each(Object.keys(FILES))("nothing that a mirror sends in place of %s is kept", async (file) => {
  let body: string | undefined;
  const { find, warnings } = await startHub((asked) =>
    asked === file && body !== undefined ? [200, {}, body] : undefined,
  );
  for (body of [...STAND_INS, FILES[file].slice(0, -1)]) {
    await expect(find("a/whole")).rejects.toThrow(`(${file}: ${body === PAGE ? "a web page" : ""}`);
  }
  body = undefined;
  expect((await find("a/whole")).id).toBe((await find(folderWith(FILES))).id);
  expect(warnings).toEqual([]);
});

test.each([...Object.keys(FILES), QUANTISED])(
  "a page that was cached as %s, checksum and all, is replaced",
  async (file) => {
    const { find, warnings } = await startHub();
    const files = await find("a/whole");
    writeFileSync(join(files.folder, file), PAGE);
    const names = Object.keys(FILES).with(3, file === QUANTISED ? file : "onnx/model.onnx");
    writeFileSync(
      join(files.folder, "checksum"),
      await digest(names.map((name) => readFileSync(join(files.folder, name)))),
    );
    expect([await find("a/whole"), await find("a/whole")]).toEqual([files, files]);
    expect(warnings).toEqual([`${files.folder}: the model is damaged; downloading it again`]);
  },
);

test("a folder that was cloned without Git LFS is told so", async () => {
  const folder = folderWith({ ...FILES, "onnx/model.onnx": STAND_INS[4] });
  await expect((await startHub()).find(folder)).rejects.toThrow("model.onnx: a Git LFS pointer");
});

test.each([
  [429, { "retry-after": "0" }, 0],
  [429, { "retry-after": new Date(0).toUTCString() }, 0],
  [429, { ratelimit: '"resolvers";r=0;t=0' }, 0],
  [503, {}, 1],
])("status %i with %j is tried again", async (status, headers, seconds) => {
  const answers = [[status, headers, PAGE]];
  const { find, warnings } = await startHub(() => answers.pop());
  expect(await find("a/whole")).toMatchObject({ dtype: "fp32" });
  expect(warnings).toEqual([expect.stringContaining(`(status ${status}); trying again in ${seconds} s`)]);
});

test.each([
  [429, "0", 5],
  [429, "3600", 1],
  [400, "0", 1],
])("status %i for ever, with a wait of %s, is an error after %i tries", async (status, wait, tries) => {
  const interfere = vi.fn(() => [status, { "retry-after": wait }]);
  await expect((await startHub(interfere)).find("a/whole")).rejects.toThrow(`(status ${status})`);
  expect(interfere).toHaveBeenCalledTimes(tries);
});

test.each([
  [401, ""],
  [403, ""],
  [403, "onnx/"],
])("a gated model's status %i for the files %j asks for a token, which opens it", async (status, gated) => {
  const { find } = await startHub((file, { headers }) =>
    file.startsWith(gated) && headers.authorization !== "Bearer right" ? [status, {}] : undefined,
  );
  await expect(find("a/whole")).rejects.toThrow(/gated.* set HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "wrong");
  await expect(find("a/whole")).rejects.toThrow(/gated.* check that HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "right");
  expect(await find("a/whole")).toMatchObject({ dtype: "fp32" });
});

test("a mirror may deny the weights that it lacks", async () => {
  const { find } = await startHub((file) => (file === QUANTISED ? [403, {}] : undefined));
  expect(await find("a/whole")).toMatchObject({ dtype: "fp32" });
});

test.each([
  ["a/unknown", "a/unknown: no such folder, and no public model of that name"],
  ["a/torch", "a/torch: the model has no ONNX weights"],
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
