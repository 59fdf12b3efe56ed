import { randomUUID } from "node:crypto";
import { gzipSync } from "node:zlib";
import { type JobKind, type Runner, toOutcome } from "../corpus/jobs.js";
import { connect, KEEP_SECONDS, PREFIX, presenceChannel, queueName, resultKey } from "./redis.js";

/** A shard goes to another worker once its own has been silent this long. Threads do the work, so none is too busy. */
const LOCK_MS = 6000;

/** A thread hands its output over as UTF-8, which JSON cannot hold. */
function bytesAsText(_: string, value: unknown): unknown {
  return value instanceof Uint8Array ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(value) : value;
}

export interface QueueWorker {
  address: string;
  /** Finishes the shards in hand, and leaves. */
  close(): Promise<void>;
}

/** Takes jobs from the queue, `threads` at a time, and gives them to `runner`. */
export async function startWorker(
  url: string,
  runner: Runner,
  threads: number,
  warn: (message: string) => void,
): Promise<QueueWorker> {
  const name = queueName(await runner.run("fingerprint", null));
  const { bullmq, redis, address } = await connect(url, true);
  const worker = new bullmq.Worker(
    name,
    async (job) => {
      const outcome = await toOutcome(runner.run(job.name as JobKind, job.data));
      // A fault of the input would be the same anywhere, but a thread that died is worth another attempt.
      if ("error" in outcome && outcome.error.name === "Error") throw new Error(outcome.error.message);
      await redis.set(
        resultKey(job.id),
        gzipSync(JSON.stringify(outcome, bytesAsText), { level: 1 }),
        "EX",
        KEEP_SECONDS,
      );
    },
    {
      connection: redis,
      prefix: PREFIX,
      concurrency: threads,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 3,
      maxStalledCount: 5,
    },
  );
  let lastMessage = "";
  worker.on("error", ({ message }) => {
    if (message !== lastMessage) warn(`${address}: ${message}`);
    lastMessage = message;
  });
  const presence = redis.duplicate().on("error", () => {});
  await presence.subscribe(presenceChannel(name, threads, randomUUID()));
  return {
    address,
    async close() {
      presence.disconnect();
      await worker.close(redis.status !== "ready");
      redis.disconnect();
    },
  };
}
