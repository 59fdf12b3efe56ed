import { senseKernel } from "./host";
import { biasedExponent, exp2, log2, mantissa } from "./lanes";
import { EDGE, Edge, edgeAt, TOKEN, Token, Type, tokenAt } from "./records";
import { dot } from "./vectors";

/** What one neighbour's density would be under each candidate: `rest + scale * vector`. */
@unmanaged
class Term {
  rest: f64;
  vector: usize;
  scale: f32;
}
const TERM: usize = 16;
const SMALLEST_KERNEL: f32 = 1e-20;

// Scratch, sized by the host for the largest move.
let terms: usize = 0;
let sums: usize = 0;
let ownTerms: usize = 0;
/** Marks from here on belong to the current move. */
let firstMark: u32 = 1;

/** Rows of the sense kernel are made when first needed, from here to the end of memory. */
let free: usize = 0;
/** If not 0, the sense kernel is exp2(sharpness * dot - offset) of these rows. */
let senseRows: usize = 0;
let stride: i32 = 0;
let sharpness: f32 = 0;
let offset: f32 = 0;

export function useScratch(termsAt: usize, sumsAt: usize, ownTermsAt: usize, freeAt: usize): void {
  terms = termsAt;
  sums = sumsAt;
  ownTerms = ownTermsAt;
  free = freeAt;
}

export function useSenseRows(rows: usize, rowStride: i32, rowSharpness: f32, rowOffset: f32): void {
  senseRows = rows;
  stride = rowStride;
  sharpness = rowSharpness;
  offset = rowOffset;
}

function makeRow(type: Type, token: Token, neighbour: Token): usize {
  const row = free;
  free += type.width;
  if (free > (<usize>memory.size()) << 16 && memory.grow(32 + (type.width >> 16)) < 0) unreachable();
  const other = load<i32>(neighbour.senses + neighbour.z * 4);
  v128.store(free - 16, f32x4.splat(senseRows ? 0 : 1));
  for (let j = 0; j < type.candidates; j++) {
    const sense = load<i32>(token.senses + j * 4);
    const value = senseRows
      ? <f32>dot(senseRows + sense * stride, senseRows + other * stride, stride) * sharpness - offset
      : max(senseKernel(min(sense, other), max(sense, other)), SMALLEST_KERNEL);
    store<f32>(row + j * 4, value);
  }
  if (senseRows) for (let at = row; at < free; at += 16) v128.store(at, exp2(v128.load(at)));
  return row;
}

/** The sense kernel (equation 7) between the neighbour's present sense and each candidate of the token. */
function rowOf(type: Type, token: Token, edge: Edge): usize {
  const at = edge.rows + edge.neighbour.z * 4;
  let row = load<usize>(at);
  if (!row) {
    row = makeRow(type, token, edge.neighbour);
    store<usize>(at, row);
  }
  return row;
}

/** Computes a token's density afresh, and clears its mark. */
export function refresh(type: Type, at: usize): void {
  const token = tokenAt(at);
  let density: f64 = 0;
  for (let e = token.edges, end = tokenAt(at + TOKEN).edges; e < end; e += EDGE) {
    density += edgeAt(e).own * load<f32>(rowOf(type, token, edgeAt(e)) + token.z * 4);
  }
  token.density = density;
  token.mark = 0;
}

export function resetMarks(): void {
  firstMark = 1;
}

/**
 * Adds to `score`, for each candidate, `gamma` times log2 of the Kdens factors that change if `count` tokens move to it
 * together: their own densities and their neighbours' (equation 9, with the token's own factor).
 * `members` lists the tokens, which have one type and one present sense.
 */
export function weigh(type: Type, members: usize, count: i32, gamma: f32, score: usize): void {
  const width = type.width;
  const present = tokenAt(load<usize>(members)).z * 4;
  const exponent = f32x4.splat(gamma);
  const marks = firstMark;
  const first = terms;
  let last = first;
  let nextSum = sums;
  for (let member = 0; member < count; member++) {
    const at = load<usize>(members + member * 4);
    const token = tokenAt(at);
    const end = tokenAt(at + TOKEN).edges;
    if (token.edges === end) continue;
    let own = ownTerms;
    for (let e = token.edges; e < end; e += EDGE, own += 8) {
      const edge = edgeAt(e);
      const neighbour = edge.neighbour;
      const row = rowOf(type, token, edge);
      store<usize>(own, row);
      store<f32>(own, edge.own, 4);
      const part = <f64>(edge.theirs * load<f32>(row + present));
      if (neighbour.mark < marks) {
        const term = changetype<Term>(last);
        neighbour.mark = marks + <u32>((last - first) / TERM);
        term.rest = neighbour.density - part;
        term.vector = row;
        term.scale = edge.theirs;
        last += TERM;
      } else {
        // A neighbour of several members has one density, to which they all add.
        const term = changetype<Term>(first + (neighbour.mark - marks) * TERM);
        let sum = term.vector;
        if (sum < sums || sum >= nextSum) {
          sum = nextSum;
          nextSum += width;
        }
        for (let v: usize = 0; v < width; v += 16) {
          const before = f32x4.mul(v128.load(term.vector + v), f32x4.splat(term.scale));
          v128.store(sum + v, f32x4.add(before, f32x4.mul(v128.load(row + v), f32x4.splat(edge.theirs))));
        }
        term.rest -= part;
        term.vector = sum;
        term.scale = 1;
      }
    }
    for (let v: usize = 0; v < width; v += 16) {
      let density = f32x4.splat(0);
      for (let t = ownTerms; t < own; t += 8) {
        density = f32x4.add(density, f32x4.mul(v128.load(load<usize>(t) + v), v128.load32_splat(t, 4)));
      }
      v128.store(score + v, f32x4.add(v128.load(score + v), f32x4.mul(exponent, log2(density))));
    }
  }
  firstMark = marks + <u32>((last - first) / TERM);

  // A product of any length stays in range as a mantissa and an integer exponent.
  let reference = i32x4.splat(0);
  for (let v: usize = 0; v < width; v += 16) {
    let product = f32x4.splat(1);
    let exponents = i32x4.splat(0);
    for (let t = first; t < last; t += TERM) {
      const term = changetype<Term>(t);
      const rest = f32x4.pmax(f32x4.splat(<f32>term.rest), f32x4.splat(0));
      product = f32x4.mul(product, f32x4.add(rest, f32x4.mul(v128.load(term.vector + v), f32x4.splat(term.scale))));
      exponents = i32x4.add(exponents, biasedExponent(product));
      product = mantissa(product);
    }
    if (v === 0) reference = i32x4.shuffle(exponents, exponents, 0, 0, 0, 0);
    const logarithm = f32x4.add(f32x4.convert_i32x4_s(i32x4.sub(exponents, reference)), log2(product));
    v128.store(score + v, f32x4.add(v128.load(score + v), f32x4.mul(exponent, logarithm)));
  }
}

/** Gives a token another candidate, and keeps the densities up to date. */
export function assign(type: Type, at: usize, z: i32): void {
  const token = tokenAt(at);
  let density: f64 = 0;
  for (let e = token.edges, end = tokenAt(at + TOKEN).edges; e < end; e += EDGE) {
    const edge = edgeAt(e);
    const row = rowOf(type, token, edge);
    const value = load<f32>(row + z * 4);
    density += edge.own * value;
    edge.neighbour.density += <f64>(edge.theirs * value) - <f64>(edge.theirs * load<f32>(row + token.z * 4));
  }
  token.density = density;
  token.z = z;
}
