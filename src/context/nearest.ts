import { Random } from "../sampler/random.js";
import type { TaggerHeap } from "../wasm/tagger.js";

/** Up to this many tokens, all pairs are compared. */
const EXACT = 600;
const TREES = 6;
const LEAF = 48;

/** Context vectors in a heap: a row of `stride` bytes a token. */
export interface Contexts {
  rows: number;
  stride: number;
  /** Per token. Tokens of one type are never neighbours. */
  types: Int32Array;
}

/** A token, another, and the inner product of their rows. */
export type Pair = [a: number, b: number, similarity: number];

/**
 * Each token's k nearest within its own set, as pairs that stand once. A large set is split again and again between
 * two of its tokens, down to leaves within which all pairs are compared; several such trees make up for bad cuts.
 */
export function nearestPairs(
  heap: TaggerHeap,
  contexts: Contexts,
  sets: number[][],
  k: number,
  seed: number,
  exact = EXACT,
): Pair[] {
  const { rows, stride, types } = contexts;
  const { kernels } = heap;
  return heap.scoped(() => {
    const random = new Random(heap, seed);
    const typesAt = heap.put(types);
    // Per token, k pairs of similarity and token. Similarities start at 0, which is no neighbour.
    const listsAt = heap.allocate(8 * k * types.length);
    const starts = sets.map((set) => heap.put(Int32Array.from(set)));
    const ints = new Int32Array(heap.memory.buffer);
    const lists = heap.view(Int32Array, listsAt, 2 * k * types.length);
    for (let at = 1; at < lists.length; at += 2) lists[at] = -1;

    const search = (tokens: number, count: number, leaf: number): void => {
      if (count <= leaf) {
        kernels.compareAll(tokens, count, rows, stride, typesAt, listsAt, k);
        return;
      }
      const [a, b] = [ints[tokens / 4 + random.below(count)], ints[tokens / 4 + random.below(count)]];
      // A lopsided cut is evened out, which bounds the depth whatever the text.
      const near = Math.min(
        Math.max(kernels.split(tokens, count, rows, stride, a, b), count >> 3),
        count - (count >> 3),
      );
      search(tokens, near, leaf);
      search(tokens + 4 * near, count - near, leaf);
    };
    sets.forEach(({ length }, set) => {
      if (length <= exact) search(starts[set], length, exact);
      else for (let tree = 0; tree < TREES; tree++) search(starts[set], length, Math.max(LEAF, 4 * k));
    });

    const pairs: Pair[] = [];
    const isListed = (token: number, other: number): boolean => {
      for (let at = 2 * k * token + 1; at < 2 * k * (token + 1); at += 2) if (lists[at] === other) return true;
      return false;
    };
    for (let token = 0; token < types.length; token++) {
      for (let at = 2 * k * token; at < 2 * k * (token + 1) && lists[at] > 0; at += 2) {
        const other = lists[at + 1];
        if (other > token || !isListed(other, token)) pairs.push([token, other, lists[at]]);
      }
    }
    return pairs;
  });
}
