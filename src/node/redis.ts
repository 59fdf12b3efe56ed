import { setTimeout } from "node:timers/promises";
import type { Redis } from "ioredis";
import manifest from "../../package.json" with { type: "json" };
import { InputError, UsageError } from "../errors.js";

const CONNECT_MS = 4000;

/** What is left by a run that was killed expires after this long. */
export const KEEP_SECONDS = 3600;

export const PREFIX = "polysem";

/** Each version and model has a queue of its own, so a worker never sees a shard that it would answer differently. */
export function queueName(fingerprint: string): string {
  return encodeURIComponent(`${manifest.version}_${fingerprint}`);
}

/** Results stand apart from their jobs, since BullMQ would keep a copy of each among its events. */
export function resultKey(jobId: string | undefined): string {
  return `${PREFIX}:result:${jobId}`;
}

/** A worker shows itself by listening on a channel named after it, which is gone as soon as the worker is. */
export function presenceChannel(queue: string, threads: number | "*", id: string): string {
  return `${PREFIX}:worker:${queue}:${threads}:${id}`;
}

export async function listWorkers(redis: Redis): Promise<{ queue: string; threads: number }[]> {
  const channels = (await redis.pubsub("CHANNELS", presenceChannel("*", "*", "*"))) as string[];
  return channels
    .map((channel) => channel.split(":"))
    .map(([, , queue, threads]) => ({ queue, threads: Number(threads) }));
}

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** The server's address, without any password. */
  address: string;
}

/** Fails within seconds if the server cannot be reached. A lost connection is made again only with `reconnect`. */
export async function connect(url: string, reconnect: boolean): Promise<Connection> {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  if (!parsed?.host || !/^rediss?:$/.test(parsed.protocol)) {
    throw new UsageError("--queue must be an address such as redis://127.0.0.1:6379");
  }
  const address = `${parsed.protocol}//${parsed.host}`;
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError("--queue needs two optional packages: npm install bullmq ioredis");
  });

  let connected = false;
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    disconnectTimeout: 100,
    retryStrategy: () => (connected && reconnect ? 1000 : null),
  });
  const failure = await Promise.race([
    new Promise<Error | undefined>((settle) => {
      redis.on("error", settle).once("ready", () => settle(undefined));
      redis.once("end", () => settle(new Error("it closed the connection")));
    }),
    setTimeout(CONNECT_MS, new Error(`no answer in ${CONNECT_MS / 1000} seconds`), { ref: false }),
  ]);
  if (failure) {
    redis.disconnect();
    const cause = failure.message || (failure as NodeJS.ErrnoException).code;
    throw new InputError(`cannot reach the queue at ${address}: ${cause}`);
  }
  connected = true;
  return { bullmq, redis, address };
}
