import { CHECKED, isIndex } from "./checks";
import { addTo, biasedExponent, clear, log2, mantissa, plusProduct } from "./lanes";
import { EDGE, EdgeRecord, edgeAt, edgesEnd, firstRow, REPEATS, TypeRecord, tokenAt } from "./records";
import { largestKernel, updateRows } from "./sense-kernel";

/** What one density would be under each candidate: `rest + scale * vector`. */
@unmanaged
export class Term {
  rest: f64;
  vector: usize;
  scale: f32;
}
const TERM = offsetof<Term>();
/** In the debug build, a running density may stray from the true one by this share of the largest sense kernel. */
const DRIFT = 1e-6;

// Scratch, sized by the host for the largest move.
let terms: usize = 0;
let termsEnd: usize = 0;
let sums: usize = 0;
let sumsEnd: usize = 0;
/** Marks from here on belong to the current move. */
let firstMark: u32 = 1;

export function useScratch(termsAt: usize, termCount: i32, sumsAt: usize, sumBytes: usize): void {
  terms = termsAt;
  termsEnd = termsAt + termCount * TERM;
  sums = sumsAt;
  sumsEnd = sumsAt + sumBytes;
}

export function resetMarks(): void {
  firstMark = 1;
}

/** Computes a token's density afresh, and clears its mark. */
export function refresh(type: TypeRecord, at: usize): void {
  const token = tokenAt(at);
  const width = type.width;
  if (CHECKED) assert(isIndex(token.z, type.candidates), "a token's sense must be one of its candidates");
  updateRows(type, at);
  let density: f64 = token.floor;
  for (let e = token.edges, end = edgesEnd(at), row = firstRow(at, width); e < end; e += EDGE, row += width) {
    density += edgeAt(e).own * load<f32>(row + token.z * 4);
  }
  if (CHECKED && token.density !== 0) {
    assert(abs(token.density - density) <= DRIFT * largestKernel(), "the moves must keep each density up to date");
  }
  token.density = density;
  token.mark = 0;
}

/** What an edge adds to the neighbour's density, for the candidate at `offset` in the edge's row. */
function partOfTheirs(edge: EdgeRecord, row: usize, offset: usize): f64 {
  return <f64>(edge.theirs * load<f32>(row + offset));
}

/**
 * Writes the factors that `weigh` multiplies, for explanations. Each edge of a token gets two f64s for each candidate:
 * first the edge's parts of the token's own density, then the neighbour's densities. Returns the end of what it wrote.
 */
export function listFactors(type: TypeRecord, at: usize, to: usize): usize {
  const token = tokenAt(at);
  const count = type.candidates;
  for (let e = token.edges, end = edgesEnd(at), row = firstRow(at, type.width); e < end; e += EDGE, row += type.width) {
    const edge = edgeAt(e);
    const rest = max(0, edge.neighbour.density - partOfTheirs(edge, row, token.z * 4));
    for (let j = 0; j < count; j++) {
      store<f64>(to + j * 8, edge.own * load<f32>(row + j * 4));
      store<f64>(to + (count + j) * 8, rest + partOfTheirs(edge, row, j * 4));
    }
    to += 2 * count * 8;
  }
  return to;
}

/** A product of any length stays in range as a mantissa and an integer exponent, here counted from `reference`. */
function logarithmOf(product: v128, exponents: v128, reference: v128): v128 {
  return f32x4.add(f32x4.convert_i32x4_s(i32x4.sub(exponents, reference)), log2(product));
}

/** `weigh` for one token whose neighbours all differ, which needs no terms to be merged. */
function weighAlone(type: TypeRecord, at: usize, exponent: v128, score: usize): void {
  const token = tokenAt(at);
  const width = type.width;
  const end = edgesEnd(at);
  if (token.edges === end) return;
  updateRows(type, at);
  const present = token.z * 4;
  const rests = terms;
  for (let e = token.edges, row = firstRow(at, width), rest = rests; e < end; e += EDGE, row += width, rest += 4) {
    const edge = edgeAt(e);
    store<f32>(rest, <f32>(edge.neighbour.density - partOfTheirs(edge, row, present)));
  }
  const zero = f32x4.splat(0);
  let reference = zero;
  for (let v: usize = 0; v < width; v += 16) {
    let own = f32x4.splat(token.floor);
    let product = f32x4.splat(1);
    let exponents = zero;
    for (
      let e = token.edges, row = firstRow(at, width) + v, rest = rests;
      e < end;
      e += EDGE, row += width, rest += 4
    ) {
      own = plusProduct(own, row, f32x4.splat(edgeAt(e).own));
      const others = f32x4.pmax(v128.load32_splat(rest), zero);
      product = f32x4.mul(product, plusProduct(others, row, f32x4.splat(edgeAt(e).theirs)));
      exponents = i32x4.add(exponents, biasedExponent(product));
      product = mantissa(product);
    }
    if (v === 0) reference = i32x4.shuffle(exponents, exponents, 0, 0, 0, 0);
    addTo(score + v, f32x4.mul(exponent, logarithmOf(f32x4.mul(product, own), exponents, reference)));
  }
}

