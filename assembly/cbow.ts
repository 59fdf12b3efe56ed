// CBOW with negative sampling (Mikolov et al. 2013). Threads share the memory and update rows without locks, so
// the module has no static data that changes: a new instance would write it again.
//
// A row is a whole number of strips. A strip is five SIMD vectors, which with their five partners stay in registers
// while a loop visits every row of a step. The host reads the exported constants from `#wasm/cbow`.

import { CHECKED, inHeap } from "./checks";

/** In bytes. */
export const STRIP: usize = 80;
export const SENTENCE_END: u32 = 0xffffffff;
/** The logistic table has this many entries over (-LOGIT_RANGE, LOGIT_RANGE), then one for each side beyond. */
export const LOGISTIC_STEPS: f32 = 1024;
export const LOGIT_RANGE: f32 = 6;
/**
 * Negative samples come from a pool whose rows stay in the cache, and every REUSE-th draw renews a slot. Each slot
 * is itself a draw from the noise distribution, so the expected gradient is that of independent draws.
 */
export const POOL: u32 = 128;
const REUSE: u32 = 5;
/** What a step keeps for each target: a SIMD vector of sums, and a gradient. */
export const TARGET_BYTES: u32 = 20;

let state: u64 = 0;

export function heapBase(): usize {
  return __heap_base;
}

/** The high half of Knuth's MMIX generator. */
function random(): u32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return u32(state >> 32);
}

function below(limit: u32): u32 {
  return u32((u64(random()) * u64(limit)) >> 32);
}

function at(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

function put(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}

/** A row drawn by its cumulative share of 2^32. The search has no branch to mispredict. */
function drawNoise(cumulative: usize, rows: u32): u32 {
  const point = random();
  let first: u32 = 0;
  for (let span = rows; span > 1; ) {
    const half = span >> 1;
    first += half & (0 - u32(at(cumulative, first + half - 1) <= point));
    span -= half;
  }
  return first;
}

/** Writes the mean of the context rows to `hidden`, and adds its products with each target to four lanes of `sums`. */
function forward(context: usize, targets: usize, end: usize, bytes: usize, hidden: usize, sums: usize): void {
  const share = f32x4.splat(f32(4) / f32(targets - context));
  for (let strip: usize = 0; strip < bytes; strip += STRIP) {
    let row = load<usize>(context) + strip;
    let h0 = v128.load(row);
    let h1 = v128.load(row, 16);
    let h2 = v128.load(row, 32);
    let h3 = v128.load(row, 48);
    let h4 = v128.load(row, 64);
    for (let item = context + 4; item < targets; item += 4) {
      row = load<usize>(item) + strip;
      h0 = f32x4.add(h0, v128.load(row));
      h1 = f32x4.add(h1, v128.load(row, 16));
      h2 = f32x4.add(h2, v128.load(row, 32));
      h3 = f32x4.add(h3, v128.load(row, 48));
      h4 = f32x4.add(h4, v128.load(row, 64));
    }
    h0 = f32x4.mul(h0, share);
    h1 = f32x4.mul(h1, share);
    h2 = f32x4.mul(h2, share);
    h3 = f32x4.mul(h3, share);
    h4 = f32x4.mul(h4, share);
    row = hidden + strip;
    v128.store(row, h0);
    v128.store(row, h1, 16);
    v128.store(row, h2, 32);
    v128.store(row, h3, 48);
    v128.store(row, h4, 64);
    for (let item = targets, sum = sums; item < end; item += 4, sum += 16) {
      row = load<usize>(item) + strip;
      const a = f32x4.add(f32x4.mul(h0, v128.load(row)), f32x4.mul(h1, v128.load(row, 16)));
      const b = f32x4.add(f32x4.mul(h2, v128.load(row, 32)), f32x4.mul(h3, v128.load(row, 48)));
      const c = f32x4.add(f32x4.mul(h4, v128.load(row, 64)), v128.load(sum));
      v128.store(sum, f32x4.add(f32x4.add(a, b), c));
    }
  }
}

/** Moves each target along the context's mean by its gradient, and each context row by the targets' weighted sum. */
function backward(context: usize, targets: usize, end: usize, bytes: usize, hidden: usize, gradients: usize): void {
  for (let strip: usize = 0; strip < bytes; strip += STRIP) {
    let row: usize;
    let e0 = f32x4.splat(0);
    let e1 = e0;
    let e2 = e0;
    let e3 = e0;
    let e4 = e0;
    for (let item = targets, gradient = gradients; item < end; item += 4, gradient += 4) {
      row = load<usize>(item) + strip;
      const g = v128.load32_splat(gradient);
      e0 = f32x4.add(e0, f32x4.mul(g, v128.load(row)));
      e1 = f32x4.add(e1, f32x4.mul(g, v128.load(row, 16)));
      e2 = f32x4.add(e2, f32x4.mul(g, v128.load(row, 32)));
      e3 = f32x4.add(e3, f32x4.mul(g, v128.load(row, 48)));
      e4 = f32x4.add(e4, f32x4.mul(g, v128.load(row, 64)));
    }
    for (let item = context; item < targets; item += 4) {
      row = load<usize>(item) + strip;
      v128.store(row, f32x4.add(e0, v128.load(row)));
      v128.store(row, f32x4.add(e1, v128.load(row, 16)), 16);
      v128.store(row, f32x4.add(e2, v128.load(row, 32)), 32);
      v128.store(row, f32x4.add(e3, v128.load(row, 48)), 48);
      v128.store(row, f32x4.add(e4, v128.load(row, 64)), 64);
    }
    row = hidden + strip;
    const h0 = v128.load(row);
    const h1 = v128.load(row, 16);
    const h2 = v128.load(row, 32);
    const h3 = v128.load(row, 48);
    const h4 = v128.load(row, 64);
    for (let item = targets, gradient = gradients; item < end; item += 4, gradient += 4) {
      row = load<usize>(item) + strip;
      const g = v128.load32_splat(gradient);
      v128.store(row, f32x4.add(v128.load(row), f32x4.mul(g, h0)));
      v128.store(row, f32x4.add(v128.load(row, 16), f32x4.mul(g, h1)), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), f32x4.mul(g, h2)), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), f32x4.mul(g, h3)), 48);
      v128.store(row, f32x4.add(v128.load(row, 64), f32x4.mul(g, h4)), 64);
    }
  }
}

