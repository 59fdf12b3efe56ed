import type { WordVectors } from "../embedding/vectors.js";
import { type Analyser, isContent } from "../text/analysis.js";
import { FRAME_SIZE, writeFrame } from "../text/frame.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import { type Dictionary, spellingOf } from "./dictionary.js";
import { type Inventory, informativeness, type PackArrays } from "./inventory.js";
import { Space } from "./space.js";
import { Lists } from "./tables.js";

const P = (name: string, value: number): number => Number(process.env[name] ?? value);
const WORDS = /[\p{L}\p{M}\p{N}]+/gu;

type Learnt = Pick<PackArrays, "linkLengths" | "links" | "exampleLengths" | "examples">;

/** Centres the vectors on the frequent words' mean and gives them unit length, as rows of `space`. */
function toRows({ words, dimensions, values }: WordVectors, space: Space): number {
  const sample = Math.min(words.length, 50_000);
  const mean = new Float64Array(dimensions);
  for (let i = 0; i < sample * dimensions; i++) mean[i % dimensions] += values[i] / sample;
  const rows = space.newRows(words.length);
  const sum = space.newSums(1);
  const view = space.heap.view(Float32Array, sum, dimensions);
  for (let word = 0; word < words.length; word++) {
    for (let i = 0; i < dimensions; i++) view[i] = (values[word * dimensions + i] - mean[i]) * space.scale;
    space.toRow(rows + word * space.stride, sum);
  }
  return rows;
}

/** Makes a vector for each synset from its words and gloss, smoothed over the synsets that it is linked with. */
export class SenseVectorBuilder {
  private readonly space: Space;
  private readonly wordRows: number;
  private readonly ranks: Map<string, number>;
  /** Per synset, the row of its own words, and its row after smoothing. */
  private readonly own: number;
  private readonly smoothed: number;
  private readonly pointers: Set<number>[];

  constructor(
    private readonly dictionary: Dictionary,
    vectors: WordVectors,
    heap: TaggerHeap,
  ) {
    const { synsets, entries } = dictionary;
    const space = new Space(heap, vectors.dimensions);
    this.space = space;
    this.wordRows = toRows(vectors, space);
    this.ranks = new Map(vectors.words.map((word, rank) => [word, rank]));
    this.own = space.newRows(synsets.length);
    this.smoothed = space.newRows(synsets.length);
    this.pointers = synsets.map(() => new Set());
    synsets.forEach(({ parents, related }, synset) => {
      for (const other of [...parents, ...related]) link(this.pointers, synset, other);
    });

    const members: [lemma: string, share: number][][] = synsets.map(() => []);
    for (const { lemma, senses } of entries) {
      for (const { synset } of senses) members[synset].push([spellingOf(lemma), senses.length ** -P("SHARE", 0)]);
    }
    const sum = space.newSums(1);
    synsets.forEach(({ definition, examples }, synset) => {
      space.clear(sum);
      for (const [lemma, share] of members[synset]) this.addText(sum, lemma, P("MEMBER", 1) * share);
      this.addText(sum, definition, 1);
      for (const example of examples) this.addText(sum, example, P("EXAMPLE", 1));
      space.toRow(this.own + synset * space.stride, sum);
    });
    this.smooth(this.pointers);
  }

  /** The rows of all synsets and of the first `words` words. */
  rows(words: number): Int8Array {
    const synsets = this.space.read(this.smoothed, this.dictionary.synsets.length);
    const rows = new Int8Array(synsets.length + words * this.space.stride);
    rows.set(synsets);
    rows.set(this.space.read(this.wordRows, words), synsets.length);
    return rows;
  }

