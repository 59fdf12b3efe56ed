/** The dimensions of a vector that are not 0, in any order. Values are positive. */
export interface SparseVector {
  indices: number[];
  values: number[];
}

export const emptyVector = (): SparseVector => ({ indices: [], values: [] });

/** A map's value for a key, which is made if it is missing. */
export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  return map.get(key) ?? (map.set(key, make()).get(key) as Value);
}

/** Offers a value to a vector that keeps its `limit` largest, in falling order. Among equals the earlier stays. */
export function keepStrongest({ indices, values }: SparseVector, limit: number, index: number, value: number): void {
  let at = values.length;
  if (at === limit && value <= values[--at]) return;
  for (; at > 0 && values[at - 1] < value; at--) {
    indices[at] = indices[at - 1];
    values[at] = values[at - 1];
  }
  indices[at] = index;
  values[at] = value;
}

/** A dense vector of positive sums, which is emptied in the time that it took to fill. */
export class Sums {
  readonly values: Float64Array;
  private readonly touched: Int32Array;
  private count = 0;

  constructor(size: number) {
    this.values = new Float64Array(size);
    this.touched = new Int32Array(size);
  }

  add(index: number, value: number): void {
    if (this.values[index] === 0) this.touched[this.count++] = index;
    this.values[index] += value;
  }

  addVector({ indices, values }: SparseVector, weight = 1): void {
    for (let at = 0; at < indices.length; at++) this.add(indices[at], weight * values[at]);
  }

  /** The `limit` largest sums, leaving out the indices whose `groups` value is `without`. */
  strongest(limit: number, groups?: Int32Array, without = -1): SparseVector {
    const result = emptyVector();
    for (let at = 0, least = 0; at < this.count; at++) {
      const index = this.touched[at];
      if (this.values[index] <= least || groups?.[index] === without) continue;
      keepStrongest(result, limit, index, this.values[index]);
      if (result.values.length === limit) least = result.values[limit - 1];
    }
    return result;
  }

  clear(): void {
    while (this.count > 0) this.values[this.touched[--this.count]] = 0;
  }
}

/** An inverted index. A dimension lists only its `limit` strongest vectors, which bounds the time of a search. */
export class Postings {
  private readonly lists = new Map<number, SparseVector>();
  private readonly products: Sums;

  constructor(vectors: SparseVector[], limit: number) {
    this.products = new Sums(vectors.length);
    vectors.forEach(({ indices, values }, vector) => {
      for (let at = 0; at < indices.length; at++) {
        keepStrongest(entryOf(this.lists, indices[at], emptyVector), limit, vector, values[at]);
      }
    });
  }

  /** The inner products with every vector, valid until the next call. */
  multiply({ indices, values }: SparseVector): Sums {
    this.products.clear();
    for (let at = 0; at < indices.length; at++) {
      const list = this.lists.get(indices[at]);
      if (list) this.products.addVector(list, values[at]);
    }
    return this.products;
  }
}
