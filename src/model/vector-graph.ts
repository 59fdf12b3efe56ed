import { nearestPairs } from "../context/nearest.js";
import type { Place } from "../evidence/surroundings.js";
import type { Inventory } from "../inventory/inventory.js";
import { SLOTS } from "../text/frame.js";
import type { Graph } from "./graph.js";
import type { Settings } from "./settings.js";
import type { Token } from "./tokens.js";

const P = (name: string, value: number): number => Number(globalThis.process?.env[name] ?? value);
/** The kernels are exp(sharpness * (cosine - 1)). */
const CONTEXT_SHARPNESS = P("CS", 4);
const SENSE_SHARPNESS = P("SS", 4);
const [WS, WP, WW, WSE, WO, APART] = [P("WS", 0.5), P("WP", 1), P("WW", 0.5), P("WSE", 0), P("WO", 0), P("APART", 1)];
const BEFORE = 1 + SLOTS.indexOf("before");
const AFTER = 1 + SLOTS.indexOf("after");

/** The default graph: a token's context is the words to its left and the words to its right, as two vectors. */
export class VectorGraph {
  private readonly rows: number;
  private readonly sum: number;
  private count = 0;

  /** Allocates, in the inventory's heap, the contexts of up to `capacity` tokens. */
  constructor(
    private readonly inventory: Inventory,
    capacity: number,
  ) {
    this.rows = inventory.space.newRows(2 * capacity);
    this.sum = inventory.space.newSums(1);
  }

  add(place: Place): void {
    this.addSide(place, place.left, place.frame[BEFORE]);
    this.addSide(place, place.right, place.frame[AFTER]);
  }

  private addSide(place: Place, partner: number, adjacent: number): void {
    const { inventory, sum } = this;
    const { space } = inventory;
    space.clear(sum);
    space.add(sum, partner, WP);
    space.add(sum, inventory.wordRow(adjacent - 1), WS);
    space.add(sum, place.window, WW);
    if (WSE) space.add(sum, place.sentence, WSE);
    if (WO) space.add(sum, place.own, WO);
    space.toRow(this.rows + this.count++ * space.stride, sum);
  }

  /** Links the tokens that were added, each within its part of speech. */
  link(tokens: Token[], { neighbours, seed }: Settings): Graph {
    const { heap, stride, scale } = this.inventory.space;
    const sets: number[][] = [[], [], [], []];
    tokens.forEach(({ type, word }, index) => {
      if (word.readings[0].entry === type.entry) sets[APART ? type.part : 0].push(index);
    });
    const types = Int32Array.from(tokens, ({ type }) => type.entry);
    const edges = nearestPairs(heap, { rows: this.rows, stride: 2 * stride, types }, sets, neighbours, seed);
    for (const edge of edges) edge[2] = Math.exp(CONTEXT_SHARPNESS * (edge[2] / (2 * scale * scale) - 1));
    return { edges, senseKernel: { rows: this.inventory.synsetRow(0), stride, scale, sharpness: SENSE_SHARPNESS } };
  }
}