/** Lists a term for each member's own density and for each of their neighbours', and returns the list's end. */
function listTerms(type: TypeRecord, members: usize, count: i32): usize {
  const width = type.width;
  const present = tokenAt(load<usize>(members)).z * 4;
  const marks = firstMark;
  const first = terms;
  let last = first;
  let nextSum = sums;
  for (let member = 0; member < count; member++) {
    const at = load<usize>(members + member * 4);
    if (CHECKED) assert(tokenAt(at).z * 4 === present, "tokens that move together must share a sense");
    const end = edgesEnd(at);
    if (tokenAt(at).edges === end) continue;
    updateRows(type, at);
    const own = nextSum;
    nextSum += width;
    clear(own, width);
    last = addTerm(last, tokenAt(at).floor, own, 1);
    for (let e = tokenAt(at).edges, row = firstRow(at, width); e < end; e += EDGE, row += width) {
      const edge = edgeAt(e);
      const neighbour = edge.neighbour;
      for (let v: usize = 0; v < width; v += 16) addTo(own + v, f32x4.mul(v128.load(row + v), f32x4.splat(edge.own)));
      const part = partOfTheirs(edge, row, present);
      if (neighbour.mark < marks) {
        neighbour.mark = marks + <u32>((last - first) / TERM);
        last = addTerm(last, neighbour.density - part, row, edge.theirs);
        continue;
      }
      // A neighbour of several members has one density, to which they all add.
      const term = changetype<Term>(first + (neighbour.mark - marks) * TERM);
      let sum = term.vector;
      // Until now the term may point at the first member's row, which must stay as it is.
      if (sum < sums || sum >= sumsEnd) {
        sum = nextSum;
        nextSum += width;
      }
      for (let v: usize = 0; v < width; v += 16) {
        const before = f32x4.mul(v128.load(term.vector + v), f32x4.splat(term.scale));
        v128.store(sum + v, plusProduct(before, row + v, f32x4.splat(edge.theirs)));
      }
      addTerm(changetype<usize>(term), term.rest - part, sum, 1);
    }
  }
  if (CHECKED) assert(last <= termsEnd && nextSum <= sumsEnd, "a move's terms must fit in the scratch");
  firstMark = marks + <u32>((last - first) / TERM);
  return last;
}

function addTerm(at: usize, rest: f64, vector: usize, scale: f32): usize {
  const term = changetype<Term>(at);
  term.rest = rest;
  term.vector = vector;
  term.scale = scale;
  return at + TERM;
}

/**
 * Adds to `score`, for each candidate, `gamma` times log2 of the Kdens factors that change if `count` tokens move to it
 * together: their own densities and their neighbours' (equation 9, with the token's own factor).
 * `members` lists the tokens, which have one type and one present sense, and are not each other's neighbours.
 */
export function weigh(type: TypeRecord, members: usize, count: i32, gamma: f32, score: usize): void {
  const exponent = f32x4.splat(gamma);
  if (count === 1 && !(tokenAt(load<usize>(members)).flags & REPEATS)) {
    weighAlone(type, load<usize>(members), exponent, score);
    return;
  }
  const last = listTerms(type, members, count);
  const zero = f32x4.splat(0);
  let reference = zero;
  for (let v: usize = 0; v < type.width; v += 16) {
    let product = f32x4.splat(1);
    let exponents = zero;
    for (let t = terms; t < last; t += TERM) {
      const term = changetype<Term>(t);
      const rest = f32x4.pmax(f32x4.splat(<f32>term.rest), zero);
      product = f32x4.mul(product, plusProduct(rest, term.vector + v, f32x4.splat(term.scale)));
      exponents = i32x4.add(exponents, biasedExponent(product));
      product = mantissa(product);
    }
    if (v === 0) reference = i32x4.shuffle(exponents, exponents, 0, 0, 0, 0);
    addTo(score + v, f32x4.mul(exponent, logarithmOf(product, exponents, reference)));
  }
}

/** Gives a token that was just weighed another candidate, and keeps the densities up to date. */
export function assign(type: TypeRecord, at: usize, z: i32): void {
  if (CHECKED) assert(isIndex(z, type.candidates), "a token must move to one of its candidates");
  const token = tokenAt(at);
  const width = type.width;
  const present = token.z * 4;
  let density: f64 = token.floor;
  for (let e = token.edges, end = edgesEnd(at), row = firstRow(at, width); e < end; e += EDGE, row += width) {
    const edge = edgeAt(e);
    density += edge.own * load<f32>(row + z * 4);
    edge.neighbour.density += partOfTheirs(edge, row, z * 4) - partOfTheirs(edge, row, present);
  }
  token.density = density;
  token.z = z;
}
