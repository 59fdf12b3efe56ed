import fc from "fast-check";
import { expect, test } from "vitest";
import { dot } from "../../src/core/word-vectors.js";
import { attach, createShared, logisticTable } from "../../src/embedding/cbow.js";

/** One step of CBOW as word2vec makes it: the context's mean predicts, and each context row gets the whole error. */
function scalarStep(rows, context, targets, rate) {
  const hidden = rows[0].map((_, i) => context.reduce((sum, row) => sum + rows[row][i], 0) / context.length);
  const gradients = targets.map((row, at) => rate * (Number(at === 0) - 1 / (1 + Math.exp(-dot(hidden, rows[row])))));
  const error = hidden.map((_, i) => targets.reduce((sum, row, at) => sum + gradients[at] * rows[row][i], 0));
  for (const [at, row] of targets.entries()) rows[row] = rows[row].map((value, i) => value + gradients[at] * hidden[i]);
  for (const row of context) rows[row] = rows[row].map((value, i) => value + error[i]);
}

test("the SIMD step is the scalar one, at any width and with repeated rows", async () => {
  const heap = attach(await createShared());
  const logistic = heap.put(logisticTable());
  const rowsOf = (strips) => {
    const row = fc.array(fc.integer({ min: -100, max: 100 }), { minLength: 20 * strips, maxLength: 20 * strips });
    return fc.array(row, { minLength: 8, maxLength: 8 });
  };
  const some = (min) => fc.array(fc.integer({ min, max: min + 3 }), { minLength: 1, maxLength: 10 });
  const steps = fc.property(
    fc.integer({ min: 1, max: 4 }).chain(rowsOf),
    some(0),
    some(4),
    (whole, context, targets) => {
      const rows = whole.map((row) => row.map((value) => value / 100));
      const bytes = 4 * rows[0].length;
      const matrix = heap.put(Float32Array.from(rows.flat()));
      const list = heap.put(Uint32Array.from([...context, ...targets], (row) => matrix + row * bytes));
      const end = list + 4 * (context.length + targets.length);
      heap.kernels.step(
        list,
        list + 4 * context.length,
        end,
        bytes,
        logistic,
        0.1,
        heap.allocate(bytes + 20 * targets.length),
      );
      scalarStep(rows, context, targets, 0.1);
      // The table's logistic is within 0.0025 of the true one.
      const tolerance = 0.1 * 0.0025 * context.length * targets.length + 1e-5;
      const errors = rows.flat().map((value, i) => Math.abs(heap.view(Float32Array, matrix + 4 * i, 1)[0] - value));
      expect(Math.max(...errors)).toBeLessThan(tolerance);
    },
  );
  fc.assert(steps, { seed: 1 });
});
