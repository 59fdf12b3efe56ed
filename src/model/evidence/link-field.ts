import type { Inventory } from "../../inventory/inventory.js";
import { MassField, NodeField, type TaggerHeap } from "../../wasm/tagger.js";

/** Indices into what `gather` gives. The paths to `documentNear` have two links, and those to `document` one. */
export const Paths = MassField;

/**
 * The graph of the dictionary's pointers and definitions, with the context's senses laid on it as masses.
 * It tells how strongly paths of one and two links tie a synset to the context. assembly/links.ts has the layout.
 */
export class LinkField {
  private readonly heap: TaggerHeap;
  private readonly count: number;
  private readonly field: number;
  private readonly nodes: number;
  private readonly links: number;
  private readonly result: number;
  private resultView = new Float32Array();
  private view = new Float32Array();

  constructor({ arrays: { linkLengths, links: steps }, space: { heap } }: Inventory) {
    const count = linkLengths.length;
    this.heap = heap;
    this.count = count;
    this.field = heap.allocate(4 * MassField.size * count);
    this.nodes = heap.allocate(4 * NodeField.size * (count + 1));
    // A pack stores one direction of each link, and the kernels keep both.
    this.links = heap.allocate(4 * 2 * steps.length);
    this.result = heap.allocate(4 * MassField.size);
    heap.scoped(() => heap.kernels.unpackLinks(this.nodes, this.links, count, heap.put(linkLengths), heap.put(steps)));
  }

  /** Views last until the memory grows. */
  private get floats(): Float32Array {
    if (this.view.length === 0) this.view = new Float32Array(this.heap.memory.buffer);
    return this.view;
  }

  norm(synset: number): number {
    return this.floats[this.nodes / 4 + NodeField.size * synset + NodeField.norm];
  }

  linksOf(synset: number): Int32Array {
    const nodes = new Int32Array(this.floats.buffer, this.nodes + 4 * NodeField.size * synset, 2 * NodeField.size);
    const from = nodes[NodeField.firstLink];
    return new Int32Array(nodes.buffer, this.links + 4 * from, nodes[NodeField.size + NodeField.firstLink] - from);
  }

  /** A negative mass takes the same positive one away exactly. */
  spread(synset: number, mass: number): void {
    this.heap.kernels.spread(this.field, this.nodes, this.links, this.count, synset, mass);
  }

  /** The weights of the `Paths` that reach a synset. The next call overwrites them. */
  gather(synset: number): Float32Array {
    this.heap.kernels.gather(this.field, this.nodes, this.links, this.count, synset, this.result);
    if (this.resultView.length === 0) this.resultView = this.heap.view(Float32Array, this.result, MassField.size);
    return this.resultView;
  }
}