/**
 * One gradient step. Pointers to the context's input rows stand from `context` to `targets`, and to output rows from
 * there to `end`: the word itself, then its negative samples. `work` has room for a row and TARGET_BYTES a target.
 */
export function step(
  context: usize,
  targets: usize,
  end: usize,
  bytes: usize,
  logistic: usize,
  rate: f32,
  work: usize,
): void {
  if (CHECKED) {
    assert(bytes > 0 && bytes % STRIP === 0, "a row must be a whole number of strips");
    assert(context < targets && targets < end, "a step needs a context and a target");
    for (let item = context; item < end; item += 4)
      assert(inHeap(load<usize>(item), bytes), "a row must lie in the heap");
  }
  const sums = work + bytes;
  const gradients = sums + (end - targets) * 4;
  for (let sum = sums; sum < gradients; sum += 16) v128.store(sum, f32x4.splat(0));
  forward(context, targets, end, bytes, work, sums);

  const scale = LOGISTIC_STEPS / (2 * LOGIT_RANGE);
  let moved: u32 = 0;
  let label: f32 = 1;
  for (let item = targets, sum = sums; item < end; item += 4, sum += 16) {
    const dot = load<f32>(sum) + load<f32>(sum, 4) + (load<f32>(sum, 8) + load<f32>(sum, 12));
    // The vector forms of min and max are single instructions, and turn NaN into a bound.
    const place = f32x4.splat(dot * scale + (LOGISTIC_STEPS / 2 + 1));
    const bounded = f32x4.pmin(f32x4.splat(LOGISTIC_STEPS + 1), f32x4.pmax(f32x4.splat(0), place));
    const error = label - load<f32>(logistic + (i32x4.extract_lane(i32x4.trunc_sat_f32x4_s(bounded), 0) << 2));
    // A target that is already predicted beyond the table's range has no gradient, and is dropped from the list.
    put(targets, moved, load<u32>(item));
    store<f32>(gradients + (moved << 2), error * rate);
    moved += u32(error !== 0);
    label = 0;
  }
  if (moved > 0) backward(context, targets, targets + (moved << 2), bytes, work, gradients);
}

/** Replaces type numbers by rows in place, dropping rare words and a share of frequent ones. Returns the new length. */
function subsample(block: usize, length: u32, types: usize): u32 {
  let kept: u32 = 0;
  for (let index: u32 = 0; index < length; index++) {
    const type = at(block, index);
    if (type === SENTENCE_END) {
      put(block, kept++, SENTENCE_END);
    } else {
      put(block, kept, at(types, 2 * type));
      kept += u32(random() < at(types, 2 * type + 1));
    }
  }
  return kept;
}

