import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { InputError } from "../../core/errors.js";
import {
  fromOutcome,
  type JobInput,
  type JobKind,
  type JobResult,
  type Outcome,
  type Runner,
} from "../../pipeline/jobs.js";
import { onInterrupt } from "../files/output.js";
import { causeOf, connect, KEEP_SECONDS, keysOf, listWorkers, PREFIX, queueName, refusalOf } from "./redis.js";

const CHECK_MS = 500;

/** Workers that are started along with the run get this long to appear. */
const PATIENCE_MS = 5000;

/** A server that says nothing for this long is lost. */
const SILENCE_MS = 30_000;

/** A thread may die, and a shard may expire while its run is suspended. */
const ATTEMPTS = 3;

/** Runs jobs on the `polysem worker`s that have this version and this engine fingerprint. */
export async function openQueue(url: string, fingerprint: string, warn: (message: string) => void): Promise<Runner> {
  const { bullmq, redis, address, database } = await connect(url, false);
  const name = queueName(fingerprint);
  const queue = new bullmq.Queue(name, { connection: redis, prefix: PREFIX });
  // From the start of the stream, so that no job can end before its events are heard.
  const events = new bullmq.QueueEvents(name, { connection: redis, prefix: PREFIX, lastEventId: "0-0" });
  /** The jobs that are on the server, and how to give each up. */
  const waiting = new Map<string, (error: Error) => void>();
  let failure: Error | undefined;
  let closed = false;
  let threads = 0;

  function fail(error: Error): void {
    failure ??= error;
    for (const reject of waiting.values()) reject(failure);
  }
  function lost(error = new Error("it closed the connection")): void {
    fail(refusalOf(address, error) ?? new InputError(`lost the queue at ${address}: ${causeOf(error)}`));
  }
  redis.on("end", lost);
  queue.on("error", lost);
  events.on("error", lost);

  // BullMQ's waitUntilFinished would do this, but a connection that is lost under it rejects a promise that nobody holds.
  const endings = new Map<string, (reason?: string) => void>();
  events.on("completed", ({ jobId }) => endings.get(jobId)?.());
  events.on("failed", ({ jobId, failedReason }) => endings.get(jobId)?.(failedReason));

  const keysInUse = (): string[] => [...waiting.keys()].flatMap(keysOf);
  /** The command is written at once, so it need not be awaited by a process that is ending. If it is lost, the keys expire. */
  function withdraw(): Promise<unknown> {
    return Promise.allSettled(waiting.size > 0 ? [redis.del(keysInUse())] : []);
  }
  const stopWatching = await onInterrupt(() => void withdraw());

  /** Follows the workers as they come and go, and keeps this run's keys from expiring. */
  async function watch(): Promise<void> {
    const started = Date.now();
    let served = false;
    let warned = false;
    for (; !closed; await setTimeout(CHECK_MS, undefined, { ref: false })) {
      const silence = globalThis.setTimeout(() => lost(new Error("it stopped answering")), SILENCE_MS).unref();
      const renewals = keysInUse().map((key) => redis.expire(key, KEEP_SECONDS));
      const [present] = await Promise.all([listWorkers(redis), ...renewals]).finally(() => clearTimeout(silence));
      const workers = present.filter((worker) => worker.database === database);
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
      const elsewhere = present.find((worker) => worker.database !== database);
      const note = elsewhere ? ` (the one on database ${elsewhere.database} cannot serve this run)` : "";
      const login = redis.options.password ? ", adding the password" : "";
      if (!warned) warn(`waiting for a worker${note}: start one with polysem worker --queue ${address}${login}`);
      warned = true;
    }
  }
  watch().catch(lost);

  /** The job's outcome, or why it has none. */
  async function submit(kind: JobKind, input: string, jobId: string): Promise<Outcome<unknown> | string> {
    const [inputKey, resultKey] = keysOf(jobId);
    const ended = new Promise<string | undefined>((resolve) => endings.set(jobId, resolve));
    await redis.set(inputKey, input, "EX", KEEP_SECONDS);
    await queue.add(kind, null, { jobId, removeOnComplete: true, removeOnFail: true });
    const reason = await ended;
    endings.delete(jobId);
    const [result] = await Promise.all([redis.getBuffer(resultKey), redis.del(inputKey, resultKey)]);
    return result ? JSON.parse(gunzipSync(result).toString()) : (reason ?? "the server dropped it");
  }

  function attempt(kind: JobKind, input: string): Promise<Outcome<unknown> | string> {
    const jobId = randomUUID();
    return new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.set(jobId, reject);
      submit(kind, input, jobId).then((outcome) => {
        waiting.delete(jobId);
        resolve(outcome);
      }, lost);
    });
  }

  return {
    get width() {
      return 2 * Math.max(2, threads);
    },
    async run<Kind extends JobKind>(kind: Kind, input: JobInput<Kind>) {
      if (kind === "fingerprint") return fingerprint as JobResult<Kind>;
      const json = JSON.stringify(input);
      let reason = "";
      for (let tries = 0; tries < ATTEMPTS && !closed; tries++) {
        const outcome = await attempt(kind, json);
        if (typeof outcome === "string") reason = outcome;
        // A fault of the input would be the same anywhere, but a thread that died is worth another attempt.
        else if ("error" in outcome && outcome.error.name === "Error") reason = outcome.error.message;
        else return fromOutcome(outcome) as JobResult<Kind>;
      }
      throw new InputError(`a shard failed on the queue at ${address}: ${reason}`);
    },
    async close() {
      closed = true;
      const tidy = Promise.allSettled([
        withdraw(),
        ...[...waiting.keys()].map((id) => queue.remove(id)),
        events.close(),
      ]);
      await Promise.race([tidy, setTimeout(2000, undefined, { ref: false })]);
      stopWatching();
      redis.disconnect();
    },
  };
}
