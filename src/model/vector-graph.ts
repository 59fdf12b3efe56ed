import { Collocation } from "../analysis/collocations.js";
import { nearestPairs } from "../context/nearest.js";
import type { Inventory } from "../inventory/inventory.js";
import type { Surroundings } from "./evidence/surroundings.js";
import type { Graph } from "./graph.js";
import type { Settings } from "./settings.js";
import type { Analysis, Token } from "./tokens.js";

/** The kernels are exp(sharpness * (cosine - 1)). */
const CONTEXT_SHARPNESS = 8;
const SENSE_SHARPNESS = 3;

/** The default graph. As in Thater's distance, a token's vector is its word's, bent by the words around it. */
export class VectorGraph {
  private readonly rows: number;
  private readonly sum: number;
  private count = 0;

  /** Allocates, in the inventory's heap, the contexts of the readings in these documents. */
  constructor(
    private readonly inventory: Inventory,
    analyses: Analysis[],
  ) {
    let capacity = 0;
    for (const { sentences } of analyses) for (const word of sentences.flat()) capacity += word.readings.length;
    this.rows = inventory.space.newRows(capacity);
    this.sum = inventory.space.newSums(1);
  }

  add({ own, left, right, window, sentence, collocations }: Surroundings): void {
    const { inventory, sum } = this;
    const { space } = inventory;
    space.clear(sum);
    space.add(sum, own, 1);
    space.add(sum, left, 0.7);
    space.add(sum, right, 0.7);
    space.add(sum, inventory.wordRow(collocations[Collocation.before] - 1), 0.3);
    space.add(sum, inventory.wordRow(collocations[Collocation.after] - 1), 0.3);
    space.add(sum, window, 0.5);
    space.add(sum, sentence, 0.5);
    space.toRow(this.rows + this.count++ * space.stride, sum);
  }

  /** Links the tokens that were added. A word's rival readings stay out, or they would be its nearest neighbours. */
  link(tokens: Token[], { neighbours, seed }: Pick<Settings, "neighbours" | "seed">, exact?: number): Graph {
    const { heap, stride, scale } = this.inventory.space;
    const likeliest = [...tokens.keys()].filter((token) => tokens[token - 1]?.word !== tokens[token].word);
    const types = new Int32Array(tokens.map(({ type }) => type.entry));
    const edges = nearestPairs(heap, { rows: this.rows, stride, types }, [likeliest], neighbours, seed, exact);
    for (const edge of edges) edge[2] = Math.exp(CONTEXT_SHARPNESS * (edge[2] / (scale * scale) - 1));
    return { edges, senseKernel: { rows: this.inventory.synsetRow(0), stride, scale, sharpness: SENSE_SHARPNESS } };
  }
}
