import { normaliseLogs } from "../evidence/features.js";
import type { WordType } from "../evidence/word-types.js";
import { Weights } from "../text/weights.js";
import type { Context } from "./contexts.js";
import fitted from "./encoder.weights.json" with { type: "json" };
import type { LabelledTokens } from "./labelled.js";
import type { Rows } from "./rows.js";
import type { SenseRows, WordRows } from "./senses.js";

/** What is compared with a sense's two rows. Being near the word's centre makes a sense near all its tokens. */
const COMPARED = ["token", "sentence", "passage", "document", "centre"];
export const SENSE_FEATURES = [
  ...["expected", "uses", "nearestUse"],
  ...COMPARED.flatMap((row) => [`${row} word`, `${row} text`]),
];
/** What makes a labelled token speak for its sense. */
export const LABEL_FEATURES = [
  ...["bias", "expected", "senseCount", "wordCount", "standsFor"],
  ...["token", "sentence", "passage", "behindNearest", "tokenCentre", "labelCentre"],
];

/** A word's senses in one place. */
export interface Compared {
  senses: number[][];
  labels: { sense: number; features: number[] }[];
}

export function compare(
  rows: Rows,
  type: WordType,
  { senses, centre }: WordRows,
  labelled: LabelledTokens,
  { token, sentence, passage, document }: Context,
  predicted: number[],
): Compared {
  const known = predicted.map((_, j) => labelled.of(type.firstSense + j));
  const wordCount = known.reduce((sum, own) => sum + (own?.count ?? 0), 0);
  const similarities = known.map((own) => own?.tokens.map(({ word }) => rows.similarity(token, word)) ?? []);
  const nearest = Math.max(...similarities.flat());
  const tokenCentre = rows.similarity(token, centre);
  const compared: Compared = { senses: [], labels: [] };
  predicted.forEach((probability, j) => {
    const { uses, word, text } = senses.get(type.synsets[j]) as SenseRows;
    const expected = Math.log(probability);
    const features = [expected, uses[0] === word ? 0 : Math.log1p(uses.length)];
    features.push(Math.max(...uses.map((use) => rows.similarity(token, use))));
    for (const row of [token, sentence, passage, document, centre])
      features.push(rows.similarity(row, word), rows.similarity(row, text));
    compared.senses.push(features);

    const { count = 0, tokens = [] } = known[j] ?? {};
    const counts = [Math.log1p(count) / 2, Math.log1p(wordCount) / 2, Math.log(count / tokens.length)];
    tokens.forEach((label, i) => {
      const features = [
        ...[1, Math.max(-8, expected) / 3, ...counts, similarities[j][i] / 2],
        ...[rows.similarity(sentence, label.sentence) / 2, rows.similarity(passage, label.sentence) / 2],
        ...[nearest - similarities[j][i], tokenCentre / 2, rows.similarity(label.word, centre) / 2],
      ];
      compared.labels.push({ sense: j, features });
    });
  });
  return compared;
}

/** A sense's log odds are weights * features + log(1 + the sum over its labelled tokens of exp(weights * features)). */
export class Refiner {
  private readonly firstOfSenses: number;
  readonly firstOfLabels: number;

  constructor(readonly weights = new Weights(fitted)) {
    this.firstOfSenses = weights.table("sense", ["alone", "labelled"], SENSE_FEATURES);
    this.firstOfLabels = weights.table("label", ["any"], LABEL_FEATURES);
  }

  /** A word that has labelled tokens needs its definitions less, so it has other weights. */
  firstOf({ labels }: Compared): number {
    return this.firstOfSenses + (labels.length > 0 ? SENSE_FEATURES.length : 0);
  }

  /** The senses' log probabilities, and each labelled token's share of its sense's odds. */
  weigh(compared: Compared): { logs: Float64Array; shares: number[] } {
    const { senses, labels } = compared;
    const sums = senses.map(() => 1);
    const terms = labels.map(({ sense, features }) => {
      const term = Math.exp(this.score(this.firstOfLabels, features));
      sums[sense] += term;
      return term;
    });
    const first = this.firstOf(compared);
    const logs = Float64Array.from(senses, (features, j) => this.score(first, features) + Math.log(sums[j]));
    normaliseLogs(logs, logs.length);
    return { logs, shares: terms.map((term, i) => term / sums[labels[i].sense]) };
  }

  private score(first: number, features: number[]): number {
    let score = 0;
    for (let f = 0; f < features.length; f++) score += this.weights.values[first + f] * features[f];
    return score;
  }
}
