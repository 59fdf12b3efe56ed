import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { afterEach, expect, test, vi } from "vitest";
import { createTagger } from "../../build/dist/browser.js";
import { parseLines, polysem } from "../cli/run.js";

const PACK = new URL("../../build/dist/english.pack", import.meta.url);

afterEach(() => vi.unstubAllGlobals());

test("the browser entry fetches the pack beside it, and answers as the command does", async () => {
  vi.stubGlobal("fetch", async (url) => (`${url}` === PACK.href ? new Response(readFileSync(PACK)) : Response.error()));
  const input = "We fished from the river bank.";
  expect(await (await createTagger()).tag(input)).toEqual(parseLines((await polysem(["tag"], { input })).stdout));
  await expect(createTagger({ inventory: "other.pack" })).rejects.toThrow("other.pack: HTTP status");
});

test("the package bundles for browsers without Node's modules", async () => {
  const stdin = { contents: 'export * from "polysem";', resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  const { metafile } = await build({
    stdin,
    bundle: true,
    format: "esm",
    write: false,
    metafile: true,
    logLevel: "silent",
  });
  expect(Object.values(metafile.outputs)[0].exports).toEqual(expect.arrayContaining(["createTagger", "sample"]));
});
