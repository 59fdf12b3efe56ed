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
  private readonly degrees: Int32Array;

  constructor({ arrays: { linkLengths, links: steps }, space: { heap } }: Inventory) {
    const count = linkLengths.length;
    this.heap = heap;
    this.field = heap.allocate(16 * count);
    this.nodes = heap.allocate(8 * (count + 1));
    this.links = heap.allocate(8 * steps.length);
    this.result = heap.allocate(16);

    // A pack holds one direction of each link.
    const degrees = linkLengths.slice();
    for (let synset = 0, at = 0; synset < count; synset++) {
      for (let other = synset, end = at + linkLengths[synset]; at < end; at++) {
        other += steps[at];
        degrees[other]++;
      }
    }
    this.degrees = degrees;
    const starts = heap.view(Int32Array, this.nodes, 2 * (count + 1));
    const norms = heap.view(Float32Array, this.nodes, 2 * (count + 1));
    const next = new Int32Array(count);
    for (let synset = 0; synset < count; synset++) {
      next[synset] = starts[2 * synset];
      starts[2 * synset + 2] = next[synset] + degrees[synset];
      norms[2 * synset + 1] = this.norm(synset);
    }
    const links = heap.view(Int32Array, this.links, 2 * steps.length);
    for (let synset = 0, at = 0; synset < count; synset++) {
      for (let other = synset, end = at + linkLengths[synset]; at < end; at++) {
        other += steps[at];
        links[next[synset]++] = other;
        links[next[other]++] = synset;
      }
    }
  }

  norm(synset: number): number {
    return 1 / Math.sqrt(this.degrees[synset] + 2);
  }

  linksOf(synset: number): Int32Array {
    const [first] = this.heap.view(Int32Array, this.nodes + 8 * synset, 1);
    return this.heap.view(Int32Array, this.links + 4 * first, this.degrees[synset]);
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
