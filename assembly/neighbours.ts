import { dot } from "./vectors";

/** Puts `other` into a token's list of k (similarity, token) pairs, best first, unless it is there or too far. */
function offer(list: usize, k: i32, other: i32, similarity: i32): void {
  for (let i = 0; i < k; i++) if (load<i32>(list + i * 8, 4) === other) return;
  let at = list + (k - 1) * 8;
  for (; at > list && load<i32>(at - 8) < similarity; at -= 8) store<i64>(at, load<i64>(at - 8));
  store<i32>(at, similarity);
  store<i32>(at, other, 4);
}

/** Compares all pairs of other types among `count` tokens, and keeps each token's k best in `lists`. */
export function compareAll(
  tokens: usize,
  count: i32,
  rows: usize,
  stride: i32,
  types: usize,
  lists: usize,
  k: i32,
): void {
  const worst = (k - 1) * 8;
  for (let i = 1; i < count; i++) {
    const a = load<i32>(tokens + i * 4);
    const type = load<i32>(types + a * 4);
    for (let j = 0; j < i; j++) {
      const b = load<i32>(tokens + j * 4);
      if (load<i32>(types + b * 4) === type) continue;
      const similarity = dot(rows + a * stride, rows + b * stride, stride);
      if (similarity > load<i32>(lists + a * k * 8 + worst)) offer(lists + a * k * 8, k, b, similarity);
      if (similarity > load<i32>(lists + b * k * 8 + worst)) offer(lists + b * k * 8, k, a, similarity);
    }
  }
}

/** Reorders tokens so that those nearer to token `a` than to `b` come first, and returns their number. */
export function split(tokens: usize, count: i32, rows: usize, stride: i32, a: i32, b: i32): i32 {
  let near = 0;
  for (let i = 0; i < count; i++) {
    const token = load<i32>(tokens + i * 4);
    const row = rows + token * stride;
    const lead = dot(row, rows + a * stride, stride) - dot(row, rows + b * stride, stride);
    if (lead > 0 || (lead === 0 && i & 1)) {
      store<i32>(tokens + i * 4, load<i32>(tokens + near * 4));
      store<i32>(tokens + near++ * 4, token);
    }
  }
  return near;
}
