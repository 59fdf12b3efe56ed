let state: u64 = 0;
/** What the seed made of the state, and, where draws are keyed, what the sweep made of that. Otherwise 0. */
let seeded: u64 = 0;
let ofSweep: u64 = 0;

/** Each pair of numbers starts its own stream. */
export function seed(high: u32, low: u32): void {
  state = ((<u64>high) << 32) | low;
  state = next();
  seeded = state;
  ofSweep = 0;
}

/** From now on a move's draws depend only on the seed, this sweep and the move's key, not on the moves before it. */
export function keySweep(sweep: u32): void {
  state = seeded ^ sweep;
  ofSweep = next() | 1;
}

/** Starts the stream of one of a token's moves, if draws are keyed. */
export function startMove(key: u32, move: u32): void {
  if (ofSweep) state = ofSweep ^ (((<u64>key) << 32) | (move << 8));
}

/** SplitMix64 (Steele, Lea and Flood). The constants are built from halves, which every tool reads exactly. */
function next(): u64 {
  state += ((<u64>0x9e3779b9) << 32) | 0x7f4a7c15;
  let x = state;
  x = (x ^ (x >> 30)) * (((<u64>0xbf58476d) << 32) | 0x1ce4e5b9);
  x = (x ^ (x >> 27)) * (((<u64>0x94d049bb) << 32) | 0x133111eb);
  return x ^ (x >> 31);
}

/** Strictly between 0 and 1: the middle of one of 2^52 equal steps. */
export function uniform(): f64 {
  return (<f64>(<i64>(next() >> 12)) + 0.5) / <f64>((<u64>1) << 52);
}

export function fillUniform(at: usize, count: i32): void {
  for (let i = 0; i < count; i++) store<f64>(at + i * 8, uniform());
}
