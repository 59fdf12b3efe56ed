// Arithmetic on four f32s at once.

export function total(x: v128): f32 {
  const pairs = f32x4.add(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
}

/** The largest lane, in all lanes. */
export function largest(x: v128): v128 {
  const pairs = f32x4.pmax(x, f32x4.shuffle(x, x, 2, 3, 0, 1));
  return f32x4.pmax(pairs, f32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}

/** Of a positive number, the part from 1 to 2. */
export function mantissa(x: v128): v128 {
  return v128.or(v128.and(x, i32x4.splat(0x007fffff)), i32x4.splat(0x3f800000));
}

/** Of a positive number, the exponent plus 127, as integers. */
export function biasedExponent(x: v128): v128 {
  return i32x4.shr_u(x, 23);
}

function horner(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** Within 2e-6, by the series of artanh about the square root of 2. */
export function log2(x: v128): v128 {
  const m = mantissa(x);
  const root = f32x4.splat(<f32>Math.SQRT2);
  const s = f32x4.div(f32x4.sub(m, root), f32x4.add(m, root));
  const square = f32x4.mul(s, s);
  const c = <f32>(2 * Math.LOG2E);
  const series = horner(horner(f32x4.splat(c / 5), square, c / 3), square, c);
  const exponent = f32x4.sub(f32x4.convert_i32x4_s(biasedExponent(x)), f32x4.splat(126.5));
  return f32x4.add(exponent, f32x4.mul(s, series));
}

/** Within 4e-6 relatively, by Taylor's series. Arguments below -60 count as -60, so that no product is subnormal. */
export function exp2(argument: v128): v128 {
  const x = f32x4.pmax(argument, f32x4.splat(-60));
  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  const magic = f32x4.splat(12582912);
  const shifted = f32x4.add(x, magic);
  const y = f32x4.mul(f32x4.sub(x, f32x4.sub(shifted, magic)), f32x4.splat(<f32>Math.LN2));
  let series = horner(f32x4.splat(1.0 / 120), y, 1.0 / 24);
  series = horner(horner(series, y, 1.0 / 6), y, 0.5);
  series = horner(horner(series, y, 1), y, 1);
  return i32x4.add(series, i32x4.shl(shifted, 23));
}

/** Turns `width` bytes of base 2 logarithms into numbers whose largest is 1. */
export function exponentiate(to: usize, from: usize, width: usize): void {
  let top = v128.load(from);
  for (let v: usize = 16; v < width; v += 16) top = f32x4.pmax(top, v128.load(from + v));
  top = largest(top);
  for (let v: usize = 0; v < width; v += 16) v128.store(to + v, exp2(f32x4.sub(v128.load(from + v), top)));
}

export function sumOf(at: usize, width: usize): f32 {
  let sum = v128.load(at);
  for (let v: usize = 16; v < width; v += 16) sum = f32x4.add(sum, v128.load(at + v));
  return total(sum);
}
