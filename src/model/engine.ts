import type { Document } from "../core/document.js";
import type { Inventory } from "../inventory/inventory.js";
import { Answers } from "./answers.js";
import { Census } from "./census.js";
import { countsBySense, expectedCounts, type SenseCounts } from "./counts.js";
import type { Domain } from "./domain.js";
import type { Encoder } from "./encoder/encoder.js";
import { Evidence } from "./evidence/evidence.js";
import type { ExampleArrays } from "./evidence/examples.js";
import { explainer, type Solved } from "./explain.js";
import { NO_GRAPH, shuffleGraph } from "./graph.js";
import { labelEdits } from "./labels.js";
import { lookUp, type SenseInfo } from "./lookup.js";
import type { ModelOptions } from "./options.js";
import type { PaperGraph, PaperResources } from "./paper.js";
import { type Settings, settingsOf } from "./settings.js";
import { problemOf, solve } from "./solve.js";
import { surfaceOf } from "./surface.js";
import { type Analysis, analyse, type Preprocessor, tokensOf } from "./tokens.js";
import { VectorGraph } from "./vector-graph.js";
import type { Needs, TaggedShard, TaggedWord } from "./word.js";

/** The survey leaves Kdens and the encoder out, which change single words but hardly their counts. */
const SURVEY: Partial<Settings> = { neighbours: 0, sweeps: 18, encoder: false };

/** The first pass divides alpha among the corpus's shards, but among no more than this many. */
const MOST_PRIOR_SHARES = 8;

export interface ShardOptions extends ModelOptions {
  /** What the rest of the corpus showed: the sum of `survey` over its other shards. */
  corpus?: SenseCounts;
  /** In the first pass, the number of the corpus's shards. */
  shards?: number;
  /** For experiments: changes to the preset that users have no option for. */
  settings?: Partial<Settings>;
}

/** A loaded inventory, ready to tag. A call solves its documents as one problem, so callers keep it to a shard's size. */
export class Engine {
  readonly inventory: Inventory;
  readonly evidence: Evidence;
  /** Tells how large a problem documents would make. */
  readonly census: Census;
  private readonly answers: Answers;
  private readonly inDomain: Map<number, number>;
  private paperGraph: Promise<PaperGraph> | undefined;

  constructor(
    readonly preprocessor: Preprocessor,
    /** Differs whenever the pack, domain, labelled examples, background or encoder differ. */
    readonly fingerprint: string,
    readonly examples: ExampleArrays,
    readonly domain?: Domain,
    private readonly resources: PaperResources = {},
    private readonly encoder?: Encoder,
  ) {
    this.inventory = preprocessor.types.inventory;
    this.evidence = new Evidence(preprocessor.types, examples);
    this.census = new Census(this.inventory, preprocessor.analyser);
    this.answers = new Answers(this.inventory);
    this.inDomain = countsBySense([domain]);
  }

  /** The words of each document, and what else a writer needs. A pure function of its arguments. */
  async annotate(documents: Document[], options: ShardOptions = {}, needs: Needs = {}): Promise<TaggedShard> {
    const solved = await this.solve(documents, options, settingsOf(options, options.settings, this.inDomain.size > 0));
    const explains = options.explain || needs.explanations;
    const pieces = this.answers.pieces(solved.documents, solved.tokens, solved, {
      minProbability: options.minProbability ?? 0,
      explain: explains ? explainer(this.inventory.space, this.answers, solved) : undefined,
      summarise: needs.senses,
    });
    for (const [at, piece] of needs.tokens ? pieces.entries() : []) {
      piece.tokens = piece.document.sentences ?? surfaceOf(piece.document.text, solved.analyses[at].sentences);
    }
    return { inventory: this.inventory.name, pieces };
  }

  /** Only the words of `annotate`. */
  async tag(documents: Document[], options?: ShardOptions): Promise<TaggedWord[][]> {
    return (await this.annotate(documents, options)).pieces.map(({ words }) => words);
  }

  /** A cheaper first pass. Counts of different shards add up, sense by sense. */
  async survey(documents: Document[], options: ShardOptions = {}): Promise<SenseCounts> {
    const preset = settingsOf({ ...options, chains: 1 }, options.settings, this.inDomain.size > 0);
    // The whole corpus meets the prior once, so a shard that stands for it meets only its share.
    const alpha = preset.alpha / Math.min(options.shards ?? 1, MOST_PRIOR_SHARES);
    const settings = preset.evidence ? { ...preset, ...SURVEY, alpha } : preset;
    const { tokens, marginals } = await this.solve(documents, options, settings);
    return expectedCounts(tokens, marginals, documents.length, settings.beta > 0);
  }

  lookup(query: string): SenseInfo[] {
    return lookUp(this.inventory, this.preprocessor.analyser, query);
  }

  /** Loaded, and its background read, when it is first asked for. */
  paper(): Promise<PaperGraph> {
    this.paperGraph ??= import("./paper.js").then(({ PaperGraph }) =>
      PaperGraph.open(this.preprocessor, this.resources),
    );
    return this.paperGraph;
  }

  private async solve(
    given: Document[],
    { corpus }: ShardOptions,
    settings: Settings,
  ): Promise<Solved & { analyses: Analysis[] }> {
    const encoder = settings.encoder ? this.encoder : undefined;
    const paper = settings.paperGraph && !encoder ? await this.paper() : undefined;
    const { preprocessor, inventory, evidence } = this;
    const { heap } = inventory.space;
    const documents = given.map((document) => labelEdits(inventory, preprocessor.analyser, document));
    const analyses = documents.map((document) => analyse(preprocessor, document, settings));
    const placeEncoded = await encoder?.read(documents, analyses);
    return heap.scoped(() => {
      const encoded = placeEncoded?.(evidence);
      const plain = settings.neighbours > 0 && !paper && !encoded;
      const contexts = plain ? new VectorGraph(inventory, analyses) : undefined;
      const own = tokensOf(preprocessor.types, encoded ?? evidence, analyses, settings, (surroundings) =>
        contexts?.add(surroundings),
      );
      const joined = paper?.link(documents, analyses, own, settings);
      const tokens = joined?.tokens ?? own;
      let graph = joined?.graph ?? (encoded ?? contexts)?.link(tokens, settings) ?? NO_GRAPH;
      if (settings.shuffleNeighbours) graph = shuffleGraph(heap, graph, tokens, settings.seed);
      const seen = corpus || joined?.outside ? countsBySense([this.domain, corpus, joined?.outside]) : this.inDomain;
      const problem = problemOf(tokens, graph, evidence, seen, settings);
      return { documents, analyses, tokens, problem, ...solve(heap, problem, settings), gamma: settings.gamma };
    });
  }
}
