import type { Inventory } from "../../inventory/inventory.js";
import { VectorSpace } from "../../inventory/space.js";
import type { DictionaryPassages } from "./passages.js";
import { encode, type Passage, type Transformer } from "./pieces.js";

/** A transformer, and a place to keep what it computes. */
export interface EncoderSource {
  transformer: Transformer;
  /** What `compute` gave when this model last saw `text`, or else what it gives now. */
  cached(text: string, compute: () => Promise<Int8Array>): Promise<Int8Array>;
  onProgress?(what: string, done: number, total: number): void;
}

/** Definitions from which the model's mean and spread are measured. */
const SAMPLE = 200;

/**
 * A model's vectors as rows in the inventory's heap. Models differ in where their vectors lie and how close together,
 * so rows are centred, and their similarity is counted in the standard deviations of unrelated words'.
 */
export class Rows {
  readonly space: VectorSpace;
  private readonly mean: number;
  private readonly sum: number;
  private readonly kept = new Map<string, Promise<number>>();
  /** The root mean square of unrelated rows' cosines. */
  spread = 1;

  private constructor(
    readonly source: EncoderSource,
    inventory: Inventory,
  ) {
    this.space = new VectorSpace(inventory.space.heap, source.transformer.dimensions);
    this.mean = this.space.newSums(1);
    this.sum = this.space.newSums(1);
  }

  static async open(source: EncoderSource, inventory: Inventory, dictionary: DictionaryPassages): Promise<Rows> {
    const rows = new Rows(source, inventory);
    const { space, mean } = rows;
    const entries = inventory.entryWords.length;
    const length = Math.min(SAMPLE, entries);
    const sample = await rows.encodeOnce(
      Array.from({ length }, (_, i) => {
        const entry = Math.floor((i * entries) / length);
        return dictionary.definition(entry, inventory.senseSynsets[inventory.firstSense[entry]]);
      }),
    );
    space.heap.scoped(() => {
      const raw = rows.copy(sample);
      for (let i = 0; i < 2 * length; i++) space.add(mean, raw + i * space.stride, 1 / (2 * length));
      const words = rows.put(sample) + space.stride;
      let squares = 0;
      for (let a = 0; a < length; a++)
        for (let b = 0; b < a; b++)
          squares += space.cosine(words + 2 * a * space.stride, words + 2 * b * space.stride) ** 2;
      rows.spread = Math.sqrt((2 * squares) / (length * (length - 1))) || 1;
    });
    return rows;
  }

  similarity(a: number, b: number): number {
    return this.space.cosine(a, b) / this.spread;
  }

  /** Allocates what `encode` gave as centred rows, and returns the first. */
  put(encoded: Int8Array): number {
    const { space, sum } = this;
    const first = this.copy(encoded);
    const end = first + (encoded.length / this.source.transformer.dimensions) * space.stride;
    for (let row = first; row < end; row += space.stride) {
      space.clear(sum);
      space.add(sum, row, 1);
      space.addSum(sum, this.mean, -1);
      space.toRow(row, sum);
    }
    return first;
  }

  /** Allocates the direction of the sum of some rows. */
  centre(rows: number[]): number {
    const { space, sum } = this;
    const centre = space.newRows(1);
    space.clear(sum);
    for (const row of rows) space.add(sum, row, 1);
    space.toRow(centre, sum);
    return centre;
  }

  /** The rows of passages that will be wanted again. They stay in the heap, and in the cache. */
  keep(passages: Passage[]): Promise<number> {
    const key = JSON.stringify(passages);
    const rows = this.kept.get(key) ?? this.encodeOnce(passages).then((encoded) => this.put(encoded));
    this.kept.set(key, rows);
    return rows;
  }

  /** Does some work for each item in turn, and reports the progress. */
  async each<T>(what: string, items: T[], work: (item: T) => Promise<unknown>): Promise<void> {
    for (const [done, item] of items.entries()) {
      await work(item);
      this.source.onProgress?.(what, done + 1, items.length);
    }
  }

  /** The passages are cached as one, since they are rounded as one: what else was encoded never changes a result. */
  encodeOnce(passages: Passage[]): Promise<Int8Array> {
    return this.source.cached(JSON.stringify(passages), () => encode(this.source.transformer, passages));
  }

  private copy(encoded: Int8Array): number {
    const { space } = this;
    const { dimensions } = this.source.transformer;
    const count = encoded.length / dimensions;
    const first = space.newRows(count);
    const view = space.heap.view(Int8Array, first, count * space.stride);
    for (let i = 0; i < count; i++) view.set(encoded.subarray(i * dimensions, (i + 1) * dimensions), i * space.stride);
    return first;
  }
}
