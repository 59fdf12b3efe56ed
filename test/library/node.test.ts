import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createTagger } from "../../build/dist/index.js";
import { launch, parseLines, polysem, sparseText } from "../cli/run.js";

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
  [{ background: "texts" }, "background must be an array of paths"],
])("the options %j are refused", (options, message) =>
  expect(createTagger(options)).rejects.toMatchObject({
    name: "UsageError",
    message: expect.stringContaining(message),
  }),
);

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
