import { availableParallelism, totalmem } from "node:os";
import { UsageError } from "../errors.js";

const MAX_THREADS = 256;

/** Each thread has its own model and shard, in well under this many bytes. */
const THREAD_MEMORY = 750e6;

/** A thread for each core, as far as the memory goes. */
export function defaultThreads(): number {
  const memory = Math.min(totalmem(), process.constrainedMemory() || Infinity);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(memory / THREAD_MEMORY), MAX_THREADS));
}

export function checkThreads(threads: number): number {
  if (Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS) return threads;
  throw new UsageError(`threads must be a whole number from 1 to ${MAX_THREADS}, not ${threads}`);
}
