import base64 from "#wasm/tagger";
import { compile, Heap } from "./heap.js";

/** The exports of assembly/tagger.ts, whose sources describe the arguments. */
export interface TaggerKernels {
  dot(a: number, b: number, stride: number): number;
  addRow(sum: number, row: number, weight: number, stride: number): void;
  mix(sum: number, keep: number, other: number, weight: number, stride: number): void;
  toRow(row: number, sum: number, scale: number, stride: number): number;

  unpackLinks(nodes: number, links: number, count: number, lengths: number, steps: number): void;
  spread(field: number, nodes: number, links: number, scope: number, synset: number, mass: number): void;
  gather(field: number, nodes: number, links: number, synset: number, result: number): void;

  compareAll(
    tokens: number,
    count: number,
    rows: number,
    stride: number,
    types: number,
    lists: number,
    k: number,
  ): void;
  split(tokens: number, count: number, rows: number, stride: number, a: number, b: number): number;

  seed(high: number, low: number): void;
  fillUniform(at: number, count: number): void;

  useProblem(types: number, count: number, gamma: number, members: number, vectors: number, width: number): void;
  useScratch(terms: number, sums: number): void;
  useSenseKernel(stale: number, free: number, stride: number, sharpness: number, offset: number): void;
  refreshAll(): void;
  moveTypes(documents: boolean, share: number): void;
  moveTokens(beta: number, pooled: boolean, blocks: boolean, share: number, loneShare: number): void;
}

export class TaggerHeap extends Heap<TaggerKernels> {
  /** What the kernels call for the sense kernel, unless they have the senses' rows. */
  senseKernel: (a: number, b: number) => number = () => 1;

  constructor(module: WebAssembly.Module) {
    super(module, { host: { senseKernel: (a: number, b: number): number => this.senseKernel(a, b) } });
  }

  /** Frees what `work` allocates. */
  scoped<T>(work: () => T): T {
    const { top } = this;
    try {
      return work();
    } finally {
      this.top = top;
    }
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;

export async function createTaggerHeap(): Promise<TaggerHeap> {
  compiled ??= compile(base64);
  return new TaggerHeap(await compiled);
}