/** WebAssembly has no prefetch, but these loads wait for memory together, where a step's would wait one by one. */
function touch(a: usize, b: usize, c: usize, bytes: usize): u32 {
  let bits: u32 = 0;
  for (let line: usize = 0; line < bytes; line += 64)
    bits |= load<u32>(a + line) | load<u32>(b + line) | load<u32>(c + line);
  return bits;
}

/** What all threads share. */
@unmanaged
class CbowRecord {
  inputs: usize;
  outputs: usize;
  rows: u32;
  rowBytes: usize;
  /** Per type: its row, and its chance of being kept as a share of 2^32. */
  types: usize;
  noise: usize;
  logistic: usize;
  window: u32;
  negative: u32;
}

// In 32-bit words, as in offsets.ts.
export const CbowField_inputs = offsetof<CbowRecord>("inputs") / 4;
export const CbowField_outputs = offsetof<CbowRecord>("outputs") / 4;
export const CbowField_rows = offsetof<CbowRecord>("rows") / 4;
export const CbowField_rowBytes = offsetof<CbowRecord>("rowBytes") / 4;
export const CbowField_types = offsetof<CbowRecord>("types") / 4;
export const CbowField_noise = offsetof<CbowRecord>("noise") / 4;
export const CbowField_logistic = offsetof<CbowRecord>("logistic") / 4;
export const CbowField_window = offsetof<CbowRecord>("window") / 4;
export const CbowField_negative = offsetof<CbowRecord>("negative") / 4;
export const CbowField_size = offsetof<CbowRecord>() / 4;

/**
 * Trains on a block of type numbers, which it overwrites, while the rate moves from `rate` to `lastRate`.
 * `scratch` has room for the pool and a step's pointers, and `work` is as for `step`.
 */
export function train(
  cbow: CbowRecord,
  block: usize,
  length: u32,
  scratch: usize,
  work: usize,
  rate: f32,
  lastRate: f32,
  seed: u32,
): void {
  // The finaliser of SplitMix64, so that consecutive seeds give unrelated streams.
  state = u64(seed) * 0x9e3779b97f4a7c15;
  state = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  state = (state ^ (state >> 27)) * 0x94d049bb133111eb;

  const bytes = cbow.rowBytes;
  const pool = scratch;
  const context = scratch + POOL * 4;
  for (let slot: u32 = 0; slot < POOL; slot++) put(pool, slot, drawNoise(cbow.noise, cbow.rows));
  let draws: u32 = 0;
  let oldest: u32 = 0;

  const kept = subsample(block, length, cbow.types);
  const slope = (lastRate - rate) / f32(kept);
  for (let start: u32 = 0, stop: u32 = 0; start < kept; start = ++stop) {
    while (stop < kept && at(block, stop) !== SENTENCE_END) stop++;
    if (stop - start < 2) continue;
    for (let centre = start; centre < stop; centre++) {
      const reach = 1 + below(cbow.window);
      const last = min(centre + reach, stop - 1);
      let end = context;
      for (let index = centre - min(reach, centre - start); index <= last; index++) {
        store<usize>(end, cbow.inputs + usize(at(block, index)) * bytes);
        end += u32(index !== centre) << 2;
      }
      const targets = end;
      const word = at(block, centre);
      if (CHECKED) assert(word < cbow.rows, "a word must have a row");
      store<usize>(end, cbow.outputs + usize(word) * bytes);
      end += 4;
      for (let sample: u32 = 0; sample < cbow.negative; sample++) {
        const noise = at(pool, below(POOL));
        store<usize>(end, cbow.outputs + usize(noise) * bytes);
        end += u32(noise !== word) << 2;
      }
      for (draws += cbow.negative; draws >= REUSE; draws -= REUSE) {
        put(pool, oldest++ % POOL, drawNoise(cbow.noise, cbow.rows));
      }
      const entering = cbow.inputs + usize(at(block, min(centre + cbow.window, stop - 1))) * bytes;
      const renewed = cbow.outputs + usize(at(pool, (oldest - 1) % POOL)) * bytes;
      store<u32>(work, touch(entering, renewed, load<usize>(targets), bytes));
      step(context, targets, end, bytes, cbow.logistic, rate + slope * f32(centre), work);
    }
  }
}
