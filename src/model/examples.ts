import { COLLOCATIONS_SIZE } from "../analysis/collocations.js";
import { append, thin } from "../core/lists.js";

/** The rows kept of an example's surroundings: its window, sentence and passage. */
export const EXAMPLE_ROWS = 3;
/** Of a sense's labelled tokens, this many are kept, evenly spread; the rest only count. */
export const KEPT_PER_SENSE = 100;

/** Labelled tokens by sense, in the form in which a domain file stores them. */
export interface ExampleArrays {
  exampleSenses: Int32Array;
  /** How many independent labels each stands for. */
  exampleCounts: Float32Array;
  /** Their collocations. */
  exampleFrames: Uint16Array;
  exampleRows: Int8Array;
  /** From version 2: the row of each one's learnt context vector, or zeros where that is not known. */
  exampleContexts?: Int8Array;
}

export interface Example {
  sense: number;
  count: number;
  collocations: Uint16Array;
  rows: Int8Array;
  context?: Int8Array;
}

/** The rows one after another. One that is missing is zeros. */
export function joinRows(rows: (Int8Array | undefined)[]): Int8Array {
  const size = rows.find(Boolean)?.length ?? 0;
  const joined = new Int8Array(rows.length * size);
  for (const [at, row] of rows.entries()) if (row) joined.set(row, at * size);
  return joined;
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
  for (const [at, { collocations }] of kept.entries()) exampleFrames.set(collocations, at * COLLOCATIONS_SIZE);
  return {
    exampleSenses: Int32Array.from(kept, ({ sense }) => sense),
    exampleCounts: Float32Array.from(kept, ({ count }) => count),
    exampleFrames,
    exampleRows: joinRows(kept.map(({ rows }) => rows)),
    exampleContexts: joinRows(kept.map(({ context }) => context)),
  };
}

/** The examples from `from` up to `to`. */
export function listExamples(arrays: ExampleArrays, from = 0, to = arrays.exampleSenses.length): Example[] {
  const { exampleSenses, exampleCounts, exampleFrames, exampleRows, exampleContexts = new Int8Array() } = arrays;
  const part = <T extends Int8Array | Uint16Array>(all: T, at: number): T => {
    const size = all.length / exampleSenses.length;
    return all.subarray(at * size, (at + 1) * size) as T;
  };
  return Array.from(exampleSenses.subarray(from, to), (sense, i) => {
    const context = part(exampleContexts, from + i);
    return {
      sense,
      count: exampleCounts[from + i],
      collocations: part(exampleFrames, from + i),
      rows: part(exampleRows, from + i),
      context: context.some(Boolean) ? context : undefined,
    };
  });
}
