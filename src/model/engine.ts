import type { Encoder, OpenEncoder } from "../encoder/encoder.js";
import { InputError } from "../errors.js";
import { Evidence } from "../evidence/evidence.js";
import { type Example, type ExampleArrays, listExamples, storeExamples, toExample } from "../evidence/examples.js";
import { forEachPlace } from "../evidence/surroundings.js";
import { WordTypes } from "../evidence/word-types.js";
import { digest } from "../inventory/container.js";
import { Inventory } from "../inventory/inventory.js";
import { analyserFor } from "../text/analysers.js";
import type { Document, Span } from "../text/document.js";
import { Answers } from "./answers.js";
import { countsBySense, expectedCounts, type SenseCounts } from "./counts.js";
import { type Domain, readDomain } from "./domain.js";
import { explainer, type Solved } from "./explain.js";
import { NO_GRAPH, shuffleGraph } from "./graph.js";
import { lookUp, type SenseInfo } from "./lookup.js";
import type { ModelOptions } from "./options.js";
import type { PaperGraph, PaperResources } from "./paper.js";
import { type Settings, settingsOf } from "./settings.js";
import { problemOf, solve } from "./solve.js";
import { analyse, type Reader, tokensOf } from "./tokens.js";
import { VectorGraph } from "./vector-graph.js";
import type { TaggedWord } from "./word.js";

export interface ShardOptions extends ModelOptions {
  /** What the rest of the corpus showed: the sum of `survey` over its other shards. */
  corpus?: SenseCounts;
  /** For experiments: changes to the preset that users have no option for. */
  settings?: Partial<Settings>;
}

/** The one tagging pipeline. A call solves its documents as one problem, so callers keep it to a shard's size. */
export interface Engine {
  /** Differs whenever the pack, domain, labelled examples, background or encoder differ. */
  readonly fingerprint: string;
  /** The words of each document. A pure function of its arguments. */
  tag(documents: Document[], options?: ShardOptions): Promise<TaggedWord[][]>;
  /** A cheaper first pass. Counts of different shards add up, sense by sense. */
  survey(documents: Document[], options?: ShardOptions): Promise<SenseCounts>;
  /** A document's sentences, with multiword expressions as single spans. */
  tokenise(document: Document): Span[][];
  lookup(query: string): SenseInfo[];
}

export interface Resources extends PaperResources {
  pack: Uint8Array;
  domain?: Uint8Array;
  openEncoder?: OpenEncoder;
  /** What messages call the files. */
  names?: { pack?: string; domain?: string; labelled?: string };
}

/** The survey leaves Kdens and the encoder out, which change single words but hardly their counts. */
const SURVEY: Partial<Settings> = { neighbours: 0, sweeps: 18, encoder: false };

function examplesOf(reader: Reader, documents: Document[], source: string, encoder?: Encoder): Example[] {
  const examples: Example[] = [];
  let labels = 0;
  for (const document of documents) {
    const { sentences, known } = analyse(reader, document, {});
    labels += known.size;
    encoder?.labelled.add(document, { sentences, known });
    const isAmbiguous = (entry: number): boolean => reader.types.of(entry).synsets.length > 1;
    forEachPlace(
      reader.types,
      sentences,
      (word) => known.has(word) && isAmbiguous(word.readings[0].entry),
      (place) => examples.push(toExample(reader.types.inventory, Number(known.get(place.word)), place)),
    );
  }
  if (labels === 0)
    throw new InputError(`${source}: no word in it has a sense of ${reader.types.inventory.name}; does it need a key?`);
  return examples;
}

export class Model implements Engine {
  readonly inventory: Inventory;
  readonly evidence: Evidence;
  private readonly answers: Answers;
  private readonly inDomain: Map<number, number>;
  private paperGraph: Promise<PaperGraph> | undefined;

  constructor(
    readonly reader: Reader,
    readonly fingerprint: string,
    readonly examples: ExampleArrays,
    readonly domain?: Domain,
    private readonly resources: PaperResources = {},
    private readonly encoder?: Encoder,
  ) {
    this.inventory = reader.types.inventory;
    this.evidence = new Evidence(reader.types, examples);
    this.answers = new Answers(this.inventory);
    this.inDomain = countsBySense([domain]);
  }

