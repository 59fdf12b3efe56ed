import type { Word } from "../../analysis/analysis.js";
import { DictionaryPassages } from "../../context/encoder/passages.js";
import { encode } from "../../context/encoder/pieces.js";
import { type EncoderSource, Rows } from "../../context/encoder/rows.js";
import { EncodedSenses, type SenseRows } from "../../context/encoder/senses.js";
import { nearestPairs } from "../../context/nearest.js";
import { type Document, PARTS_OF_SPEECH } from "../../core/document.js";
import type { Predictor } from "../evidence/evidence.js";
import { type Graph, NO_GRAPH } from "../graph.js";
import type { Settings } from "../settings.js";
import type { Analysis, Preprocessor, Token } from "../tokens.js";
import { contextsOf, type EncodedContext, sentencesOf } from "./contexts.js";
import { LabelledTokens } from "./labelled.js";
import { compare, Refiner } from "./refine.js";

/** The kernels are exp(sharpness * (cosine - 1)). A sharper sense kernel would count the evidence over again. */
const CONTEXT_SHARPNESS = 4;
const SENSE_SHARPNESS = 1.5;
/** Keeps every ratio of probabilities finite. */
const SMALLEST = 1e-9;

export type OpenEncoder = (preprocessor: Preprocessor) => Promise<Encoder>;

/** A shard's evidence, refined by the encoder, and the graph of the paper's preset. */
export interface EncodedShard extends Predictor {
  link(tokens: Token[], settings: Settings): Graph;
}

/** A transformer's vectors, as evidence and as the two distances of the paper's graph. */
export class Encoder {
  readonly labelled: LabelledTokens;
  private readonly refiner = new Refiner();
  /** A row for each synset, as the sampler wants them. Only those of the present shard are valid. */
  private readonly synsetRows: number;

  private constructor(
    private readonly preprocessor: Preprocessor,
    readonly rows: Rows,
    readonly senses: EncodedSenses,
  ) {
    this.labelled = new LabelledTokens(rows);
    this.synsetRows = rows.space.newRows(preprocessor.types.inventory.synsetIds.length);
  }

  static async open(source: EncoderSource, preprocessor: Preprocessor): Promise<Encoder> {
    const { inventory } = preprocessor.types;
    const dictionary = new DictionaryPassages(inventory, preprocessor.analyser);
    const rows = await Rows.open(source, inventory, dictionary);
    return new Encoder(preprocessor, rows, new EncodedSenses(inventory, dictionary, rows));
  }

  get id(): string {
    return this.rows.source.transformer.id;
  }

  /** Encodes all that a shard needs. The result allocates the shard's rows, so call it within the heap's scope. */
  async read(documents: Document[], analyses: Analysis[]): Promise<(evidence: Predictor) => EncodedShard> {
    const { rows, senses, labelled, refiner } = this;
    const sentences = documents.map((document, index) => sentencesOf(document, analyses[index]));
    const words = sentences.flat().flatMap(({ words }) => words);
    const entries = new Set(words.flatMap(({ readings }) => readings.map(({ entry }) => entry)));
    await senses.prepare(entries);
    await labelled.prepare(Array.from(entries, (entry) => this.preprocessor.types.of(entry)));
    const passages = sentences.flat().map(({ passage }) => passage);
    const { transformer, onProgress } = rows.source;
    const encoded = await encode(transformer, passages, (done, total) => onProgress?.("sentences", done, total));

    return (evidence) => {
      const contexts = contextsOf(rows, sentences, encoded);
      const contextOf = (word: Word): EncodedContext => contexts.get(word) as EncodedContext;
      return {
        base: (type) => evidence.base(type),
        predict: (type, surroundings) => {
          const predicted = evidence.predict(type, surroundings);
          const compared = compare(
            rows,
            type,
            senses.of(type.entry),
            labelled,
            contextOf(surroundings.word),
            predicted,
          );
          return Array.from(refiner.weigh(compared), (log) => Math.exp(log) + SMALLEST);
        },
        link: (tokens, settings) => (settings.neighbours > 0 ? this.link(tokens, contextOf, settings) : NO_GRAPH),
      };
    };
  }

  /** Links tokens within their part of speech. A synset's row is that of the first of its words in the shard. */
  private link(tokens: Token[], contextOf: (word: Word) => EncodedContext, { neighbours, seed }: Settings): Graph {
    const { heap, stride, scale } = this.rows.space;
    const rows = this.rows.space.newRows(tokens.length);
    const memory = new Int8Array(heap.memory.buffer);
    const copy = (to: number, from: number): unknown => memory.copyWithin(to, from, from + stride);
    for (const { entry, synsets } of [...new Set(tokens.map(({ type }) => type))].reverse()) {
      const { senses } = this.senses.of(entry);
      for (const synset of synsets) copy(this.synsetRows + synset * stride, (senses.get(synset) as SenseRows).text);
    }
    const sets = PARTS_OF_SPEECH.map((): number[] => []);
    tokens.forEach(({ type, word }, index) => {
      copy(rows + index * stride, contextOf(word).token);
      if (word.readings[0].entry === type.entry) sets[type.part].push(index);
    });
    const types = Int32Array.from(tokens, ({ type }) => type.entry);
    const edges = nearestPairs(heap, { rows, stride, types }, sets, neighbours, seed);
    for (const edge of edges) edge[2] = Math.exp(CONTEXT_SHARPNESS * (edge[2] / scale ** 2 - 1));
    return { edges, senseKernel: { rows: this.synsetRows, stride, scale, sharpness: SENSE_SHARPNESS } };
  }
}
