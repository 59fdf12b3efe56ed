import type { Document, InputToken } from "../core/document.js";
import { InputError } from "../core/errors.js";
import { countsBySense } from "../model/counts.js";
import type { Engine } from "../model/engine.js";
import { type Joined, shuffleGraph } from "../model/graph.js";
import type { PaperGraph } from "../model/paper.js";
import { priorsOf } from "../model/priors.js";
import type { Settings } from "../model/settings.js";
import { problemOf, solve } from "../model/solve.js";
import { type Analysis, analyse, type Token, tokensOf } from "../model/tokens.js";
import { posOf } from "./score.js";

/** A word whose sense is known, and hidden from the model. */
export interface Instance {
  gold: number[];
  /** None if the dictionary lacks the word. */
  token?: Token;
}

/** Per instance, the synsets that answer it, at equal weight. */
export type Guesses = number[][];

/** A corpus with gold senses, analysed once for the many runs of an experiment. */
export class WsdTask {
  readonly instances: Instance[];
  /** Of every word of the corpus, instance or not. */
  readonly tokens: Token[];
  private documents: Document[] = [];
  private analyses: Analysis[] = [];

  /** Takes the labels off the documents' tokens. Only those of the settings' parts of speech become instances. */
  constructor(
    private readonly engine: Engine,
    private readonly paper: PaperGraph,
    documents: Document[],
    readonly settings: Settings,
    name: string,
  ) {
    const instances = new Map<InputToken | undefined, Instance>();
    for (const inputToken of documents.flatMap(({ sentences = [] }) => sentences.flat())) {
      const { labels = [] } = inputToken;
      inputToken.labels = undefined;
      const pos = labels.map(posOf).find(Boolean);
      if (labels.length === 0 || (pos && !settings.pos?.includes(pos))) continue;
      inputToken.marked = true;
      instances.set(inputToken, { gold: labels.map((label) => engine.inventory.synsetOf(label)) });
    }
    this.instances = [...instances.values()];
    if (!this.instances.some(({ gold }) => gold.some((synset) => synset >= 0))) {
      const wanted = settings.pos?.join(" or ");
      throw new InputError(`${name}: no ${wanted} in it has a sense of ${engine.inventory.name}; does it need a key?`);
    }
    this.tokens = this.addText(documents);
    for (const token of this.tokens) {
      const instance = instances.get(token.word.inputToken);
      if (instance) instance.token = token;
    }
  }

  /** Analyses more text, whose tokens may then be linked. */
  addText(documents: Document[]): Token[] {
    const { preprocessor, evidence } = this.engine;
    const analyses = documents.map((document) => analyse(preprocessor, document, this.settings));
    this.documents = this.documents.concat(documents);
    this.analyses = this.analyses.concat(analyses);
    return tokensOf(preprocessor.types, evidence.predictor(this.settings), analyses, this.settings);
  }

  /** Makes one problem of some tokens. */
  link(tokens: Token[]): Joined {
    return this.paper.link(this.documents, this.analyses, tokens, this.settings);
  }

  /** Solves problems apart, which between them hold every instance, and answers from their marginals. */
  run(problems: Joined[], changes: Partial<Settings> = {}): Guesses {
    const settings = { ...this.settings, ...changes };
    const { heap } = this.engine.inventory.space;
    const rows = new Map<Token, number[]>();
    for (const { tokens, graph, outside } of problems) {
      const linked = settings.shuffleNeighbours ? shuffleGraph(heap, graph, tokens, settings.seed) : graph;
      const seen = { guessed: countsBySense([outside]), labelled: new Map() };
      const priors = priorsOf(this.engine.inventory, tokens, this.engine.evidence.predictor(settings), seen, settings);
      const problem = problemOf({ tokens, graph: linked }, priors, settings);
      for (const [at, row] of solve(heap, problem, settings).marginals.entries()) rows.set(tokens[at], row);
    }
    return this.guess((token) => rows.get(token) ?? [], settings.variant === "flat-majority");
  }

  /** Each instance's most probable sense, or with `ties` all that are. */
  guess(marginals: (token: Token) => number[], ties: boolean): Guesses {
    return this.instances.map(({ token }) => {
      if (!token) return [];
      const row = marginals(token);
      // As in `tag`, differences beyond the fourth decimal are none.
      const best = [...token.type.synsets].filter((_, j) => row[j] > Math.max(...row) - 5e-5);
      return ties ? best : best.slice(0, 1);
    });
  }

  /** Per instance, scorer2's score: the share of its answers that are right. */
  mark(guesses: Guesses): number[] {
    return guesses.map(
      (synsets, at) =>
        synsets.filter((synset) => this.instances[at].gold.includes(synset)).length / (synsets.length || 1),
    );
  }
}
