import { PARTS_OF_SPEECH } from "../core/document.js";
import type { PreparedProblem } from "../sampler/problem.js";
import { Random } from "../sampler/random.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import type { Token } from "./tokens.js";

/** The neighbour graph with the two kernels of equation 7. Senses are synset numbers. */
export type Graph = Pick<PreparedProblem, "edges" | "senseKernel">;

export const NO_GRAPH: Graph = { edges: [], senseKernel: () => 1 };

/** Lets the tokens of each part of speech change places in the graph, so that contexts no longer matter. */
export function shuffleGraph(heap: TaggerHeap, graph: Graph, tokens: Token[], seed: number): Graph {
  const moved = tokens.map((_, index) => index);
  heap.scoped(() => {
    const random = new Random(heap, seed);
    const earlier = PARTS_OF_SPEECH.map((): number[] => []);
    tokens.forEach(({ type }, index) => {
      const same = earlier[type.part];
      const other = same[random.below(same.push(index))];
      [moved[index], moved[other]] = [moved[other], moved[index]];
    });
  });
  const edges = graph.edges.map((edge) => [moved[edge[0]], moved[edge[1]], edge[2]]);
  return { ...graph, edges: edges.filter(([a, b]) => tokens[a].type !== tokens[b].type) };
}
