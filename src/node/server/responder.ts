import type { FileHandle } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { openScratch } from "../files/spool.js";

/** All the answers that are in memory take no more than this. */
const HELD_BYTES = 64e6;

/** So small an answer stays in memory whatever the others take. */
const SMALL_BYTES = 100e3;

/** A client that reads nothing of its answer for this long loses it, and its place in the queue. */
const STALLED_MS = 60_000;

/** A missing temporary folder is the server's failure, not the request's. */
function asFailure(cause: Error): never {
  throw new Error(cause.message, { cause });
}

/**
 * Sends each answer only when it is whole, so that a late failure still gets its status, and a slow reader holds no
 * thread. A megabyte of text makes fifty of JSON, so what does not fit in memory waits in a temporary file.
 */
export class Responder {
  private held = 0;

  constructor(private readonly mostHeld = HELD_BYTES) {}

  /** Throws only before anything has been sent. */
  async send(
    outgoing: ServerResponse,
    type: string,
    parts: AsyncIterable<Uint8Array>,
    signal: AbortSignal,
  ): Promise<void> {
    const head: Uint8Array[] = [];
    let rest: FileHandle | undefined;
    let [length, kept] = [0, 0];
    try {
      for await (const part of parts) {
        length += part.length;
        if (rest || (length > SMALL_BYTES && this.held + part.length > this.mostHeld)) {
          rest ??= await openScratch().catch(asFailure);
          await rest.writeFile(part);
        } else {
          head.push(part);
          kept += part.length;
          this.held += part.length;
        }
      }
      signal.throwIfAborted();
      outgoing.writeHead(200, { "Content-Type": type, "Content-Length": length });
      if (length <= SMALL_BYTES) return void outgoing.end(Buffer.concat(head));
      outgoing.setTimeout(STALLED_MS);
      async function* all(): AsyncGenerator<Uint8Array> {
        yield* head;
        if (rest) yield* rest.createReadStream({ start: 0, autoClose: false });
      }
      // The client has gone, or else sees that it got less than the stated length.
      await pipeline(Readable.from(all()), outgoing, { signal }).catch(() => outgoing.destroy());
    } finally {
      this.held -= kept;
      await rest?.close();
    }
  }
}
