import { gzipSync } from "node:zlib";
import { type JobKind, type Runner, toOutcome } from "../../pipeline/jobs.js";
import { causeOf, connect, KEEP_SECONDS, keysOf, PREFIX, presenceChannel, queueName, refusalOf } from "./redis.js";

/** A shard goes to another worker once its own has been silent this long. Threads do the work, so none is too busy. */
const LOCK_MS = 6000;

/** A thread hands its output over as UTF-8, which JSON cannot hold. */
function bytesAsText(_: string, value: unknown): unknown {
  return value instanceof Uint8Array ? new TextDecoder("utf-8", { ignoreBOM: true }).decode(value) : value;
}

export interface QueueWorker {
  address: string;
  /** Rejects when the server refuses the worker, which can then do nothing more. */
  refused: Promise<never>;
  /** Finishes the shards in hand if it can, and leaves. */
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
  const { bullmq, redis, address, database } = await connect(url, true);
  let refuse: (error: Error) => void;
  const refused = new Promise<never>((_, reject) => {
    refuse = reject;
  });
  let lastMessage = "";
  let usable = true;

  function report(error: Error): void {
    if (!usable) return;
    const refusal = refusalOf(address, error);
    usable = !refusal;
    if (refusal) refuse(refusal);
    else if (error.message !== lastMessage) warn(`${address}: ${causeOf(error)}`);
    lastMessage = error.message;
  }

  async function work(kind: JobKind, jobId: string | undefined): Promise<void> {
    const [inputKey, resultKey] = keysOf(jobId);
    // A shard that is gone, before the work or after it, belongs to a run that has ended.
    const input = await redis.get(inputKey);
    if (input === null) return;
    const outcome = await toOutcome(runner.run(kind, JSON.parse(input)));
    if (!(await redis.exists(inputKey))) return;
    await redis.set(resultKey, gzipSync(JSON.stringify(outcome, bytesAsText), { level: 1 }), "EX", KEEP_SECONDS);
  }

  const worker = new bullmq.Worker(
    name,
    (job) =>
      work(job.name as JobKind, job.id).catch((error) => {
        report(error);
        // BullMQ keeps this message for good.
        throw new Error(error.name === "ReplyError" ? causeOf(error) : `a worker failed with ${error.name}`);
      }),
    {
      connection: redis,
      prefix: PREFIX,
      concurrency: threads,
      lockDuration: LOCK_MS,
      stalledInterval: LOCK_MS / 3,
      maxStalledCount: 5,
      autorun: false,
    },
  ).on("error", report);
  const presence = redis.duplicate().on("error", report);

  async function close(): Promise<void> {
    presence.disconnect();
    await worker.close(!usable || redis.status !== "ready");
    redis.disconnect();
  }

  try {
    const channel = presenceChannel({ queue: name, threads, database });
    await Promise.race([Promise.all([presence.subscribe(channel), worker.waitUntilReady()]), refused]);
  } catch (error) {
    usable = false;
    await close();
    throw refusalOf(address, error as Error) ?? error;
  }
  // Whatever ends the loop, a worker that takes no more shards must not stay.
  worker.run().catch((error) => refuse(refusalOf(address, error) ?? error));
  return { address, refused, close };
}