  /** Links each synset to a sense of each content word of its gloss, and keeps the frames of its examples. */
  readGlosses(draft: Inventory, analyser: Analyser): Learnt {
    const { synsets } = this.dictionary;
    const mentions: [synset: number, entry: number][] = [];
    const examples: number[] = [];
    const exampleLengths = new Int32Array(synsets.length);
    const frame = new Uint16Array(FRAME_SIZE);
    const has = (entry: number, synset: number): boolean =>
      draft.senseSynsets.subarray(draft.firstSense[entry], draft.firstSense[entry + 1]).includes(synset);
    synsets.forEach((source, synset) => {
      [source.definition, ...source.examples].forEach((text, line) => {
        for (const sentence of analyser.analyse({ id: "", text })) {
          sentence.forEach(({ role, form, readings }, at) => {
            if (
              line > 0 &&
              (isContent(role) || readings.length > 0) &&
              analyser.entriesOf(form).some((entry) => has(entry, synset))
            ) {
              writeFrame(sentence, at, frame, 0);
              examples.push(...frame);
              exampleLengths[synset]++;
            } else if (readings.length > 0 && isContent(role) && (line === 0 || P("EXLINK", 0))) {
              mentions.push([synset, readings[0].entry]);
            }
          });
        }
      });
    });

    let links = this.pointers;
    for (let round = 0; round < P("ROUNDS", 1); round++) {
      links = this.pointers.map((others) => new Set(others));
      for (const [synset, entry] of mentions) link(links, synset, this.likeliest(draft, entry, synset));
      this.smooth(links);
    }
    const later = links.map((others, synset) => [...others].filter((other) => other > synset).sort((a, b) => a - b));
    const [linkLengths, steps] = Lists.store(
      later.map((others, synset) => others.map((other, at) => other - (others[at - 1] ?? synset))),
    );
    return { linkLengths, links: steps, exampleLengths, examples: Uint16Array.from(examples) };
  }

  /** The synset that an entry most likely has in the gloss of `home`. */
  private likeliest({ firstSense, senseSynsets, senseCounts }: Inventory, entry: number, home: number): number {
    const { space, smoothed } = this;
    let best = -1;
    let bestScore = Number.NEGATIVE_INFINITY;
    for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) {
      const synset = senseSynsets[sense];
      const prior = Math.log(senseCounts[sense] + 1.5 / (sense - firstSense[entry] + 1) ** 0.7);
      const cosine = space.cosine(smoothed + home * space.stride, smoothed + synset * space.stride);
      const score = prior + LINKCOS * cosine + (this.pointers[home].has(synset) ? 10 : 0);
      if (score > bestScore) [best, bestScore] = [synset, score];
    }
    return best;
  }

  private addText(sum: number, text: string, weight: number): void {
    const lower = text.toLowerCase();
    for (const word of this.ranks.has(lower) ? [lower] : (lower.match(WORDS) ?? [])) {
      const rank = this.ranks.get(word);
      if (rank !== undefined)
        this.space.add(sum, this.wordRows + rank * this.space.stride, weight * informativeness(rank));
    }
  }

  /** Repeats v = unit(v + c unit(A v)), where A is the links' matrix, normalised by degree on both sides. */
  private smooth(links: Set<number>[]): void {
    const { space } = this;
    const { stride } = space;
    space.heap.scoped(() => {
      const sum = space.newSums(1);
      const around = space.newRows(1);
      const weights = links.map((others) => others.size ** -P("DEG", 0.5));
      let from = this.own;
      const steps = P("STEPS", 2),
        mix = P("MIX", 2),
        keep = P("KEEP", 0);
      for (let step = steps; step > 0; step--) {
        const to = step === 1 ? this.smoothed : space.newRows(links.length);
        links.forEach((others, synset) => {
          space.clear(sum);
          for (const other of others) space.add(sum, from + other * stride, weights[other]);
          space.toRow(around, sum);
          space.clear(sum);
          space.add(sum, (keep ? this.own : from) + synset * stride, 1);
          space.add(sum, around, mix);
          space.toRow(to + synset * stride, sum);
        });
        from = to;
      }
    });
  }
}
const LINKCOS = P("LINKCOS", 10);

function link(links: Set<number>[], a: number, b: number): void {
  if (a === b) return;
  links[a].add(b);
  links[b].add(a);
}
