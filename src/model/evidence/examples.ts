import { COLLOCATIONS_SIZE } from "../../analysis/collocations.js";
import { append, thin } from "../../core/lists.js";
import type { Inventory } from "../../inventory/inventory.js";
import type { Surroundings } from "./surroundings.js";

/** The rows kept of an example's surroundings: its window, sentence and passage. */
export const EXAMPLE_ROWS = 3;
/** Of a sense's examples, this many are kept, evenly spread; the rest only count. */
const KEPT_PER_SENSE = 100;

/** Labelled tokens by sense, in the form in which a domain file stores them. */
export interface ExampleArrays {
  exampleSenses: Int32Array;
  /** How many labelled tokens each stands for. */
  exampleCounts: Float32Array;
  /** Their collocations. */
  exampleFrames: Uint16Array;
  exampleRows: Int8Array;
}

export interface Example {
  sense: number;
  count: number;
  collocations: Uint16Array;
  rows: Int8Array;
}

export function toExample(inventory: Inventory, sense: number, { collocations, window }: Surroundings): Example {
  return { sense, count: 1, collocations: collocations.slice(), rows: inventory.space.read(window, EXAMPLE_ROWS) };
}

export function storeExamples(examples: Example[]): ExampleArrays {
  const bySense = new Map<number, Example[]>();
  for (const example of examples) append(bySense, example.sense, example);
  const kept = [...bySense.values()].flatMap((all) => {
    const some = thin(all, KEPT_PER_SENSE);
    const count = all.reduce((sum, example) => sum + example.count, 0) / some.length;
    return some.map((example) => ({ ...example, count }));
  });
  kept.sort((a, b) => a.sense - b.sense);
  const exampleFrames = new Uint16Array(kept.length * COLLOCATIONS_SIZE);
  const exampleRows = new Int8Array(kept.length * (kept[0]?.rows.length ?? 0));
  kept.forEach(({ collocations, rows }, i) => {
    exampleFrames.set(collocations, i * collocations.length);
    exampleRows.set(rows, i * rows.length);
  });
  const exampleSenses = Int32Array.from(kept, ({ sense }) => sense);
  return { exampleSenses, exampleCounts: Float32Array.from(kept, ({ count }) => count), exampleFrames, exampleRows };
}

export function listExamples({ exampleSenses, exampleCounts, exampleFrames, exampleRows }: ExampleArrays): Example[] {
  const size = exampleRows.length / exampleSenses.length;
  return Array.from(exampleSenses, (sense, i) => ({
    sense,
    count: exampleCounts[i],
    collocations: exampleFrames.subarray(i * COLLOCATIONS_SIZE, (i + 1) * COLLOCATIONS_SIZE),
    rows: exampleRows.subarray(i * size, (i + 1) * size),
  }));
}
