import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { fromOutcome, type JobInput, type JobKind, type JobResult, type Runner } from "../corpus/jobs.js";
import { InputError } from "../errors.js";
import { connect, KEEP_SECONDS, listWorkers, PREFIX, queueName, resultKey } from "./redis.js";

const CHECK_MS = 500;

/** Workers that are started along with the run get this long to appear. */
const PATIENCE_MS = 5000;

/** A server that says nothing for this long is lost. */
const SILENCE_MS = 30_000;

/** Runs jobs on the `polysem worker`s that have this version and this engine fingerprint. */
export async function openQueue(url: string, fingerprint: string, warn: (message: string) => void): Promise<Runner> {
  const { bullmq, redis, address } = await connect(url, false);
  const name = queueName(fingerprint);
  const queue = new bullmq.Queue(name, { connection: redis, prefix: PREFIX });
  // From the start of the stream, so that no job can end before its events are heard.
  const events = new bullmq.QueueEvents(name, { connection: redis, prefix: PREFIX, lastEventId: "0-0" });
  const waiting = new Map<string, (error: Error) => void>();
  let failure: Error | undefined;
  let closed = false;
  let threads = 0;

  function fail(error: Error): void {
    failure ??= error;
    for (const reject of waiting.values()) reject(failure);
  }
  const lost = (error?: Error): void =>
    fail(new InputError(`lost the queue at ${address}${error ? `: ${error.message}` : ""}`));
  redis.on("end", lost);
  queue.on("error", lost);
  events.on("error", lost);

  // BullMQ's waitUntilFinished would do this, but a connection that is lost under it rejects a promise that nobody holds.
  const endings = new Map<string, (reason?: string) => void>();
  events.on("completed", ({ jobId }) => endings.get(jobId)?.());
  events.on("failed", ({ jobId, failedReason }) => endings.get(jobId)?.(failedReason));

  /** Follows the workers as they come and go. */
  async function watch(): Promise<void> {
    const started = Date.now();
    let served = false;
    let warned = false;
    for (; !closed; await setTimeout(CHECK_MS, undefined, { ref: false })) {
      const silence = globalThis.setTimeout(() => lost(new Error("it stopped answering")), SILENCE_MS).unref();
      const workers = await listWorkers(redis).finally(() => clearTimeout(silence));
      threads = workers.reduce((sum, worker) => sum + (worker.queue === name ? worker.threads : 0), 0);
      served ||= threads > 0;
      warned &&= threads === 0;
      if (threads > 0 || Date.now() - started < PATIENCE_MS) continue;
      if (workers.length > 0 && !served) {
        const advice =
          "start one with the same version, --inventory, --domain, --labelled, --background, --information-content and --encoder";
        const difference = `version or pack differs (${workers[0].queue}, not ${name})`;
        return fail(new InputError(`refused the workers at ${address}, whose ${difference}: ${advice}`));
      }
      if (!warned) warn(`waiting for a worker: start one with polysem worker --queue ${address}`);
      warned = true;
    }
  }
  watch().catch(lost);

  async function submit(kind: JobKind, input: unknown, jobId: string): Promise<Buffer> {
    const keep = { age: KEEP_SECONDS };
    const ended = new Promise<string | undefined>((resolve) => endings.set(jobId, resolve));
    await queue.add(kind, input, { jobId, attempts: 3, removeOnComplete: keep, removeOnFail: keep });
    const reason = await ended;
    endings.delete(jobId);
    if (reason !== undefined) throw new Error(reason);
    const result = await redis.getBuffer(resultKey(jobId));
    if (!result) throw new Error("the server dropped its result");
    await Promise.all([redis.del(resultKey(jobId)), queue.remove(jobId)]);
    return result;
  }

  return {
    get width() {
      return 2 * Math.max(2, threads);
    },
    async run<Kind extends JobKind>(kind: Kind, input: JobInput<Kind>) {
      if (kind === "fingerprint") return fingerprint as JobResult<Kind>;
      if (failure) throw failure;
      const jobId = randomUUID();
      const result = await new Promise<Buffer>((resolve, reject) => {
        waiting.set(jobId, reject);
        submit(kind, input, jobId).then(resolve, ({ message }) => {
          reject(failure ?? new InputError(`a shard failed on the queue at ${address}: ${message}`));
        });
      });
      waiting.delete(jobId);
      return fromOutcome<JobResult<Kind>>(JSON.parse(gunzipSync(result).toString()));
    },
    async close() {
      closed = true;
      const unwanted = [...waiting.keys()].flatMap((jobId) => [queue.remove(jobId), redis.del(resultKey(jobId))]);
      const tidy = Promise.allSettled([...unwanted, events.close()]);
      await Promise.race([tidy, setTimeout(2000, undefined, { ref: false })]);
      redis.disconnect();
    },
  };
}
