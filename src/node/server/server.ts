import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { checkNumber } from "../../checks.js";
import { taggerOn } from "../../library/tagger.js";
import { checkOptions } from "../../model/options.js";
import { fileError } from "../files.js";
import type { TaggerOptions } from "../index.js";
import { startPool } from "../pool.js";
import { defaultThreads } from "../threads.js";
import { createApi } from "./api.js";
import { Gate, type Limits } from "./gate.js";
import { demoSite } from "./site.js";

export interface ServerOptions extends TaggerOptions, Limits {
  host: string;
  port: number;
}

export interface Server {
  url: string;
  /** Refuses new requests, answers those under way, and ends the threads. */
  stop(): Promise<void>;
}

/** How long requests under way may hold up a stop. */
const STOP_MS = 30_000;

/** How long a request may take to arrive, during which it has a place in the queue. */
const UPLOAD_MS = 60_000;

/** Loads the model on worker threads, and then listens. */
export async function startServer(options: ServerOptions, warn: (message: string) => void): Promise<Server> {
  const { host, port, threads = defaultThreads() } = options;
  checkNumber("port", port, 0, 65535, true);
  checkNumber("max-body", options.maxBody, 0.001, 100);
  checkNumber("max-queue", options.maxQueue, 1, 1e6, true);
  checkOptions(options);
  const [pool, site] = await Promise.all([startPool(options, threads), demoSite(options)]);
  const tagger = taggerOn(pool, options);
  const gate = new Gate(options);
  const { fetch } = createApi(tagger, gate, site, warn);
  const server = createServer({ requestTimeout: UPLOAD_MS }, getRequestListener(fetch));
  try {
    await once(server.listen(port, host), "listening");
  } catch (error) {
    await tagger.close();
    throw fileError(`${host}:${port}`, error);
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async stop() {
      await gate.close(AbortSignal.timeout(STOP_MS));
      server.close().closeAllConnections();
      await tagger.close();
    },
  };
}
