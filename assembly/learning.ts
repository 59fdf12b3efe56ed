// What training needs beyond the network's own kernels. assembly/matrices.ts describes the matrices.

import { addTo, exponentiate, sumOf, total } from "./lanes";

/** Adam's rates of forgetting the mean gradient and its square, and what keeps its quotient finite. */
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.99;
const EPSILON: f32 = 1e-8;

export function transpose(to: usize, toStride: usize, from: usize, fromStride: usize, rows: i32, columns: i32): void {
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      store<f32>(to + column * toStride + row * 4, load<f32>(from + row * fromStride + column * 4));
    }
  }
}

/** Zeroes a share `rate` of the values, and scales the others up. The same seed chooses the same ones. */
export function dropOut(values: usize, stride: usize, rows: i32, width: usize, rate: f32, seed: i32): void {
  const threshold = i32x4.splat(<i32>(rate * 16777216));
  const factor = f32x4.splat(1 / (1 - rate));
  let counter = i32x4.add(i32x4.splat(seed), i32x4(0, 1, 2, 3));
  for (let row = 0; row < rows; row++, values += stride) {
    for (let v: usize = 0; v < width; v += 16) {
      // MurmurHash3's finaliser.
      let bits = i32x4.mul(v128.xor(counter, i32x4.shr_u(counter, 16)), i32x4.splat(0x85ebca6b));
      bits = i32x4.mul(v128.xor(bits, i32x4.shr_u(bits, 13)), i32x4.splat(0xc2b2ae35));
      const kept = i32x4.ge_s(i32x4.shr_u(bits, 8), threshold);
      v128.store(values + v, v128.and(f32x4.mul(v128.load(values + v), factor), kept));
      counter = i32x4.add(counter, i32x4.splat(4));
    }
  }
}

/** Writes the softmax of each row plus `offsets`. */
export function softmax(to: usize, from: usize, offsets: usize, rows: i32, width: usize): void {
  for (let row = 0; row < rows; row++, to += width, from += width) {
    for (let v: usize = 0; v < width; v += 16) {
      const sum = f32x4.add(v128.load(from + v), v128.load(offsets + v));
      v128.store(to + v, f32x4.mul(sum, f32x4.splat(<f32>Math.LOG2E)));
    }
    exponentiate(to, to, width);
    const scale = f32x4.splat(1 / sumOf(to, width));
    for (let v: usize = 0; v < width; v += 16) v128.store(to + v, f32x4.mul(v128.load(to + v), scale));
  }
}

/** Writes the inner product of each of `count` pairs of rows. */
export function pairProducts(
  to: usize,
  a: usize,
  b: usize,
  width: usize,
  aRows: usize,
  bRows: usize,
  count: i32,
): void {
  for (let pair: usize = 0; pair < <usize>count * 4; pair += 4) {
    const first = a + load<u32>(aRows + pair) * width;
    const second = b + load<u32>(bRows + pair) * width;
    let sum = f32x4.splat(0);
    for (let v: usize = 0; v < width; v += 16) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(first + v), v128.load(second + v)));
    }
    store<f32>(to + pair, total(sum));
  }
}

function blend(at: usize, memory: f32, value: v128): v128 {
  const mixed = f32x4.add(f32x4.mul(v128.load(at), f32x4.splat(memory)), f32x4.mul(value, f32x4.splat(1 - memory)));
  // Sums that only decay would become subnormal, and slow.
  v128.store(at, v128.and(mixed, f32x4.gt(f32x4.abs(mixed), f32x4.splat(1e-30))));
  return mixed;
}

/** Step number `step`, from 1, of AdamW (Loshchilov and Hutter, 2019). It clears the gradient. */
export function adam(
  values: usize,
  gradient: usize,
  means: usize,
  squares: usize,
  bytes: usize,
  rate: f32,
  decay: f32,
  step: i32,
): void {
  const unbiased = sqrt<f32>(1 - Mathf.pow(SQUARE_MEMORY, <f32>step)) / (1 - Mathf.pow(MEAN_MEMORY, <f32>step));
  for (let v: usize = 0; v < bytes; v += 16) {
    const slope = v128.load(gradient + v);
    const mean = blend(means + v, MEAN_MEMORY, slope);
    const size = f32x4.add(
      f32x4.sqrt(blend(squares + v, SQUARE_MEMORY, f32x4.mul(slope, slope))),
      f32x4.splat(EPSILON),
    );
    const shrunk = f32x4.mul(v128.load(values + v), f32x4.splat(1 - rate * decay));
    v128.store(values + v, f32x4.sub(shrunk, f32x4.mul(f32x4.div(mean, size), f32x4.splat(rate * unbiased))));
    v128.store(gradient + v, f32x4.splat(0));
  }
}

/** AdaGrad on some rows of a table, with one sum of mean squares a row. Row i of `gradient` is that of `rows[i]`. */
export function adagrad(
  table: usize,
  squares: usize,
  gradient: usize,
  rows: usize,
  count: i32,
  width: usize,
  rate: f32,
): void {
  for (let i = 0; i < count; i++, gradient += width) {
    const row = load<u32>(rows + i * 4);
    let sum = f32x4.splat(0);
    for (let v: usize = 0; v < width; v += 16) {
      sum = f32x4.add(sum, f32x4.mul(v128.load(gradient + v), v128.load(gradient + v)));
    }
    const square = load<f32>(squares + row * 4) + total(sum) / <f32>(width >> 2);
    store<f32>(squares + row * 4, square);
    const factor = f32x4.splat(-rate / sqrt<f32>(square));
    for (let v: usize = 0; v < width; v += 16)
      addTo(table + row * width + v, f32x4.mul(v128.load(gradient + v), factor));
  }
}
