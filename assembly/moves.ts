import { assign, refresh, resetMarks, weigh } from "./kdens";
import { exponentiate, log2, sumOf } from "./lanes";
import { uniform } from "./random";
import { addAt, GROUP, groupAt, TOKEN, TYPE, Type, tokenAt, typeAt } from "./records";

/** The logarithm of a weight that must lose. */
const NEVER: f32 = -1e30;

let types: usize = 0;
let typesEnd: usize = 0;
let gamma: f32 = 1;
// Scratch: the tokens that move, and two vectors.
let members: usize = 0;
let score: usize = 0;
let weights: usize = 0;

export function useProblem(
  typesAt: usize,
  count: i32,
  exponent: f32,
  membersAt: usize,
  scoreAt: usize,
  weightsAt: usize,
): void {
  types = typesAt;
  typesEnd = typesAt + count * TYPE;
  gamma = exponent;
  members = membersAt;
  score = scoreAt;
  weights = weightsAt;
}

function firstToken(type: usize): usize {
  return groupAt(typeAt(type).groups).tokens;
}

/** Recomputes the densities, whose updates gather rounding errors. */
export function refreshAll(): void {
  for (let t = types; t < typesEnd; t += TYPE) {
    for (let at = firstToken(t); at < firstToken(t + TYPE); at += TOKEN) refresh(typeAt(t), at);
  }
  resetMarks();
}

/** Draws a candidate in proportion to a vector. */
function draw(type: Type, vector: usize, sum: f32): i32 {
  let left = <f32>uniform() * sum;
  let chosen = 0;
  for (let j = 0; j < type.candidates; j++) {
    const weight = load<f32>(vector + j * 4);
    // If rounding leaves something over, it goes to the last candidate that has a real chance.
    if (weight > sum * <f32>1e-9) chosen = j;
    left -= weight;
    if (left < 0) break;
  }
  return chosen;
}

/** Adds `share` times a vector to a token's marginals. */
function record(token: usize, vector: usize, width: usize, share: f32): void {
  const marginals = tokenAt(token).values + width;
  for (let v: usize = 0; v < width; v += 16) {
    v128.store(
      marginals + v,
      f32x4.add(v128.load(marginals + v), f32x4.mul(v128.load(vector + v), f32x4.splat(share))),
    );
  }
}

/** Adds log2 of Gamma(a + n) / Gamma(a) to the score: the chance that n draws in a row are the same. */
function scoreRun(prior: usize, n: i32, width: usize): void {
  for (let v: usize = 0; v < width; v += 16) {
    let sum = v128.load(score + v);
    for (let t = 0; t < n; t++) sum = f32x4.add(sum, log2(f32x4.add(v128.load(prior + v), f32x4.splat(<f32>t))));
    v128.store(score + v, sum);
  }
}

/** Lists the tokens that share a sense with one picked at random, and scores their evidence. 0 if one is fixed. */
function gather(from: usize, to: usize, width: usize): i32 {
  const z = tokenAt(from + <usize>(uniform() * <f64>((to - from) / TOKEN)) * TOKEN).z;
  for (let v: usize = 0; v < width; v += 16) v128.store(score + v, f32x4.splat(0));
  let count = 0;
  for (let at = from; at < to; at += TOKEN) {
    const token = tokenAt(at);
    if (token.z !== z) continue;
    if (token.fixed) return 0;
    store<usize>(members + count++ * 4, at);
    for (let v: usize = 0; v < width; v += 16) {
      v128.store(score + v, f32x4.add(v128.load(score + v), v128.load(token.values + v)));
    }
  }
  return count;
}

/** Moves the members to their own sense or to one that `used` does not count. Leaves its chances in `weights`. */
function moveMembers(type: Type, count: i32, used: usize): i32 {
  const present = tokenAt(load<usize>(members)).z;
  weigh(type, members, count, gamma, score);
  for (let j = 0; j < type.candidates; j++) {
    if (j !== present && load<f32>(used + j * 4) > 0) store<f32>(score + j * 4, NEVER);
  }
  exponentiate(weights, score, type.width);
  const z = draw(type, weights, sumOf(weights, type.width));
  if (z !== present) for (let member = 0; member < count; member++) assign(type, load<usize>(members + member * 4), z);
  return z;
}

function transfer(vector: usize, from: i32, to: i32): void {
  const amount = load<f32>(vector + from * 4);
  addAt(vector, from, -amount);
  addAt(vector, to, amount);
}

/**
 * The block move of each type, with pi integrated out. The block's m draws from pi carry Gamma(a + m) / Gamma(a),
 * and each carries its document's evidence. `share` of the marginals is recorded here.
 */
