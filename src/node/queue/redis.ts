import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import type { Redis } from "ioredis";
import manifest from "../../../package.json" with { type: "json" };
import { InputError } from "../../core/errors.js";
import { parseAddress } from "./redis-address.js";

const CONNECT_MS = 4000;

/** A shard and its result expire this long after their run was last heard of. */
export const KEEP_SECONDS = 60;

export const PREFIX = "polysem";

/** Each version and model has a queue of its own, so a worker never sees a shard that it would answer differently. */
export function queueName(fingerprint: string): string {
  return encodeURIComponent(`${manifest.version}_${fingerprint}`);
}

/**
 * BullMQ's own keys never expire, so they hold no more than a job's kind and id. Whatever may quote the corpus, error
 * messages included, stands under these two keys, and is only ever written together with its expiry.
 */
export function keysOf(jobId: string | undefined): [input: string, result: string] {
  return [`${PREFIX}:input:${jobId}`, `${PREFIX}:result:${jobId}`];
}

export interface Presence {
  queue: string;
  threads: number;
  /** Channels are shared by all of a server's databases, but queues are not. */
  database: number;
}

/** A worker shows itself by listening on a channel named after it, which is gone as soon as the worker is. */
export function presenceChannel({ queue, threads, database }: Presence): string {
  return `${PREFIX}:worker:${queue}:${threads}:${randomUUID()}:${database}`;
}

export async function listWorkers(redis: Redis): Promise<Presence[]> {
  const channels = (await redis.pubsub("CHANNELS", `${PREFIX}:worker:*`)) as string[];
  return channels
    .map((channel) => channel.split(":"))
    .map(([, , queue, threads, , database = 0]) => ({ queue, threads: Number(threads), database: Number(database) }));
}

/** Replies that say "not now". Any other error that the server itself gives would only come again. */
const PASSING = /^(LOADING|BUSY|OOM|MISCONF|TRYAGAIN|MASTERDOWN|UNBLOCKED|NOREPLICAS|ERR max number of clients)\b/;

const ADVICE: [RegExp, string][] = [
  [
    /^(CROSSSLOT|MOVED|ASK|CLUSTERDOWN)\b|cluster mode/,
    "it is in cluster mode, which polysem cannot use: give it a single server",
  ],
  [
    /^NOPERM\b|ACL failure|user executing the script/,
    `its user needs the permissions ~${PREFIX}:* &${PREFIX}:* +@all -@dangerous +info`,
  ],
  [/^(WRONGPASS|NOAUTH)\b/, "check the user and the password, in which a % before two hex digits is written %25"],
  [/^READONLY\b/, "it is a replica: give the address of its primary"],
];

/** An error's message, less the arguments that the server quotes of an unknown command: they may be the password. */
export function causeOf(error: Error): string {
  return error.message.replace(/,? with args beginning with.*/s, "") || `${(error as NodeJS.ErrnoException).code}`;
}

/** What to tell the user if `error` is the server's refusal, which no waiting will mend. */
export function refusalOf(address: string, error: Error): InputError | undefined {
  if (error.name !== "ReplyError" || PASSING.test(error.message)) return undefined;
  const cause = causeOf(error);
  const advice = ADVICE.find(([pattern]) => pattern.test(cause))?.[1];
  return new InputError(`cannot use the queue at ${address}: ${advice ? `${advice} (${cause})` : cause}`);
}

/** Does what a job will, so that a cluster, a replica or a user without permissions shows before any work. */
async function probe(redis: Redis): Promise<void> {
  // The two keys hash to different slots, which a cluster refuses even if one node holds them all.
  const keys = keysOf("probe");
  await redis.eval("return redis.call('EXISTS', unpack(KEYS))", keys.length, ...keys);
  await redis.set(keys[0], "", "EX", 1);
  await Promise.all([redis.get(keys[0]), redis.del(keys), redis.info("server")]);
}

export interface Connection {
  bullmq: typeof import("bullmq");
  redis: Redis;
  /** The server's address and database, without any password. */
  address: string;
  database: number;
}

/** Fails within seconds if the server cannot be reached or used. A lost connection is made again only with `reconnect`. */
export async function connect(typedUrl: string, reconnect: boolean): Promise<Connection> {
  const { url, credentials } = parseAddress(typedUrl);
  const [bullmq, { Redis }] = await Promise.all([import("bullmq"), import("ioredis")]).catch((error) => {
    if (error.code !== "ERR_MODULE_NOT_FOUND") throw error;
    throw new InputError("--queue needs two optional packages: npm install bullmq ioredis");
  });

  let connected = false;
  const redis = new Redis(url.href, {
    ...credentials,
    maxRetriesPerRequest: null,
    keepAlive: 10_000,
    disconnectTimeout: 100,
    retryStrategy: () => (connected && reconnect ? 1000 : null),
  });
  const database = redis.options.db || 0;
  const address = `${url.protocol}//${url.host}${database ? `/${database}` : ""}`;
  const failure = await Promise.race([
    new Promise<Error | undefined>((settle) => {
      redis.on("error", settle).once("ready", () => probe(redis).then(() => settle(undefined), settle));
      redis.once("end", () => settle(new Error("it closed the connection")));
    }),
    setTimeout(CONNECT_MS, new Error(`no answer in ${CONNECT_MS / 1000} seconds`), { ref: false }),
  ]);
  if (failure) {
    redis.disconnect();
    throw refusalOf(address, failure) ?? new InputError(`cannot reach the queue at ${address}: ${causeOf(failure)}`);
  }
  connected = true;
  return { bullmq, redis, address, database };
}
