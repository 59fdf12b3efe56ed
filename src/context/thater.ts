import type { Pair } from "./nearest.js";
import type { Attached, WordKey } from "./relations.js";
import { emptyVector, keepStrongest, Postings, type SparseVector, Sums } from "./sparse.js";

// These limits keep the time linear in the size of the text. They drop only the weakest terms of inner products.
/** Dimensions by which two words are compared, and words that a dimension lists. */
const WORD_DIMENSIONS = 200;
const WORD_POSTINGS = 200;
/** Dimensions that a token keeps for each of its dependencies, and tokens that a dimension lists. */
const TOKEN_DIMENSIONS = 40;
const TOKEN_POSTINGS = 100;

/** Two numbers below this fit into one. */
const PAIR = 2 ** 26;

interface Counts {
  /** Per word and relation, the dimension of each time that they were seen. */
  sightings: Map<number, number[]>;
  wordCounts: number[];
  dimensionCounts: number[];
  total: number;
}

function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  return numbers.get(key) ?? numbers.set(key, numbers.size).size - 1;
}

function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  return map.get(key) ?? (map.set(key, make()).get(key) as Value);
}

/**
 * The vector model of Thater, Fürstenau and Pinkal (2011). A word is a vector of positive pointwise mutual
 * information over (relation, other word). A token weighs each dimension by how like its own partner in that
 * relation the other word is.
 */
export class ContextSpace {
  private readonly words = new Map<WordKey, number>();
  private readonly relations = new Map<string, number>();
  /** Per dimension, its other word. */
  private readonly partners: number[] = [];
  /** A word's vector, cut up by relation. */
  private readonly slots = new Map<number, SparseVector>();
  /** Per word, its strongest dimensions at unit length. */
  private readonly units: SparseVector[];
  private readonly postings: Postings;

  constructor(text: Iterable<Attached>) {
    const { sightings, wordCounts, dimensionCounts, total } = this.count(text);
    this.units = Array.from(this.words, emptyVector);
    const counts = new Sums(dimensionCounts.length);
    for (const [slot, seen] of sightings) {
      const word = Math.floor(slot / PAIR);
      const vector = emptyVector();
      for (const dimension of seen) counts.add(dimension, 1);
      for (const dimension of new Set(seen)) {
        const pmi = Math.log((counts.values[dimension] * total) / (wordCounts[word] * dimensionCounts[dimension]));
        if (pmi <= 0) continue;
        vector.indices.push(dimension);
        vector.values.push(pmi);
        keepStrongest(this.units[word], WORD_DIMENSIONS, dimension, pmi);
      }
      counts.clear();
      this.slots.set(slot, vector);
    }
    for (const unit of this.units) {
      const length = Math.hypot(...unit.values);
      unit.values = unit.values.map((value) => value / length);
    }
    this.postings = new Postings(this.units, WORD_POSTINGS);
  }

  /** Numbers the words, relations and dimensions of a text, and counts them. */
  private count(text: Iterable<Attached>): Counts {
    const dimensions = new Map<number, number>();
    const counts: Counts = { sightings: new Map(), wordCounts: [], dimensionCounts: [], total: 0 };
    for (const { key, links } of text) {
      const word = numberOf(this.words, key);
      counts.wordCounts[word] = (counts.wordCounts[word] ?? 0) + links.length;
      counts.total += links.length;
      for (const link of links) {
        const relation = numberOf(this.relations, link.relation);
        const partner = numberOf(this.words, link.partner);
        const dimension = numberOf(dimensions, partner * PAIR + relation);
        this.partners[dimension] = partner;
        counts.dimensionCounts[dimension] = (counts.dimensionCounts[dimension] ?? 0) + 1;
        entryOf(counts.sightings, word * PAIR + relation, () => []).push(dimension);
      }
    }
    return counts;
  }

  /** Each token's vector: the sum, over its dependencies, of its word's vector as that partner reweights it. */
  vectorsOf(tokens: Attached[]): SparseVector[] {
    // Comparing a partner with every word is the costly step, so the work is ordered by partner.
    const uses = new Map<number, Map<SparseVector, number[]>>();
    tokens.forEach(({ key, links }, token) => {
      for (const link of links) {
        const slot = this.slots.get(Number(this.words.get(key)) * PAIR + Number(this.relations.get(link.relation)));
        const partner = this.words.get(link.partner);
        if (!slot || partner === undefined) continue;
        const bySlot = entryOf(uses, partner, () => new Map<SparseVector, number[]>());
        entryOf(bySlot, slot, () => []).push(token);
      }
    });
    const parts = tokens.map((): SparseVector[] => []);
    for (const [partner, bySlot] of uses) {
      const cosines = this.postings.multiply(this.units[partner]).values;
      for (const [{ indices, values }, users] of bySlot) {
        const part = emptyVector();
        for (let at = 0; at < indices.length; at++) {
          const other = this.partners[indices[at]];
          const cosine = other === partner ? 1 : cosines[other];
          if (cosine > 0) keepStrongest(part, TOKEN_DIMENSIONS, indices[at], cosine * values[at]);
        }
        for (const token of users) parts[token].push(part);
      }
    }
    // A dimension may stand twice in a vector, which inner products treat as the sum.
    return parts.map((own) => ({
      indices: own.flatMap(({ indices }) => indices),
      values: own.flatMap(({ values }) => values),
    }));
  }
}

/** Each vector's k nearest of other types by inner product, as pairs that stand once. */
export function nearestSparse(vectors: SparseVector[], types: Int32Array, k: number): Pair[] {
  const postings = new Postings(vectors, Math.max(TOKEN_POSTINGS, 2 * k));
  const nearest = vectors.map((vector, token) => postings.multiply(vector).strongest(k, types, types[token]));
  const pairs: Pair[] = [];
  nearest.forEach(({ indices, values }, token) => {
    indices.forEach((other, at) => {
      if (other > token || !nearest[other].indices.includes(token)) pairs.push([token, other, values[at]]);
    });
  });
  return pairs;
}