  async tag(documents: Document[], options: ShardOptions = {}): Promise<TaggedWord[][]> {
    const solved = await this.solve(documents, options, settingsOf(options, options.settings, this.inDomain.size > 0));
    const explain = options.explain ? explainer(this.inventory.space, this.answers, solved) : undefined;
    return this.answers.words(documents, solved.tokens, solved, options.minProbability ?? 0, explain);
  }

  async survey(documents: Document[], options: ShardOptions = {}): Promise<SenseCounts> {
    const preset = settingsOf({ ...options, chains: 1 }, options.settings, this.inDomain.size > 0);
    const settings = preset.evidence ? { ...preset, ...SURVEY } : preset;
    const { tokens, marginals } = await this.solve(documents, options, settings);
    return expectedCounts(tokens, marginals, documents.length, settings.beta > 0);
  }

  tokenise(document: Document): Span[][] {
    return this.reader.analyser.analyse(document).map((sentence) => sentence.map(({ start, end }) => ({ start, end })));
  }

  lookup(query: string): SenseInfo[] {
    return lookUp(this.inventory, this.reader.analyser, query);
  }

  /** Loaded, and its background read, when it is first asked for. */
  paper(): Promise<PaperGraph> {
    this.paperGraph ??= import("./paper.js").then(({ PaperGraph }) => PaperGraph.open(this.reader, this.resources));
    return this.paperGraph;
  }

  private async solve(documents: Document[], { corpus }: ShardOptions, settings: Settings): Promise<Solved> {
    const encoder = settings.encoder ? this.encoder : undefined;
    const paper = settings.paperGraph && !encoder ? await this.paper() : undefined;
    const { reader, inventory, evidence } = this;
    const { heap } = inventory.space;
    const analyses = documents.map((document) => analyse(reader, document, settings));
    const placeEncoded = await encoder?.read(documents, analyses);
    return heap.scoped(() => {
      const encoded = placeEncoded?.(evidence);
      let readings = 0;
      for (const { sentences } of analyses)
        for (const sentence of sentences) for (const word of sentence) readings += word.readings.length;
      const contexts = settings.neighbours > 0 && !paper && !encoded ? new VectorGraph(inventory, readings) : undefined;
      const own = tokensOf(reader.types, encoded ?? evidence, analyses, settings, (place) => contexts?.add(place));
      const joined = paper?.link(documents, analyses, own, settings);
      const tokens = joined?.tokens ?? own;
      let graph = joined?.graph ?? (encoded ?? contexts)?.link(tokens, settings) ?? NO_GRAPH;
      if (settings.shuffleNeighbours) graph = shuffleGraph(heap, graph, tokens, settings.seed);
      const problem = problemOf(
        tokens,
        graph,
        evidence,
        corpus || joined?.outside ? countsBySense([this.domain, corpus, joined?.outside]) : this.inDomain,
        settings,
      );
      return { documents, tokens, problem, ...solve(heap, problem, settings), gamma: settings.gamma };
    });
  }
}

export async function createEngine({ pack, domain, names = {}, openEncoder, ...resources }: Resources): Promise<Model> {
  const { labelled, background = [], informationContent } = resources;
  const inventory = await Inventory.open(pack, names.pack);
  const reader = { types: new WordTypes(inventory), analyser: await analyserFor(inventory) };
  const stored = domain && (await readDomain(inventory, domain, names.domain ?? "the domain"));
  const encoder = await openEncoder?.(reader);
  const examples =
    stored && !labelled?.length
      ? stored.domain
      : storeExamples([
          ...(stored ? listExamples(stored.domain) : []),
          ...(labelled?.length ? examplesOf(reader, labelled, names.labelled ?? "the labelled text", encoder) : []),
        ]);
  const fingerprint = await digest([
    inventory.checksum,
    stored?.checksum ?? "",
    examples.exampleSenses,
    examples.exampleRows,
    informationContent?.text ?? "",
    ...background.map(({ text, source }) => source ?? text),
    ...(encoder ? [encoder.id, ...(labelled ?? []).map(({ text }) => text)] : []),
  ]);
  const model = new Model(reader, fingerprint, examples, stored?.domain, resources, encoder);
  // A bad file is reported now, not by the first call.
  if (informationContent) await model.paper();
  return model;
}
