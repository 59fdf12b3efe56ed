import { COLLOCATIONS_SIZE } from "../../analysis/collocations.js";
import { offsetsOf } from "../../core/tables.js";
import type { Weights } from "../../core/weights.js";
import type { Inventory } from "../../inventory/inventory.js";
import { slotSimilarity } from "./describe.js";
import { EXAMPLE_ROWS, type ExampleArrays } from "./examples.js";
import { normaliseLogs } from "./features.js";
import type { Surroundings } from "./surroundings.js";
import type { WordType } from "./word-types.js";

/** Ways in which an example may be like a token. `kernelsOf` computes them in this order. */
const KERNELS = [
  "any",
  "pattern",
  "form",
  "before",
  "after",
  "left",
  "right",
  "window",
  "sentence",
  "passage",
  "all",
  "allSharp",
];
export const MEMORY_FEATURES = [
  ...["expected", "expectedIfLabelled", "share", "unlabelled", "nearest", "meanWindow", "meanSentence", "meanPassage"],
  ...KERNELS,
];
const FIRST_KERNEL = MEMORY_FEATURES.length - KERNELS.length;
/** Each feature has a shared weight, an offset for verbs, and one that grows as the labelled tokens get fewer. */
const VARIANTS = ["all", "verb", "few"];
const MANY_LABELS = 100_000;

/**
 * Labelled tokens as evidence. For each way of being alike, a sense's share among the word's examples that are like the
 * token is set against its share among all of them; a softmax weighs these ratios with what was expected without them.
 */
export class ExampleMemory {
  /** Per sense, where its examples start. */
  private readonly first: Int32Array;
  private readonly rows: number;
  private readonly firstWeight: number;
  private readonly fewness: number;
  private readonly kernels = new Float64Array(KERNELS.length);
  private readonly cosines = new Float64Array(EXAMPLE_ROWS);

  constructor(
    private readonly inventory: Inventory,
    private readonly arrays: ExampleArrays,
    private readonly weights: Weights,
  ) {
    this.rows = inventory.space.heap.put(arrays.exampleRows);
    this.firstWeight = weights.table("example", VARIANTS, MEMORY_FEATURES);
    const sizes = new Int32Array(inventory.senseSynsets.length);
    for (const sense of arrays.exampleSenses) sizes[sense]++;
    this.first = offsetsOf(sizes);
    this.fewness = Math.min(1, Math.max(0, 0.5 * Math.log10(MANY_LABELS / arrays.exampleSenses.length)));
  }

  /** Where each variant's weights start, and how much it counts for this part of speech. */
  variants(part: number): [first: number, factor: number][] {
    return [1, Number(part === 1), this.fewness].map((factor, at) => [
      this.firstWeight + at * MEMORY_FEATURES.length,
      factor,
    ]);
  }

  private kernelsOf({ collocations, window }: Surroundings, example: number): void {
    const { inventory, kernels, cosines } = this;
    const { space } = inventory;
    const frames = this.arrays.exampleFrames;
    const at = example * COLLOCATIONS_SIZE;
    for (let row = 0; row < EXAMPLE_ROWS; row++) {
      cosines[row] = space.cosine(
        window + row * space.stride,
        this.rows + (example * EXAMPLE_ROWS + row) * space.stride,
      );
    }
    const pattern = Number(collocations[0] === frames[at]);
    const form = Number(collocations[1] === frames[at + 1]);
    let all = 0.9 * pattern + 0.5 * form + 3 * cosines[0] + 0.6 * cosines[1] + 0.9 * cosines[2];
    // The words before and after, then the partners.
    for (let slot = 2; slot < 6; slot++) {
      const similarity = slotSimilarity(inventory, collocations[slot], frames[at + slot]);
      kernels[slot + 1] = 3 * similarity * similarity;
      all += similarity + (slot < 4 && similarity > 0 && collocations[slot] === frames[at + slot] ? 0.9 : 0);
    }
    kernels[0] = 0.3;
    kernels[1] = 0.3 * pattern;
    kernels[2] = 0.3 * form;
    for (let row = 0; row < EXAMPLE_ROWS; row++) kernels[7 + row] = Math.exp(8 * cosines[row] - 4 - row / 2);
    kernels[10] = Math.exp(all - 4);
    kernels[11] = Math.exp(1.7 * all - 8);
  }

  /** `MEMORY_FEATURES` for each sense in turn, if the word has examples. `logs` has the senses' log probabilities so far. */
  describe(
    { firstSense, synsets }: WordType,
    surroundings: Surroundings,
    base: number[],
    logs: Float64Array,
  ): Float32Array | undefined {
    const { first, kernels, cosines } = this;
    if (first[firstSense] === first[firstSense + synsets.length]) return undefined;
    const size = MEMORY_FEATURES.length;
    const x = new Float32Array((synsets.length + 1) * size);
    // First sums by sense, with their totals in an extra row.
    const totals = synsets.length * size;
    for (let j = 0, at = 0; j < synsets.length; j++, at += size) {
      for (let example = first[firstSense + j]; example < first[firstSense + j + 1]; example++) {
        const count = this.arrays.exampleCounts[example];
        this.kernelsOf(surroundings, example);
        x[at + 2] += count;
        x[at + 4] = Math.max(x[at + 4], 2 * cosines[0] * Math.abs(cosines[0]));
        for (let row = 0; row < EXAMPLE_ROWS; row++) x[at + 5 + row] += count * cosines[row];
        for (let k = 0; k < KERNELS.length; k++) x[at + FIRST_KERNEL + k] += count * kernels[k];
      }
      for (let f = 0; f < size; f++) x[totals + f] += x[at + f];
    }
    const labelled = x[totals + 2];
    for (let j = 0, at = 0; j < synsets.length; j++, at += size) {
      const own = x[at + 2];
      const share = (own + 2 * base[j]) / (labelled + 2);
      x[at] = logs[j];
      x[at + 1] = (logs[j] * Math.log1p(labelled)) / 5;
      x[at + 2] = Math.log(share / base[j]);
      x[at + 3] = Number(own === 0);
      for (let f = 5; f < FIRST_KERNEL; f++)
        x[at + f] = (8 * (x[at + f] - (own * x[totals + f]) / labelled)) / (own + 2);
      for (let f = FIRST_KERNEL; f < size; f++) x[at + f] = Math.log((x[at + f] + share) / (x[totals + f] + 1) / share);
    }
    return x.subarray(0, totals);
  }

  /** Updates the senses' log probabilities. */
  refine(part: number, features: Float32Array, logs: Float64Array): void {
    const { values } = this.weights;
    const size = MEMORY_FEATURES.length;
    for (const [first, factor] of this.variants(part)) {
      for (let at = 0; at < features.length; at++)
        logs[Math.floor(at / size)] += factor * values[first + (at % size)] * features[at];
    }
    normaliseLogs(logs, features.length / size);
  }
}
