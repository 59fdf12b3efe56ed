import { EventEmitter, once } from "node:events";
import type { IncomingMessage } from "node:http";
import { finished } from "node:stream";
import type { HttpBindings } from "@hono/node-server";
import { HTTPException } from "hono/http-exception";

export interface Limits {
  /** Of one body, in megabytes. */
  maxBody: number;
  /** Requests that may be waiting or under way. */
  maxQueue: number;
}

/** The queue holds only as many bytes as this many largest bodies, and so do the uploads that are under way. */
const QUEUED_BODIES = 4;

/** A body of up to this size is not counted in bytes, so that large ones cannot keep it out. */
const SMALL_BYTES = 20_000;

/** Of the queue's places, this share is kept for short requests. */
const SHORT_SHARE = 0.1;

/** A request's place, which it keeps until its answer is sent or its client has gone. */
export interface Ticket {
  /** Aborts if the client hangs up. */
  signal: AbortSignal;
  body: Uint8Array;
  /** Says that the request will take long, which is refused if too many others do. */
  declareLong(): void;
}

/** What one request holds of the server's room. */
interface Admission {
  bytes: number;
  long?: boolean;
  /** Ends an upload. */
  refuse?(error: unknown): void;
}

const busy = (): HTTPException => new HTTPException(503, { message: "the queue is full; try again shortly" });
const isLarge = ({ bytes }: Admission): boolean => bytes > SMALL_BYTES;

/**
 * Bounds what the server has accepted, in requests and in bytes. A request joins the queue only once its body has
 * come. Uploads have room of their own, in which the oldest gives way: a stalled one thus keeps nobody out.
 */
export class Gate {
  private readonly uploads = new Set<Admission>();
  private readonly queue = new Set<Admission>();
  private closed = false;
  private readonly events = new EventEmitter();

  constructor(private readonly limits: Limits) {}

  get pending(): number {
    return this.uploads.size + this.queue.size;
  }

  checkOpen(): void {
    if (this.closed) throw new HTTPException(503, { message: "the server is stopping" });
  }

  async admit({ incoming, outgoing }: HttpBindings): Promise<Ticket> {
    this.checkOpen();
    const stated = Number(incoming.headers["content-length"] ?? 0);
    this.checkSize(stated);
    this.checkRoom({ bytes: stated });
    const admission: Admission = { bytes: 0 };
    const hangUp = new AbortController();
    // A pipelined answer has no socket yet, and is not told if its connection closes first.
    const ends = new Set<EventEmitter>([outgoing]);
    if (!outgoing.socket) ends.add(incoming.socket.setMaxListeners(0));
    const release = (): void => {
      for (const end of ends) end.off("close", release);
      if (!outgoing.writableFinished) hangUp.abort();
      admission.refuse?.(hangUp.signal.reason);
      this.queue.delete(admission);
      if (this.pending === 0) this.events.emit("idle");
    };
    for (const end of ends) end.on("close", release);

    const body = await this.receive(incoming, admission);
    hangUp.signal.throwIfAborted();
    this.checkRoom(admission);
    this.queue.add(admission);
    const declareLong = (): void => {
      const others = [...this.queue].filter((other) => other.long && other !== admission);
      if (others.length >= (1 - SHORT_SHARE) * this.limits.maxQueue) throw busy();
      admission.long = true;
    };
    return { signal: hangUp.signal, body, declareLong };
  }

  /** Admits no more, and waits for those admitted, or for `deadline`. */
  async close(deadline: AbortSignal): Promise<void> {
    this.closed = true;
    if (this.pending > 0) await once(this.events, "idle", { signal: deadline }).catch(() => {});
  }

  /** Bytes count as they come, since a chunked body does not state its length. */
  private receive(incoming: IncomingMessage, admission: Admission): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      const take = (chunk: Buffer): void => {
        chunks.push(chunk);
        admission.bytes += chunk.length;
        try {
          this.checkSize(admission.bytes);
          while (isLarge(admission) && this.isOverfull(this.uploads)) [...this.uploads].find(isLarge)?.refuse?.(busy());
        } catch (error) {
          admission.refuse?.(error);
        }
      };
      // After a refusal the socket must stay, to carry it.
      const leave = (): Buffer[] => {
        incoming.off("data", take);
        this.uploads.delete(admission);
        return chunks.splice(0);
      };
      admission.refuse = (error) => {
        leave();
        reject(error);
      };
      const [oldest] = this.uploads;
      if (this.uploads.add(admission).size > this.limits.maxQueue) oldest.refuse?.(busy());
      finished(incoming.on("data", take), (error) =>
        error ? admission.refuse?.(error) : resolve(Buffer.concat(leave())),
      );
    });
  }

  private isOverfull(admissions: Iterable<Admission>): boolean {
    const bytes = [...admissions].filter(isLarge).reduce((sum, admission) => sum + admission.bytes, 0);
    return bytes > QUEUED_BODIES * this.limits.maxBody * 1e6;
  }

  private checkRoom(admission: Admission): void {
    if (this.queue.size >= this.limits.maxQueue || (isLarge(admission) && this.isOverfull([...this.queue, admission])))
      throw busy();
  }

  private checkSize(bytes: number): void {
    const { maxBody } = this.limits;
    if (bytes <= maxBody * 1e6) return;
    throw new HTTPException(413, { message: `the body is larger than ${maxBody} MB; split it, or raise --max-body` });
  }
}
