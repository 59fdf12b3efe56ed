import type { NetworkArrays, NetworkShape } from "../../inventory/stored-network.js";
import type { TaggerHeap } from "../../wasm/tagger.js";
import { matricesOf, restore, type StoredMatrix } from "./layers.js";
import { addTerms, type Matrix, newMatrix, type StoredTerms } from "./matrix.js";
import { embeddingRows, type LayerName, layerSizes, type Operations, recurrentStep } from "./network.js";

/** A layer as `applyRounded` in assembly/matrices.ts reads it. */
interface RoundedLayer {
  weights: number;
  steps: number;
  bias: number;
}

function putLayer(heap: TaggerHeap, { weights, steps, bias }: StoredMatrix): RoundedLayer {
  const columns = steps.length;
  const pairs = new Int16Array(weights.length);
  for (let first = 0; first < weights.length; first += 2 * columns) {
    for (let column = 0; column < columns; column++) {
      pairs[first + 2 * column] = weights[first + column];
      pairs[first + 2 * column + 1] = weights[first + columns + column];
    }
  }
  return { weights: heap.put(pairs), steps: heap.put(steps), bias: heap.put(bias) };
}

/** The network's operations on stored weights, with the products in integers. */
export class Inference implements Operations {
  readonly embeddings: Matrix;
  private readonly layers: Record<LayerName, RoundedLayer>;

  constructor(
    readonly heap: TaggerHeap,
    shape: NetworkShape,
    arrays: NetworkArrays,
  ) {
    const matrices = matricesOf(shape, arrays);
    const names = Object.keys(layerSizes(shape)) as LayerName[];
    this.layers = Object.fromEntries(names.map((name) => [name, putLayer(heap, matrices[name])])) as typeof this.layers;
    const at = heap.put(restore(matrices.embeddings));
    this.embeddings = { at, rows: embeddingRows(shape), columns: shape.learnt, stride: 4 * shape.learnt, shift: 0 };
  }

  matrix(rows: number, columns: number): Matrix {
    return newMatrix(this.heap, rows, columns);
  }

  combine(to: Matrix, from: Matrix, terms: StoredTerms): void {
    addTerms(this.heap, to, from, terms);
  }

  apply(layer: LayerName, output: Matrix, input: Matrix): void {
    const { heap } = this;
    const { weights, steps, bias } = this.layers[layer];
    const { at, stride, rows, columns } = input;
    heap.scoped(() => {
      // Each row as i16s, and its step.
      const scratch = heap.allocate(rows * (2 * columns + 4));
      heap.kernels.applyRounded(
        output.at,
        output.stride,
        at,
        stride,
        4 * columns,
        weights,
        steps,
        bias,
        rows,
        4 * output.columns,
        scratch,
      );
    });
  }

  advance(states: Matrix, previous: Matrix, gates: Matrix, projections: Matrix, words: number): void {
    this.heap.kernels.advance(...recurrentStep(states, previous, gates, projections, words));
  }

  rectify({ at, stride, rows, columns }: Matrix): void {
    this.heap.kernels.rectify(at, at, stride, rows, 4 * columns);
  }

  disturb(): void {}

  disturbWord(code: number): number {
    return code;
  }
}