export function moveTypes(documents: bool, share: f32): void {
  for (let t = types; t < typesEnd; t += TYPE) {
    const type = typeAt(t);
    const width = type.width;
    const from = firstToken(t);
    const to = firstToken(t + TYPE);
    if (type.candidates < 2 || to - from <= TOKEN) continue;
    const groupsEnd = typeAt(t + TYPE).groups;
    const count = gather(from, to, width);
    let z = -1;
    if (count > 0) {
      const present = tokenAt(load<usize>(members)).z;
      scoreRun(type.concentration, <i32>load<f32>(type.tables + present * 4), width);
      for (let g = type.groups; documents && g < groupsEnd; g += GROUP) {
        const tables = v128.load32_splat(groupAt(g).tables + present * 4);
        for (let v: usize = 0; v < width; v += 16) {
          v128.store(
            score + v,
            f32x4.add(v128.load(score + v), f32x4.mul(tables, log2(v128.load(groupAt(g).evidence + v)))),
          );
        }
      }
      z = moveMembers(type, count, type.tables);
      transfer(type.tables, present, z);
      for (let g = type.groups; documents && g < groupsEnd; g += GROUP) transfer(groupAt(g).counts, present, z);
    }
    if (share === 0) continue;
    const scale = share / sumOf(weights, width);
    for (let at = from; at < to; at += TOKEN) {
      if (tokenAt(at).z === z) record(at, weights, width, scale);
      else addAt(tokenAt(at).values + width, tokenAt(at).z, share);
    }
  }
}

/**
 * Draws z for one token (equation 9), in proportion to its likelihood times `prior + counted * others`, and records
 * the conditional whose factor is `recorded + recordCounted * others` instead: averaging that beats counting draws.
 */
function moveToken(
  type: Type,
  at: usize,
  counts: usize,
  prior: usize,
  counted: f32,
  recorded: usize,
  recordCounted: f32,
  share: f32,
): void {
  const token = tokenAt(at);
  const width = type.width;
  for (let v: usize = 0; v < width; v += 16) v128.store(score + v, v128.load(token.values + v));
  store<usize>(members, at);
  weigh(type, members, 1, gamma, score);
  exponentiate(score, score, width);
  addAt(counts, token.z, -1);
  for (let v: usize = 0; v < width; v += 16) {
    const likelihood = v128.load(score + v);
    const others = v128.load(counts + v);
    v128.store(
      weights + v,
      f32x4.mul(likelihood, f32x4.add(v128.load(prior + v), f32x4.mul(others, f32x4.splat(counted)))),
    );
    v128.store(
      score + v,
      f32x4.mul(likelihood, f32x4.add(v128.load(recorded + v), f32x4.mul(others, f32x4.splat(recordCounted)))),
    );
  }
  if (share > 0) record(at, score, width, share / sumOf(score, width));
  const z = draw(type, weights, sumOf(weights, width));
  addAt(counts, z, 1);
  if (z !== token.z) assign(type, at, z);
}

/**
 * Draws every z given pi. With `beta` above 0, each document has its own distribution ~ Dirichlet(beta * pi), which is
 * integrated out, and `blocks` moves its tokens of one sense together first. `pooled` says that pi is a random
 * variable. `share` of the marginals is recorded here, or `loneShare` for a type's only token.
 */
export function moveTokens(beta: f32, pooled: bool, blocks: bool, share: f32, loneShare: f32): void {
  for (let t = types; t < typesEnd; t += TYPE) {
    const type = typeAt(t);
    const width = type.width;
    if (type.candidates < 2) continue;
    const ownShare = firstToken(t + TYPE) - firstToken(t) === TOKEN ? loneShare : share;
    for (let g = type.groups, end = typeAt(t + TYPE).groups; g < end; g += GROUP) {
      const group = groupAt(g);
      const to = groupAt(g + GROUP).tokens;
      exponentiate(group.prior, type.logPi, width);
      if (beta > 0) {
        const scale = f32x4.splat(beta / sumOf(group.prior, width));
        for (let v: usize = 0; v < width; v += 16) {
          v128.store(
            group.prior + v,
            f32x4.mul(f32x4.mul(v128.load(group.prior + v), scale), v128.load(group.evidence + v)),
          );
        }
        const count = blocks && to - group.tokens > TOKEN ? gather(group.tokens, to, width) : 0;
        if (count > 1) {
          const present = tokenAt(load<usize>(members)).z;
          scoreRun(group.prior, count, width);
          transfer(group.counts, present, moveMembers(type, count, group.counts));
        }
      }
      const recorded = pooled && beta === 0 ? type.concentration : group.prior;
      for (let at = group.tokens; at < to; at += TOKEN) {
        if (!tokenAt(at).fixed)
          moveToken(type, at, group.counts, group.prior, beta > 0 ? 1 : 0, recorded, pooled ? 1 : 0, ownShare);
      }
    }
  }
}
