import type { VectorSpace } from "../inventory/space.js";

/**
 * The space in which a word's uses are compared. A use's row is its learnt context vector, where the pack has a context
 * model, and then the direction of the words around it. Each half alone finds nearly as good neighbours as both do.
 */
export class UsageSpace {
  readonly stride: number;
  /** The inner product of a row with itself. */
  readonly square: number;
  private readonly sum: number;

  constructor(
    private readonly words: VectorSpace,
    private readonly contexts?: VectorSpace,
  ) {
    this.stride = (contexts?.stride ?? 0) + words.stride;
    this.square = (contexts?.scale ?? 0) ** 2 + words.scale ** 2;
    this.sum = words.newSums(1);
  }

  newRows(count: number): number {
    return this.words.heap.allocate(count * this.stride);
  }

  /** Writes a use's row from the rows of its context vector, its window and its sentence. */
  write(row: number, context: number | undefined, window: number, sentence: number): void {
    const { words, contexts, sum } = this;
    if (contexts && context !== undefined) words.heap.kernels.copyBytes(row, context, contexts.stride);
    words.clear(sum);
    words.add(sum, window, 1);
    words.add(sum, sentence, 1);
    words.toRow(row + (contexts?.stride ?? 0), sum);
  }
}
