import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../helpers.js";
import { launch, polysem, sparseText, start } from "./run.js";

const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 2 });

/** A server on loopback that accepts connections and says nothing. */
async function listen() {
  const server = createServer((socket) => socket.on("error", () => {})).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: server.address().port };
}

async function startRedis() {
  const { server, port } = await listen();
  await once(server.close(), "close");
  const { child, output, done } = launch("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""], {
    cwd: folderWith(),
  });
  await until(() => output.stdout.includes("Ready to accept"));
  const url = `redis://127.0.0.1:${port}`;
  const client = new Redis(url, { retryStrategy: () => null }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  const stop = () => child.kill("SIGKILL") && done;
  return { url, client, stop };
}

async function startWorker(url, args = [], options = {}) {
  const worker = start(["worker", "--queue", url, "--threads", "1", ...args], options);
  await until(() => worker.output.stderr.includes("ready"));
  return worker;
}

test("a queue that does not answer is an error, without its password", async () => {
  const { server, port } = await listen();
  onTestFinished(() => void server.close());
  const { status, stderr } = await polysem(["tag", "--text", "bank", "--queue", `redis://:secret@127.0.0.1:${port}`]);
  expect([status, stderr]).toEqual([
    1,
    `polysem: cannot reach the queue at redis://127.0.0.1:${port}: no answer in 4 seconds\n`,
  ]);
  expect((await polysem(["tag", "--text", "bank", "--queue", "queue"])).status).toBe(2);
});

describe.skipIf(spawnSync("redis-server", ["--version"]).error && !process.env.CI)("with a real server", () => {
  const input = sparseText(4);

  test("two workers give the output of one thread, though one is killed in mid-shard", async () => {
    const { url, client } = await startRedis();
    const doomed = await startWorker(url);
    const run = start(["tag", "--queue", url], { input });
    const hasShard = async () => (await client.keys("polysem:*:lock")).length > 0;
    // A stopped worker cannot finish between the look and the kill.
    await until(async () => {
      if (!(await hasShard())) return false;
      doomed.child.kill("SIGSTOP");
      return (await hasShard()) || !doomed.child.kill("SIGCONT");
    });
    doomed.child.kill("SIGKILL");
    const workers = [await startWorker(url), await startWorker(url)];
    expect(await run.done).toMatchObject({
      status: 0,
      stdout: (await polysem(["tag", "--threads", "1"], { input })).stdout,
    });
    expect(await client.keys("polysem:result:*")).toEqual([]);
    for (const { child, done } of workers) expect(child.kill("SIGTERM") && (await done).status).toBe(0);
  });

  test("a worker with another model is refused", async () => {
    const { url } = await startRedis();
    const labelled = JSON.stringify({ text: "A plant.", labels: [{ start: 2, end: 7, sense: "plant%1:06:01::" }] });
    await startWorker(url, ["--labelled", "l.jsonl"], { cwd: folderWith({ "l.jsonl": labelled }) });
    const result = await polysem(["tag", "--text", "bank", "--queue", url]);
    expect(result).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("version or pack differs") });
  });

  test("a server that is lost, or gone, ends the run", async () => {
    const { url, client, stop } = await startRedis();
    const run = start(["tag", "--text", "bank", "--queue", url]);
    await until(async () => (await client.keys("polysem:*:wait")).length > 0);
    await stop();
    expect(await run.done).toMatchObject({ status: 1, stderr: expect.stringMatching(/^polysem: lost the queue.*\n$/) });
    expect(await polysem(["worker", "--queue", url])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cannot reach"),
    });
  });
});
