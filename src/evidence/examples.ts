import type { Inventory } from "../inventory/inventory.js";
import { FRAME_SIZE, SLOTS } from "../text/frame.js";
import type { Weights } from "../text/weights.js";
import { slotSimilarity } from "./describe.js";
import { normaliseLogs } from "./features.js";
import type { Place } from "./surroundings.js";
import type { WordType } from "./word-types.js";

/** The rows kept of an example's place: its window, sentence and passage. */
const ROWS = 3;
/** Of a sense's examples, this many are kept, evenly spread; the rest only count. */
const KEPT_PER_SENSE = 60;

/** Labelled tokens, in the form in which a domain file stores them. */
export interface ExampleArrays {
  exampleSenses: Int32Array;
  /** How many labelled tokens each stands for. */
  exampleCounts: Float32Array;
  exampleFrames: Uint16Array;
  exampleRows: Int8Array;
}

export interface Example {
  sense: number;
  count: number;
  frame: Uint16Array;
  rows: Int8Array;
}

export function toExample(inventory: Inventory, sense: number, { frame, window }: Place): Example {
  // The place's rows are consecutive.
  return { sense, count: 1, frame: frame.slice(), rows: inventory.space.read(window, ROWS) };
}

export function storeExamples(inventory: Inventory, examples: Example[]): ExampleArrays {
  const bySense = new Map<number, Example[]>();
  for (const example of examples) bySense.get(example.sense)?.push(example) ?? bySense.set(example.sense, [example]);
  const kept = [...bySense.values()].flatMap((all) => {
    const length = Math.min(all.length, KEPT_PER_SENSE);
    const count = all.reduce((sum, example) => sum + example.count, 0) / length;
    return Array.from({ length }, (_, i) => ({ ...all[Math.floor((i * all.length) / length)], count }));
  });
  kept.sort((a, b) => inventory.senseSynsets[a.sense] - inventory.senseSynsets[b.sense]);
  const exampleFrames = new Uint16Array(kept.length * FRAME_SIZE);
  const exampleRows = new Int8Array(kept.length * ROWS * inventory.space.stride);
  kept.forEach(({ frame, rows }, i) => {
    exampleFrames.set(frame, i * frame.length);
    exampleRows.set(rows, i * rows.length);
  });
  const exampleSenses = Int32Array.from(kept, ({ sense }) => sense);
  return { exampleSenses, exampleCounts: Float32Array.from(kept, ({ count }) => count), exampleFrames, exampleRows };
}

export function listExamples({ exampleSenses, exampleCounts, exampleFrames, exampleRows }: ExampleArrays): Example[] {
  const size = exampleRows.length / exampleSenses.length;
  return Array.from(exampleSenses, (sense, i) => ({
    ...{ sense, count: exampleCounts[i], frame: exampleFrames.subarray(i * FRAME_SIZE, (i + 1) * FRAME_SIZE) },
    rows: exampleRows.subarray(i * size, (i + 1) * size),
  }));
}

/** What makes an example speak for its sense in a token's place. */
export const EXAMPLE_FEATURES = [
  ...["bias", "expected", "senseCount", "wordCount", "standsFor", "news", "synonym", "pattern", "form"],
  ...["window", "sentence", "passage", "windowSquared"],
  ...SLOTS.slice(1).flatMap((slot) => [`near ${slot}`, `same ${slot}`]),
];

/** Labelled tokens as evidence: a sense's odds grow by 1 + the sum of exp(weights * features) over its synset's examples. */
export class ExampleMemory {
  private readonly first: Int32Array;
  private readonly senseCounts: Float32Array;
  private readonly rows: number;
  private readonly firstWeight: number;
  private readonly features = new Float32Array(EXAMPLE_FEATURES.length);

  constructor(
    private readonly inventory: Inventory,
    readonly arrays: ExampleArrays,
    private readonly weights: Weights,
  ) {
    this.rows = inventory.space.heap.put(arrays.exampleRows);
    this.firstWeight = weights.table("example", ["noun", "verb", "adjective", "adverb"], EXAMPLE_FEATURES);
    this.first = new Int32Array(inventory.synsetIds.length + 1);
    this.senseCounts = new Float32Array(inventory.senseSynsets.length);
    arrays.exampleSenses.forEach((sense, i) => {
      this.first[inventory.senseSynsets[sense] + 1]++;
      this.senseCounts[sense] += arrays.exampleCounts[i];
    });
    for (let synset = 1; synset < this.first.length; synset++) this.first[synset] += this.first[synset - 1];
  }

  weightsOf(part: number): number {
    return this.firstWeight + part * EXAMPLE_FEATURES.length;
  }

  /** Visits the examples of each sense. `logs` has the senses' log probabilities so far. */
  compare(type: WordType, place: Place, logs: Float64Array, visit: (j: number, features: Float32Array) => void): void {
    const { inventory, features: x, senseCounts } = this;
    const { space } = inventory;
    const { exampleSenses, exampleCounts, exampleFrames } = this.arrays;
    const { frame } = place;
    let wordCount = 0;
    for (let j = 0; j < type.synsets.length; j++) wordCount += senseCounts[type.firstSense + j];
    for (let j = 0; j < type.synsets.length; j++) {
      const sense = type.firstSense + j;
      const synset = type.synsets[j];
      x[0] = 1;
      x[1] = Math.max(-8, logs[j]) / 3;
      x[2] = Math.log1p(senseCounts[sense]) / 2;
      x[3] = Math.log1p(wordCount) / 2;
      // Labels that the dictionary's counts do not already hold.
      x[5] = Math.min(2, Math.abs(Math.log((1 + senseCounts[sense]) / (1 + inventory.senseCounts[sense]))));
      for (let example = this.first[synset]; example < this.first[synset + 1]; example++) {
        const at = example * FRAME_SIZE;
        const rows = this.rows + example * ROWS * space.stride;
        x[4] = exampleCounts[example] > 1 ? Math.log(exampleCounts[example]) : 0;
        x[6] = Number(exampleSenses[example] !== sense);
        x[7] = Number(exampleFrames[at] === frame[0]);
        x[8] = Number(exampleFrames[at + 1] === frame[1]);
        for (let row = 0; row < ROWS; row++)
          x[9 + row] = 3 * space.cosine(place.window + row * space.stride, rows + row * space.stride);
        x[12] = Math.max(0, x[9]) ** 2 / 3;
        for (let slot = 1, f = 13; slot < SLOTS.length; slot++, f += 2) {
          x[f] = 2 * slotSimilarity(inventory, frame[1 + slot], exampleFrames[at + 1 + slot]);
          x[f + 1] = Number(x[f] > 0 && frame[1 + slot] === exampleFrames[at + 1 + slot]);
        }
        visit(j, x);
      }
    }
  }

  /** Updates the senses' log probabilities. */
  refine(type: WordType, place: Place, logs: Float64Array): void {
    const { values } = this.weights;
    const first = this.weightsOf(type.part);
    const sums = new Float64Array(type.synsets.length);
    this.compare(type, place, logs, (j, features) => {
      let score = 0;
      for (let f = 0; f < features.length; f++) score += values[first + f] * features[f];
      sums[j] += Math.exp(score);
    });
    for (let j = 0; j < sums.length; j++) logs[j] += Math.log1p(sums[j]);
    normaliseLogs(logs, sums.length);
  }
}
