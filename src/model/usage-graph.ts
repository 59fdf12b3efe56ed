import { Part, type Word } from "../analysis/analysis.js";
import type { ContextModel } from "../context/learnt/context-model.js";
import { nearestAmong, nearestPairs, type Pair } from "../context/nearest.js";
import { append, thin } from "../core/lists.js";
import type { Inventory } from "../inventory/inventory.js";
import type { Predictor } from "./evidence/evidence.js";
import type { Surroundings } from "./evidence/surroundings.js";
import type { WordContexts } from "./evidence/word-contexts.js";
import type { WordType } from "./evidence/word-types.js";
import type { ExampleUses, LabelledUse } from "./example-uses.js";
import { joinRows, KEPT_PER_SENSE } from "./examples.js";
import type { Joined } from "./graph.js";
import type { WordPrior } from "./priors.js";
import { SenseKernels } from "./sense-kernels.js";
import type { Settings } from "./settings.js";
import type { Analysis, Token } from "./tokens.js";
import type { UsageSpace } from "./usage-space.js";

/** What an engine keeps for its graphs. */
export interface GraphSources {
  inventory: Inventory;
  space: UsageSpace;
  examples: ExampleUses;
  model?: ContextModel;
}

/** An example has no place in any text. */
const NO_WORD: Word = { start: 0, end: 0, form: "", rank: -1, role: 0, readings: [] };

/** Guesses in like contexts err alike, so their agreement makes a token surer than it should be, the more so the nearer they are. */
function temperaturesOf(edges: Pair[], tokens: number, { floor, softening }: Settings): Float64Array {
  const weights = new Float64Array(tokens);
  for (const [a, b, weight] of edges) {
    weights[a] += weight;
    weights[b] += weight;
  }
  return weights.map((weight) => 1 + (softening * weight) / (weight + floor));
}

/**
 * The default graph joins the uses of one word that stand in like contexts. Each guess is joined to its nearest guesses,
 * and apart from that to its nearest labelled uses, whether of the text itself or examples.
 */
export class UsageGraph {
  private readonly rows: number;
  private count = 0;

  /** Allocates a row for each reading in these documents. */
  constructor(
    private readonly sources: GraphSources,
    analyses: Analysis[],
    private readonly contexts?: WordContexts,
  ) {
    let capacity = 0;
    for (const { sentences } of analyses) for (const word of sentences.flat()) capacity += word.readings.length;
    this.rows = sources.space.newRows(capacity);
  }

  /** Call for each token in turn. */
  add({ synsets }: WordType, { word, window, sentence }: Surroundings): void {
    const { space } = this.sources;
    const row = this.rows + this.count++ * space.stride;
    if (synsets.length > 1) space.write(row, this.contexts?.rowOf(word), window, sentence);
  }

  /** Links the tokens that were added. Examples follow them as fixed tokens of the document `outside`. */
  link(
    own: Token[],
    outside: number,
    predictor: Predictor,
    priors: Map<WordType, WordPrior>,
    settings: Settings,
  ): Joined {
    const { inventory, space, model } = this.sources;
    const { neighbours, seed, kernels } = settings;
    const [guesses, labelled] = [new Map<WordType, number[]>(), new Map<WordType, number[]>()];
    own.forEach(({ type, fixed }, token) => {
      if (type.synsets.length > 1) append(fixed < 0 ? guesses : labelled, type, token);
    });
    const weigh = (pairs: Pair[]): Pair[] => {
      for (const pair of pairs) pair[2] = Math.exp(kernels.context * (pair[2] / space.square - 1));
      return pairs;
    };

    const rows = { rows: this.rows, stride: space.stride, types: Int32Array.from(own.keys()) };
    const sets = [...guesses.values()].filter(({ length }) => length > 1);
    const edges = weigh(nearestPairs(inventory.space.heap, rows, sets, neighbours, seed));
    for (const edge of edges) {
      const [a, b] = [own[edge[0]], own[edge[1]]];
      if (a.document === b.document) edge[2] *= settings.edges.sameDocument;
      if (a.type.part !== Part.noun) edge[2] *= settings.edges.otherParts;
    }
    const temperatures = temperaturesOf(edges, own.length, settings);
    const tokens = own.slice();
    const senseKernels = new SenseKernels(inventory, model, kernels.sense);
    for (const [type, members] of guesses) {
      const toLabels = this.linkLabels(type, members, labelled.get(type) ?? [], tokens, outside, neighbours);
      // An example has few edges, so each tells in its own Kdens too. A guess's labels therefore share the weight of one.
      const share = members.length / toLabels.length;
      for (const [guess, label, weight] of weigh(toLabels)) edges.push([guess, label, share * weight]);
      if (members.length === 1 && toLabels.length === 0) continue;
      const predictions = members.map((token) => own[token].predicted);
      senseKernels.add(type, predictor.base(type), priors.get(type) as WordPrior, predictions, settings);
    }
    return {
      tokens,
      graph: { edges, senseKernel: (a, b) => senseKernels.between(a, b), withinWords: true, temperatures },
    };
  }

  /** Pairs of each guess and its nearest labelled uses. The examples among those are added to `tokens`. */
  private linkLabels(
    type: WordType,
    guesses: number[],
    labelled: number[],
    tokens: Token[],
    outside: number,
    k: number,
  ): Pair[] {
    const { inventory, space, examples } = this.sources;
    const { heap } = inventory.space;
    const stored = examples.of(type);
    if (stored.length + labelled.length === 0) return [];
    const bySense = new Map<number, number[]>();
    for (const token of labelled) append(bySense, tokens[token].fixed, token);
    /** Per labelled use, its token once it has one. */
    const numbers = [...bySense.values()].flatMap((all) => thin(all, KEPT_PER_SENSE));
    const uses: LabelledUse[] = numbers
      .map(
        (token): LabelledUse => ({
          candidate: tokens[token].fixed,
          row: heap.view(Int8Array, this.rows + token * space.stride, space.stride),
        }),
      )
      .concat(stored);
    const pairs = nearestAmong(
      heap,
      { rows: this.rows, stride: space.stride },
      guesses,
      joinRows(uses.map(({ row }) => row)),
      k,
    );
    for (const pair of pairs) {
      const use = pair[1];
      numbers[use] ??=
        tokens.push({ document: outside, word: NO_WORD, type, share: 1, fixed: uses[use].candidate }) - 1;
      pair[1] = numbers[use];
    }
    return pairs;
  }
}
