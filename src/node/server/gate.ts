import { EventEmitter, once } from "node:events";
import type { HttpBindings } from "@hono/node-server";
import { HTTPException } from "hono/http-exception";

export interface Limits {
  /** Of one body, in megabytes. */
  maxBody: number;
  /** Requests that may be waiting or under way. */
  maxQueue: number;
}

/** A result takes a hundred times its text's memory, so the queue holds only as much as this many largest bodies. */
const QUEUED_BODIES = 4;

/** A request's place in the queue, which it keeps until its answer is sent or its client has gone. */
export interface Ticket {
  /** Aborts if the client hangs up. */
  signal: AbortSignal;
  readBody(): Promise<Uint8Array>;
}

const busy = (): HTTPException => new HTTPException(503, { message: "the queue is full; try again shortly" });

/** Bounds the work that the server has accepted, in requests and in bytes. */
export class Gate {
  pending = 0;
  private bytes = 0;
  private closed = false;
  private readonly events = new EventEmitter();

  constructor(private readonly limits: Limits) {}

  checkOpen(): void {
    if (this.closed) throw new HTTPException(503, { message: "the server is stopping" });
  }

  admit({ incoming, outgoing }: HttpBindings): Ticket {
    this.checkOpen();
    this.checkSize(Number(incoming.headers["content-length"] ?? 0));
    if (this.pending >= this.limits.maxQueue) throw busy();
    this.pending++;
    let size = 0;
    const hangUp = new AbortController();
    // A pipelined answer has no socket yet, and is not told if its connection closes first.
    const ends = new Set<EventEmitter>([outgoing]);
    if (!outgoing.socket) ends.add(incoming.socket.setMaxListeners(0));
    const release = (): void => {
      if (ends.size === 0) return;
      for (const end of ends) end.off("close", release);
      ends.clear();
      if (!outgoing.writableFinished) hangUp.abort();
      this.bytes -= size;
      if (--this.pending === 0) this.events.emit("idle");
    };
    for (const end of ends) end.on("close", release);

    // Bytes count as they come, since a chunked body does not state its length.
    const readBody = async (): Promise<Uint8Array> => {
      const chunks: Buffer[] = [];
      // After a refusal the socket must stay, to carry it.
      for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
        hangUp.signal.throwIfAborted();
        this.checkSize(size + chunk.length);
        if (this.bytes + chunk.length > QUEUED_BODIES * this.limits.maxBody * 1e6) throw busy();
        size += chunk.length;
        this.bytes += chunk.length;
        chunks.push(chunk);
      }
      return Buffer.concat(chunks);
    };
    return { signal: hangUp.signal, readBody };
  }

  /** Admits no more, and waits for those admitted, or for `deadline`. */
  async close(deadline: AbortSignal): Promise<void> {
    this.closed = true;
    if (this.pending > 0) await once(this.events, "idle", { signal: deadline }).catch(() => {});
  }

  private checkSize(bytes: number): void {
    const { maxBody } = this.limits;
    if (bytes <= maxBody * 1e6) return;
    throw new HTTPException(413, { message: `the body is larger than ${maxBody} MB; split it, or raise --max-body` });
  }
}
