import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../helpers.js";
import { polysem } from "./run.js";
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
  [["--port", "0", "--threads", "1", "--domain", "missing.domain"], 1, "missing.domain: no such file"],
])("serve %j does not start", async (args, status, cause) => {
  expect(await polysem(["serve", ...args])).toMatchObject({ status, stderr: expect.stringContaining(cause) });
});

test("--export leaves another site's files alone", async () => {
  const folder = folderWith({ "index.html": "mine" });
  expect((await polysem(["serve", "--export", folder])).stderr).toContain("index.html: is there already");
  expect(readdirSync(folder)).toEqual(["index.html"]);
});
