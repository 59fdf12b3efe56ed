import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import {
  createTagger,
  evaluateVectors,
  importInventory,
  readVectors,
  similarSenses,
  writeVectors,
} from "../../build/dist/index.js";
import { launch, parseLines, polysem, sparseText } from "../cli/run.js";
import { folderWith } from "../helpers.js";

const TEXT = "Exotic plants crowd out native trees.";

async function create(options?) {
  const tagger = await createTagger(options);
  onTestFinished(() => tagger.close());
  return tagger;
}

test.each([undefined, 2])("with threads %s, overlapping calls give the command's words", async (threads) => {
  const tagger = await create({ threads });
  const texts = [sparseText(3), TEXT];
  const expected = await Promise.all(
    texts.map(async (input) => parseLines((await polysem(["tag"], { input })).stdout)),
  );
  expect(await Promise.all(texts.map((text) => tagger.tag(text)))).toEqual(expected);
});

test.each([
  [{ neighbors: 3 }, 'unknown option "neighbors"'],
  ["terms.pack", "the options must be an object"],
  [{ inventory: new Uint8Array(8) }, "inventory must be a file's path"],
  [{ domain: new URL("http://127.0.0.1/a.domain") }, "domain must be a file's path or a file: URL"],
  [{ background: "texts" }, "background must be an array of paths"],
])("the options %j are refused", (options, message) =>
  expect(createTagger(options)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringContaining(message),
  }),
);

test.each([undefined, 1])("with threads %s, a file: URL is as good as a path", async (threads) => {
  const labels = [{ start: 7, end: 13, sense: "plant%1:06:01::" }];
  const folder = folderWith({ "a #1.jsonl": JSON.stringify({ text: TEXT, labels }), "texts/é.txt": TEXT });
  const inventory = fileURLToPath(new URL("../../build/dist/english.pack", import.meta.url));
  const tagWith = async (name) => {
    const [labelled, texts] = [join(folder, "a #1.jsonl"), join(folder, "texts")].map((path) => name(path));
    return (await create({ threads, inventory: name(inventory), labelled, background: [texts] })).tag(TEXT);
  };
  const expected = await tagWith(String);
  expect(await tagWith(pathToFileURL)).toEqual(expected);
  expect(await tagWith((path) => pathToFileURL(path).href)).toEqual(expected);
  const missing = join(folder, "missing");
  for (const name of ["domain", "informationContent"]) {
    await expect(createTagger({ threads, [name]: pathToFileURL(missing) })).rejects.toThrow(`${missing}: no such file`);
  }
});

test("the calls for vectors and inventories take file: URLs too", async () => {
  const folder = folderWith({
    "a #1.tsv": "id\tword\tdefinition\nave\tgrulla\tave alta\nmaquina\tgrulla\tmaquina alta\n",
    "é.txt": "ave alta grulla maquina\n".repeat(9),
  });
  const url = (name) => pathToFileURL(join(folder, name));
  const vectors = { words: ["ave", "maquina"], dimensions: 2, values: Float32Array.of(1, 0, 1, 1) };
  await writeVectors(url("a b.bin"), vectors);
  expect(await readVectors(join(folder, "a b.bin"))).toEqual(vectors);
  expect(await readVectors(url("a b.bin").href)).toEqual(vectors);

  const importWith = (name) =>
    importInventory("tsv", name("a #1.tsv"), { language: "es", vectors: name("a b.bin"), corpus: [name("é.txt")] });
  const pack = await importWith(url);
  expect(pack).toEqual(await importWith((name) => join(folder, name)));
  writeFileSync(url("a.pack"), pack);
  const inventory = url("a.pack");
  expect(await similarSenses(vectors, "ave", { inventory })).toMatchObject([{ neighbours: [{ word: "maquina" }] }]);
  await expect(evaluateVectors(vectors, { inventory: url("no") })).rejects.toThrow(`${join(folder, "no")}: no such`);
  await expect(readVectors(new URL("data:,a"))).rejects.toThrow("path must be a file's path or a file: URL");
});

test("a call cannot change what is loaded", async () => {
  await expect((await create()).tag(TEXT, { domain: "sport.domain" })).rejects.toThrow('unknown option "domain"');
});

test("lookup works on a thread", async () => {
  expect(await (await create({ threads: 1 })).lookup("plant%1:06:01::")).toMatchObject([{ synset: "03956922-n" }]);
});

test("a thread's errors keep their kind", async () => {
  await expect(createTagger({ threads: 1, inventory: "missing.pack" })).rejects.toMatchObject({ name: "InputError" });
});

test("an aborted call frees its thread", async () => {
  const tagger = await create({ threads: 1 });
  const endless = tagger.tag(`${TEXT} `.repeat(2000), { sweeps: 1e6, signal: AbortSignal.timeout(50) });
  await expect(endless).rejects.toMatchObject({ name: "TimeoutError" });
  expect((await tagger.tag(TEXT)).length).toBeGreaterThan(3);
});

test("a thread that dies fails its call, and is replaced", async () => {
  const started = new Promise((resolve) => process.once("worker", resolve));
  const tagger = await create({ threads: 1 });
  const call = tagger.tag(`${TEXT} `.repeat(2000), { sweeps: 1e6 });
  setTimeout(async () => (await started).terminate(), 50);
  await expect(call).rejects.toThrow("a worker thread failed");
  expect((await tagger.tag(TEXT)).length).toBeGreaterThan(3);
});

test.each(["", "await tagger.close();"])("a pool lets the process exit: %j", async (ending) => {
  const script = `import { createTagger } from "polysem";
    const tagger = await createTagger({ threads: 2 });
    console.log((await tagger.tag("trees"))[0].text); ${ending}`;
  const cwd = fileURLToPath(new URL("../..", import.meta.url));
  const { done } = launch(process.execPath, ["--input-type=module", "-e", script], { cwd });
  expect(await done).toEqual({ status: 0, stdout: "trees\n", stderr: "" });
});
