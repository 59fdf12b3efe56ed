import wasm, { CbowField, LOGISTIC_STEPS, LOGIT_RANGE, POOL, STRIP, TARGET_BYTES } from "#wasm/cbow";
import { InputError } from "../core/errors.js";
import type { WordVectors } from "../core/word-vectors.js";
import { compile, Heap } from "../wasm/heap.js";
import { BLOCK_LENGTH } from "./corpus.js";
import type { TrainingSettings } from "./options.js";
import type { Vocabulary } from "./vocabulary.js";

const MAX_PAGES = 65536;
/** What is left of WebAssembly's 4 GiB after the tables and the threads' blocks. */
const MAX_WEIGHT_BYTES = 3.5 * 2 ** 30;
const CACHE_LINE = 64;

/** The arguments of the `train` kernel, which assembly/cbow.ts explains. */
export type TrainArguments = [
  record: number,
  block: number,
  length: number,
  scratch: number,
  work: number,
  rate: number,
  lastRate: number,
  seed: number,
];

export interface CbowKernels {
  train(...call: TrainArguments): void;
  step(
    context: number,
    targets: number,
    end: number,
    bytes: number,
    logistic: number,
    rate: number,
    work: number,
  ): void;
}

/** What a thread needs to work on a network. */
export interface SharedCbow {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** One thread's part of the memory. */
export interface Workspace {
  block: Uint32Array;
  argumentsFor(length: number, rate: number, lastRate: number, seed: number): TrainArguments;
}

export async function createShared(): Promise<SharedCbow> {
  return {
    module: await compile(wasm),
    memory: new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true }),
  };
}

export function attach({ module, memory }: SharedCbow): Heap<CbowKernels> {
  return new Heap(module, { env: { memory } });
}

/** The logistic function at the middle of each step, between a 0 and a 1 for all that lies beyond. */
export function logisticTable(): Float32Array {
  const logit = (index: number): number => ((2 * index + 1) / LOGISTIC_STEPS - 1) * LOGIT_RANGE;
  return Float32Array.of(
    0,
    ...Array.from({ length: LOGISTIC_STEPS }, (_, index) => 1 / (1 + Math.exp(-logit(index)))),
    1,
  );
}

/** CBOW's two weight matrices in the kernel's memory, all zero at first. Rows are padded with zeros, which stay zero. */
export class Cbow {
  readonly heap: Heap<CbowKernels>;
  private readonly rowBytes: number;
  private readonly inputs: number;
  private readonly outputs: number;
  private readonly record: number;

  constructor(
    shared: SharedCbow,
    { words, types, noise }: Vocabulary,
    private readonly settings: TrainingSettings,
  ) {
    const { dimensions, window, negative } = settings;
    this.rowBytes = STRIP * Math.ceil((4 * dimensions) / STRIP);
    const matrixBytes = words.length * this.rowBytes;
    if (2 * matrixBytes > MAX_WEIGHT_BYTES) {
      throw new InputError(
        `${words.length} words of ${dimensions} dimensions need more than 3.5 GiB; raise the minimum count or use fewer dimensions`,
      );
    }
    this.heap = attach(shared);
    this.inputs = this.heap.allocate(matrixBytes);
    this.outputs = this.heap.allocate(matrixBytes);
    const fields = {
      inputs: this.inputs,
      outputs: this.outputs,
      rows: words.length,
      rowBytes: this.rowBytes,
      types: this.heap.put(types),
      noise: this.heap.put(noise),
      logistic: this.heap.put(logisticTable()),
      window,
      negative,
    } satisfies Record<Exclude<keyof typeof CbowField, "size">, number>;
    const record = new Uint32Array(CbowField.size);
    for (const [name, value] of Object.entries(fields)) record[CbowField[name as keyof typeof fields]] = value;
    this.record = this.heap.put(record);
  }

  /** A live view of a word's vector. */
  vector(row: number, matrix: "inputs" | "outputs" = "inputs"): Float32Array {
    return this.heap.view(Float32Array, this[matrix] + row * this.rowBytes, this.settings.dimensions);
  }

  /** A copy of a matrix, without its padding. */
  read(matrix: "inputs" | "outputs", words: string[]): WordVectors {
    const { dimensions } = this.settings;
    const values = new Float32Array(words.length * dimensions);
    for (let row = 0; row < words.length; row++) values.set(this.vector(row, matrix), row * dimensions);
    return { words, dimensions, values };
  }

  addWorkspace(): Workspace {
    const targets = this.settings.negative + 1;
    // Threads must not write to one cache line.
    const block = this.heap.allocate(4 * BLOCK_LENGTH + CACHE_LINE) + CACHE_LINE;
    const scratch = this.heap.allocate(4 * (POOL + 2 * this.settings.window + 1 + targets));
    const work = this.heap.allocate(this.rowBytes + TARGET_BYTES * targets);
    return {
      // Growing a shared memory leaves its views valid.
      block: this.heap.view(Uint32Array, block, BLOCK_LENGTH),
      argumentsFor: (length, rate, lastRate, seed) => [this.record, block, length, scratch, work, rate, lastRate, seed],
    };
  }
}
