import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../helpers.js";
import { parseLines, polysem, sparseText } from "./run.js";
import { serve } from "./serving.js";

test("serve keeps its port and its options, and at SIGTERM answers what it has begun", async () => {
  const { url, child, stop } = await serve(["--threads", "1", "--pos", "noun"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const { hostname, port } = new URL(url);
  expect(hostname).toBe("127.0.0.1");
  const second = await polysem(["serve", "--threads", "1", "--port", port]);
  expect(second).toMatchObject({ status: 1, stderr: `polysem: 127.0.0.1:${port}: address already in use\n` });

  const upload = request(`${url}/tag`, { method: "POST" });
  upload.write('{"text": "Tall ');
  await expect.poll(async () => (await (await fetch(`${url}/health`)).json()).pending).toBe(1);
  const stopped = stop();
  await expect.poll(async () => (await fetch(`${url}/health`)).status).toBe(503);
  const [response] = await once(upload.end('trees"}'), "response");
  expect(await json(response)).toMatchObject({ words: [{ lemma: "tree" }] });
  expect(await stopped).toBe(0);
});

test.each([
  [["--port", "70000"], 2, "port must be"],
  [["--allow-host", "*"], 2, "allow-host must be"],
  [["--port", "0", "--threads", "1", "--domain", "missing.domain"], 1, "missing.domain: no such file"],
])("serve %j does not start", async (args, status, cause) => {
  expect(await polysem(["serve", ...args])).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});

test("texts that span shards get the command's words, and a late bad label its status", async () => {
  const { url, stop } = await serve(["--threads", "1"]);
  onTestFinished(stop);
  const texts = [{ text: "" }, { text: sparseText(3) }, { text: " ".repeat(70_000) }, { text: "Tall trees" }];
  const tag = () => fetch(`${url}/tag`, { method: "POST", body: JSON.stringify({ texts }) });
  const input = texts.map((text) => JSON.stringify(text)).join("\n");
  const words = parseLines((await polysem(["tag", "--from", "jsonl", "--threads", "1"], { input })).stdout);
  const documents = ["1", "2", "3", "4"].map((id) => words.filter(({ document }) => document === id));
  expect(await (await tag()).json()).toEqual({ documents });
  texts[3].labels = [{ start: 0, end: 4, sense: "x" }];
  expect((await tag()).status).toBe(400);
});

test.each([
  ["--inventory", "test/fixtures/birds-v1.pack"],
  ["--domain", "test/fixtures/english-v1.domain"],
])("serve %s hands out no file of the model", async (...args) => {
  const { url, stop } = await serve(["--threads", "1", ...args]);
  onTestFinished(stop);
  for (const name of ["inventory.bin", "domain.bin"]) expect((await fetch(`${url}/${name}`)).status).toBe(404);
  expect(Object.keys(await (await fetch(`${url}/model.json`)).json())).toEqual(["remote", "options"]);
});

test("--export carries the options and the licences, and says which of the user's files it publishes", async () => {
  const folder = folderWith();
  const pack = "test/fixtures/birds-v1.pack";
  const options = ["--inventory", pack, "--preset", "paper", "--pos", "noun", "--no-block-moves"];
  expect((await polysem(["serve", "--export", folder, ...options])).stderr).toContain(`visitors can download ${pack}`);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  expect(JSON.parse(read("model.json")).options).toEqual({ preset: "paper", pos: ["noun"], blockMoves: false });
  expect(read("index.html")).toContain('href="polysem-notices.txt"');
  const holders = ["Copyright 2006 by Princeton", "GloVe", "Nara Institute", "ICOT", "Apache License"];
  for (const notice of [...holders, "## lindera-wasm-ipadic", "## comlink", "## hono", "## @assemblyscript/loader"]) {
    expect(read("polysem-notices.txt")).toContain(notice);
  }
});

test.each([
  [["--labelled", "a.jsonl"], "does not take --labelled: make a domain"],
  [["--labelled-key", "a.key"], "does not take --labelled-key"],
  [["--background", "a.txt"], "does not take --background"],
  [["--information-content", "a.dat"], "does not take --information-content"],
  [["--encoder"], "does not take --encoder"],
  [["--alpha", "0"], "alpha must be"],
])("--export refuses %j", async (args, cause) => {
  const folder = folderWith();
  const result = await polysem(["serve", "--export", folder, ...args]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(readdirSync(folder)).toEqual([]);
});

test("--export leaves another site's files alone", async () => {
  const folder = folderWith({ "index.html": "mine" });
  expect((await polysem(["serve", "--export", folder])).stderr).toContain("index.html: is there already");
  expect(readdirSync(folder)).toEqual(["index.html"]);
});

test.each([
  ["--inventory", "inventory.bin", "pack"],
  ["--domain", "domain.bin", "domain"],
])("--export does not replace the file of %s", async (flag, name, kind) => {
  const cwd = folderWith({ "public/inventory.bin": readFileSync("build/dist/english.pack"), "a.txt": "a river bank" });
  const path = join("public", name);
  if (kind === "domain") await polysem(["adapt", "a.txt", "-o", path], { cwd });
  const before = readFileSync(join(cwd, path));
  const { status, stderr } = await polysem(["serve", "--export", "public", flag, path], { cwd });
  expect([status, stderr]).toEqual([
    2,
    `polysem: ${path} is an input too, and would be lost: give --export another name\n`,
  ]);
  expect(readFileSync(join(cwd, path)).equals(before)).toBe(true);
  expect(readdirSync(join(cwd, "public"))).not.toContain("index.html");
});
