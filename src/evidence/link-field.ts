import type { Inventory } from "../inventory/inventory.js";
import type { TaggerHeap } from "../wasm/tagger.js";

export const Scope = { document: 0, passage: 1 };

/**
 * The graph of the dictionary's pointers and definitions, with the context's senses laid on it as masses.
 * It tells how strongly paths of one and two links tie a synset to the context. assembly/links.ts has the layout.
 */
export class LinkField {
  private readonly heap: TaggerHeap;
  private readonly field: number;
  private readonly nodes: number;
  private readonly links: number;
  private readonly result: number;
  private resultView = new Float32Array();
  private view = new Float32Array();

  constructor({ arrays: { linkLengths, links: steps }, space: { heap } }: Inventory) {
    const count = linkLengths.length;
    this.heap = heap;
    this.field = heap.allocate(16 * count);
    this.nodes = heap.allocate(8 * (count + 1));
    this.links = heap.allocate(8 * steps.length);
    this.result = heap.allocate(16);
    heap.scoped(() => heap.kernels.unpackLinks(this.nodes, this.links, count, heap.put(linkLengths), heap.put(steps)));
  }

  /** Views last until the memory grows. */
  private get floats(): Float32Array {
    if (this.view.length === 0) this.view = new Float32Array(this.heap.memory.buffer);
    return this.view;
  }

  norm(synset: number): number {
    return this.floats[this.nodes / 4 + 2 * synset + 1];
  }

  linksOf(synset: number): Int32Array {
    const node = new Int32Array(this.floats.buffer, this.nodes + 8 * synset, 3);
    return new Int32Array(node.buffer, this.links + 4 * node[0], node[2] - node[0]);
  }

  /** A negative mass takes the same positive one away exactly. */
  spread(scope: number, synset: number, mass: number): void {
    this.heap.kernels.spread(this.field, this.nodes, this.links, scope, synset, mass);
  }

  /** The document's paths of one link and of two, then the passage's of one. The next call overwrites them. */
  gather(synset: number): Float32Array {
    this.heap.kernels.gather(this.field, this.nodes, this.links, synset, this.result);
    if (this.resultView.length === 0) this.resultView = this.heap.view(Float32Array, this.result, 4);
    return this.resultView;
  }
}
