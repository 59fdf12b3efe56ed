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

interface Place {
  bytes: number;
  long?: boolean;
  /** Ends an upload. */
  refuse?(error: unknown): void;
}

const busy = (): HTTPException => new HTTPException(503, { message: "the queue is full; try again shortly" });
const isLarge = ({ bytes }: Place): boolean => bytes > SMALL_BYTES;

/**
 * Bounds what the server has accepted, in requests and in bytes. A request joins the queue only once its body has
 * come. Uploads have room of their own, in which the oldest gives way: a stalled one thus keeps nobody out.
 */
export class Gate {
  private readonly uploads = new Set<Place>();
  private readonly queue = new Set<Place>();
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
    const place: Place = { bytes: 0 };
    const hangUp = new AbortController();
    // A pipelined answer has no socket yet, and is not told if its connection closes first.
    const ends = new Set<EventEmitter>([outgoing]);
    if (!outgoing.socket) ends.add(incoming.socket.setMaxListeners(0));
    const release = (): void => {
      for (const end of ends) end.off("close", release);
      if (!outgoing.writableFinished) hangUp.abort();
      place.refuse?.(hangUp.signal.reason);
      this.queue.delete(place);
      if (this.pending === 0) this.events.emit("idle");
    };
    for (const end of ends) end.on("close", release);

    const body = await this.receive(incoming, place);
    hangUp.signal.throwIfAborted();
    this.checkRoom(place);
    this.queue.add(place);
    const declareLong = (): void => {
      const others = [...this.queue].filter((other) => other.long && other !== place);
      if (others.length >= (1 - SHORT_SHARE) * this.limits.maxQueue) throw busy();
      place.long = true;
    };
    return { signal: hangUp.signal, body, declareLong };
  }

  /** Admits no more, and waits for those admitted, or for `deadline`. */
  async close(deadline: AbortSignal): Promise<void> {
    this.closed = true;
    if (this.pending > 0) await once(this.events, "idle", { signal: deadline }).catch(() => {});
  }

  /** Bytes count as they come, since a chunked body does not state its length. */
  private receive(incoming: IncomingMessage, place: Place): Promise<Uint8Array> {
    return new Promise((resolve, reject) => {
      const chunks: Buffer[] = [];
      const take = (chunk: Buffer): void => {
        chunks.push(chunk);
        place.bytes += chunk.length;
        try {
          this.checkSize(place.bytes);
          while (isLarge(place) && this.isOverfull(this.uploads)) [...this.uploads].find(isLarge)?.refuse?.(busy());
        } catch (error) {
          place.refuse?.(error);
        }
      };
      // After a refusal the socket must stay, to carry it.
      const leave = (): Buffer[] => {
        incoming.off("data", take);
        this.uploads.delete(place);
        return chunks.splice(0);
      };
      place.refuse = (error) => {
        leave();
        reject(error);
      };
      const [oldest] = this.uploads;
      if (this.uploads.add(place).size > this.limits.maxQueue) oldest.refuse?.(busy());
      finished(incoming.on("data", take), (error) => (error ? place.refuse?.(error) : resolve(Buffer.concat(leave()))));
    });
  }

  private isOverfull(places: Iterable<Place>): boolean {
    const bytes = [...places].filter(isLarge).reduce((sum, place) => sum + place.bytes, 0);
    return bytes > QUEUED_BODIES * this.limits.maxBody * 1e6;
  }

  private checkRoom(place: Place): void {
    if (this.queue.size >= this.limits.maxQueue || (isLarge(place) && this.isOverfull([...this.queue, place])))
      throw busy();
  }

  private checkSize(bytes: number): void {
    const { maxBody } = this.limits;
    if (bytes <= maxBody * 1e6) return;
    throw new HTTPException(413, { message: `the body is larger than ${maxBody} MB; split it, or raise --max-body` });
  }
}
