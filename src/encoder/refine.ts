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
export const FEATURES = [
  ...["expected", "uses", "nearestUse"],
  ...COMPARED.flatMap((row) => [`${row} word`, `${row} text`]),
  // Only a sense with labelled tokens has these.
  ...["labels", "trust", "count", "expectedIfTrusted", "lead", "leadIfTrusted", "leadIfCounted"],
  ...["token labels", "sentence labels", "passage labels", "document labels"],
];

/** The centre of this many labelled tokens is trusted by half. */
const HALF_TRUSTED = 2;

/** A word's senses in one place. */
export interface Compared {
  /** Per sense, its leading `FEATURES`. */
  senses: number[][];
  /** Whether any of the senses has labelled tokens. */
  labelled: boolean;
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
  const nearness = known.map((own) => (own ? rows.similarity(token, own.word) : 0));
  const total = known.reduce((sum, own) => sum + (own?.count ?? 0), 0);
  const usual = known.reduce((sum, own, j) => sum + (own ? (nearness[j] * own.count) / total : 0), 0);

  const describe = (probability: number, j: number): number[] => {
    const { uses, word, text } = senses.get(type.synsets[j]) as SenseRows;
    const expected = Math.log(probability);
    const features = [expected, uses[0] === word ? 0 : Math.log1p(uses.length)];
    features.push(Math.max(...uses.map((use) => rows.similarity(token, use))));
    for (const row of [token, sentence, passage, document, centre])
      features.push(rows.similarity(row, word), rows.similarity(row, text));

    const own = known[j];
    if (!own) return features;
    const trust = own.encoded / (own.encoded + HALF_TRUSTED);
    const lead = nearness[j] - usual;
    features.push(1, trust, Math.log1p(own.count) / 2, trust * expected);
    features.push(lead, lead * trust, (lead * Math.log1p(own.encoded)) / 2);
    features.push(trust * (nearness[j] - rows.similarity(token, centre)));
    for (const row of [sentence, passage, document]) features.push(trust * rows.similarity(row, own.text));
    return features;
  };
  return { senses: predicted.map(describe), labelled: total > 0 };
}

/** A log-linear model over the evidence without the encoder, and the encoder's similarities. */
export class Refiner {
  private readonly first: number;

  constructor(readonly weights = new Weights(fitted)) {
    this.first = weights.table("word", ["alone", "labelled"], FEATURES);
  }

  /** A word that has labelled tokens needs its definitions less, so it has other weights. */
  weightsOf({ labelled }: Compared): number {
    return this.first + (labelled ? FEATURES.length : 0);
  }

  /** The senses' log probabilities. */
  weigh(compared: Compared): Float64Array {
    const { values } = this.weights;
    const first = this.weightsOf(compared);
    const logs = Float64Array.from(compared.senses, (x) =>
      x.reduce((sum, value, f) => sum + values[first + f] * value, 0),
    );
    normaliseLogs(logs, logs.length);
    return logs;
  }
}
