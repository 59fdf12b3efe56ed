import type { Attached, WordKey } from "./relations.js";
import { emptyVector, entryOf, type SparseVector } from "./sparse.js";

/** Two numbers below this fit into one. */
const PAIR = 2 ** 26;

/** Gives keys the numbers from 0 up, going on from an earlier numbering that it leaves unchanged. */
class Numbering<Key> {
  size: number;
  private readonly numbers = new Map<Key, number>();

  constructor(private readonly earlier?: Numbering<Key>) {
    this.size = earlier?.size ?? 0;
  }

  of(key: Key): number {
    const known = this.earlier?.numbers.get(key) ?? this.numbers.get(key);
    if (known !== undefined) return known;
    this.numbers.set(key, this.size);
    return this.size++;
  }
}

const bump = (counts: Map<number, number>, key: number, amount: number): void => {
  counts.set(key, (counts.get(key) ?? 0) + amount);
};

/**
 * How strongly words go with dimensions, each of which is a relation and another word. The counts of a text are laid
 * over those of the background, so that a call costs no more than its own text.
 */
export class Associations {
  readonly words: Numbering<WordKey>;
  readonly relations: Numbering<string>;
  /** The dependencies that were counted, from both ends. */
  readonly total: number;
  private readonly dimensions: Numbering<number>;
  /** Of the dimensions that the background lacks, the other word. */
  private readonly partners: number[] = [];
  private readonly wordCounts = new Map<number, number>();
  private readonly dimensionCounts = new Map<number, number>();
  /** Per word and relation, the count of each dimension. */
  private readonly slots = new Map<number, Map<number, Map<number, number>>>();

  constructor(
    text: Iterable<Attached>,
    private readonly background?: Associations,
  ) {
    this.words = new Numbering(background?.words);
    this.relations = new Numbering(background?.relations);
    this.dimensions = new Numbering(background?.dimensions);
    this.total = background?.total ?? 0;
    for (const { key, links } of text) {
      if (links.length === 0) continue;
      const word = this.words.of(key);
      const slots = entryOf(this.slots, word, () => new Map<number, Map<number, number>>());
      bump(this.wordCounts, word, links.length);
      this.total += links.length;
      for (const link of links) {
        const relation = this.relations.of(link.relation);
        const partner = this.words.of(link.partner);
        const known = this.dimensions.size;
        const dimension = this.dimensions.of(partner * PAIR + relation);
        if (dimension === known) this.partners.push(partner);
        bump(this.dimensionCounts, dimension, 1);
        bump(
          entryOf(slots, relation, () => new Map<number, number>()),
          dimension,
          1,
        );
      }
    }
  }

  partnerOf(dimension: number): number {
    const earlier = this.background?.partners ?? [];
    return dimension < earlier.length ? earlier[dimension] : this.partners[dimension - earlier.length];
  }

  /** The words of the text itself. */
  ownWords(): Iterable<number> {
    return this.slots.keys();
  }

  relationsOf(word: number): Set<number> {
    return new Set([...(this.background?.slots.get(word)?.keys() ?? []), ...(this.slots.get(word)?.keys() ?? [])]);
  }

  /** The part of a word's vector that lies in one relation: positive pointwise mutual information. */
  vectorOf(word: number, relation: number): SparseVector {
    const { background } = this;
    const counts = new Map(background?.slots.get(word)?.get(relation));
    for (const [dimension, count] of this.slots.get(word)?.get(relation) ?? []) bump(counts, dimension, count);
    const ofWord = (this.wordCounts.get(word) ?? 0) + (background?.wordCounts.get(word) ?? 0);
    const vector = emptyVector();
    for (const [dimension, count] of counts) {
      const ofDimension =
        (this.dimensionCounts.get(dimension) ?? 0) + (background?.dimensionCounts.get(dimension) ?? 0);
      const information = Math.log((count * this.total) / (ofWord * ofDimension));
      if (information <= 0) continue;
      vector.indices.push(dimension);
      vector.values.push(information);
    }
    return vector;
  }
}
