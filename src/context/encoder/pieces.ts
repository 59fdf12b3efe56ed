import { align, type Passage, type Tokeniser } from "./alignment.js";

export type { Passage };

/** A transformer, reduced to what any of them has. */
export interface Transformer extends Tokeniser {
  /** Differs between models. */
  readonly id: string;
  readonly dimensions: number;
  /** The most pieces that one sequence may have, without the special ones. */
  readonly length: number;
  /** Per sequence, the vectors of its pieces, one after another. */
  run(sequences: number[][]): Promise<Float32Array[]>;
}

/** Attention costs the square of the length, and a word's sense seldom rests on what is further off. */
const LONGEST = 128;
/** A batch holds about this many pieces; larger ones are no faster. */
const BATCH = 384;
/** A batch's longest sequence is at most this many times its shortest, since padding costs as much as text. */
const PADDING = 1.2;

/** A stretch of a passage's pieces that the model sees at once. It answers for those from `from` up to `to`. */
interface Window {
  passage: number;
  first: number;
  ids: number[];
  from: number;
  to: number;
}

/** Windows overlap, so that every piece has an eighth of a window on each side, as far as its passage goes. */
function windowsOf(passage: number, ids: number[], length: number): Window[] {
  const margin = length >> 3;
  const windows: Window[] = [];
  for (let from = 0, to = 0; from < ids.length; from = to) {
    const first = Math.max(0, Math.min(from - margin, ids.length - length));
    to = first + length < ids.length ? first + length - margin : ids.length;
    windows.push({ passage, first, ids: ids.slice(first, first + length), from, to });
  }
  return windows;
}

function batchesOf(windows: Window[]): Window[][] {
  const batches: Window[][] = [];
  for (const window of windows.toSorted((a, b) => a.ids.length - b.ids.length)) {
    const open = batches.at(-1);
    const { length } = window.ids;
    if (open && length * (open.length + 1) <= BATCH && length <= PADDING * open[0].ids.length + 1) open.push(window);
    else batches.push([window]);
  }
  return batches;
}

/** The length of the rows that `encode` gives. */
const ROW_LENGTH = 127;

function writeRows(sums: Float32Array, dimensions: number, rows: Int8Array): void {
  for (let at = 0; at < sums.length; at += dimensions) {
    let squares = 0;
    for (let i = at; i < at + dimensions; i++) squares += sums[i] * sums[i];
    const scale = ROW_LENGTH / Math.sqrt(squares || 1);
    for (let i = at; i < at + dimensions; i++) rows[i] = Math.round(sums[i] * scale);
  }
}

/**
 * For each passage in turn, the direction of the mean of all its pieces, then that of each span's. A quantised model
 * rounds by the whole batch, so only the same call is sure to give the same rows.
 */
export async function encode(
  model: Transformer,
  passages: Passage[],
  onProgress?: (done: number, total: number) => void,
): Promise<Int8Array> {
  const { dimensions } = model;
  const aligned = passages.map((passage) => align(model, passage));
  const starts = [0];
  for (const { spans } of passages) starts.push(starts[starts.length - 1] + (1 + spans.length) * dimensions);
  const rows = new Int8Array(starts[passages.length]);
  const open = new Map<number, Float32Array>();
  const windows = aligned.flatMap(({ ids }, passage) => windowsOf(passage, ids, Math.min(LONGEST, model.length)));
  let done = 0;
  for (const batch of batchesOf(windows)) {
    const outputs = await model.run(batch.map(({ ids }) => ids));
    batch.forEach(({ passage, first, from, to }, index) => {
      const { owners } = aligned[passage];
      const vectors = outputs[index];
      const sums = open.get(passage) ?? new Float32Array(starts[passage + 1] - starts[passage]);
      for (let piece = from; piece < to; piece++) {
        const source = (piece - first) * dimensions;
        for (let i = 0; i < dimensions; i++) sums[i] += vectors[source + i];
        for (const span of owners[piece]) {
          const own = (1 + span) * dimensions;
          for (let i = 0; i < dimensions; i++) sums[own + i] += vectors[source + i];
        }
      }
      // A passage's windows are equally long, so they come in order.
      if (to < owners.length) open.set(passage, sums);
      else {
        open.delete(passage);
        writeRows(sums, dimensions, rows.subarray(starts[passage]));
      }
    });
    done += batch.length;
    onProgress?.(done, windows.length);
  }
  return rows;
}
