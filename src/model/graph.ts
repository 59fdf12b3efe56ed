import { append } from "../core/lists.js";
import type { PreparedProblem } from "../sampler/problem.js";
import { Random } from "../sampler/random.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import type { SenseCounts } from "./counts.js";
import { raised } from "./priors.js";
import type { Token } from "./tokens.js";

/** The neighbour graph with the two kernels of equation 7. */
export interface Graph extends Pick<PreparedProblem, "edges" | "senseKernel"> {
  /** Whether it joins uses of one word, and its kernel takes senses. Otherwise it joins different words, by synsets. */
  withinWords?: boolean;
  /** Per token, the temperature that undoes the false certainty that its neighbours lend it. */
  temperatures?: Float64Array;
}

/** A graph over a shard's tokens and the labelled ones that follow them. */
export interface Joined {
  tokens: Token[];
  graph: Graph;
  /** Labelled words that stayed outside the graph, and count as draws from pi. */
  outside?: SenseCounts;
}

/** The marginals at the graph's temperatures, which keep each token's order of senses. */
export function softened(marginals: number[][], { temperatures }: Graph): number[][] {
  return marginals.map((row, token) =>
    temperatures && temperatures[token] > 1 ? raised(row, 1 / temperatures[token]) : row,
  );
}

export const NO_GRAPH: Graph = { edges: [], senseKernel: () => 1 };

/** Lets the tokens of each part of speech, or of each word, change places in the graph, so that contexts no longer matter. */
export function shuffleGraph(heap: TaggerHeap, graph: Graph, tokens: Token[], seed: number): Graph {
  const moved = tokens.map((_, index) => index);
  heap.scoped(() => {
    const random = new Random(heap, seed);
    const earlier = new Map<number, number[]>();
    tokens.forEach(({ type, fixed }, index) => {
      const kind = graph.withinWords ? 2 * type.entry + Number(fixed >= 0) : type.part;
      append(earlier, kind, index);
      const same = earlier.get(kind) as number[];
      const other = same[random.below(same.length)];
      [moved[index], moved[other]] = [moved[other], moved[index]];
    });
  });
  const edges = graph.edges.map((edge) => [moved[edge[0]], moved[edge[1]], edge[2]]);
  return { ...graph, edges: edges.filter(([a, b]) => graph.withinWords || tokens[a].type !== tokens[b].type) };
}
