import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { createTagger } from "../../src/index.js";
import { checkInstalled } from "../../src/node/models/transformer.js";
import { MODEL_FILES } from "../context/encoder/fake.js";
import { folderWith } from "../helpers.js";
import { parseLines, polysem } from "./run.js";
import { serve } from "./serving.js";

const installed = await Promise.resolve()
  .then(checkInstalled)
  .then(
    () => true,
    () => false,
  );
const cache = mkdtempSync(join(tmpdir(), "polysem-test-"));
vi.stubEnv("POLYSEM_CACHE", cache);
afterAll(() => rmSync(cache, { recursive: true }));

const TEXT = "The bank approved my loan. We fished from the river bank.";
const tag = (...args) => polysem(["tag", "--text", TEXT, "--encoder", ...args]);

test.skipIf(installed)("without the package, --encoder says what to install", async () => {
  expect(await tag()).toEqual({
    status: 1,
    stdout: "",
    stderr: "polysem: --encoder needs an optional package: npm install @huggingface/transformers\n",
  });
});

describe.skipIf(!installed)("with the default model", () => {
  test("the command, the library and the server agree, at any thread count and with a damaged cache", async () => {
    const cold = await tag("--threads", "2");
    expect(cold).toMatchObject({ status: 0, stderr: "" });
    const words = parseLines(cold.stdout);
    const banks = words.filter(({ lemma }) => lemma === "bank").map(({ sense }) => sense);
    expect(banks).toEqual(["bank%1:14:00::", "bank%1:17:01::"]);

    const vectors = join(cache, "vectors", readdirSync(join(cache, "vectors"))[0]);
    for (const name of readdirSync(vectors)) writeFileSync(join(vectors, name), "damaged");
    expect(await tag("--threads", "1")).toEqual({ ...cold, stderr: expect.stringMatching(/^.*damaged.*\n$/) });

    const tagger = await createTagger({ encoder: true, threads: 2 });
    expect(await Promise.all([tagger.tag(TEXT), tagger.tag(TEXT)])).toEqual([words, words]);
    await tagger.close();

    const { url, stop } = await serve(["--encoder", "--threads", "1"]);
    onTestFinished(stop);
    const headers = { "content-type": "application/json" };
    const response = await fetch(`${url}/tag`, { method: "POST", headers, body: JSON.stringify({ text: TEXT }) });
    expect(await response.json()).toEqual({ words });
    expect(await stop()).toBe(0);
  }, 120_000);

  test("a folder whose files are no model gets one line", async () => {
    expect(await tag(folderWith(MODEL_FILES))).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^.*cannot run the model.*\n$/),
    });
  });
});
