/* The context model's part in choosing readings. The lattice is weighed without it first, which shows where to ask. */

import { PARTS_OF_SPEECH } from "../../core/document.js";
import { indicesOf } from "../../core/indices.js";
import { type Features, type Weights, WeightTable } from "../../core/weights.js";
import { type Inventory, smoothedCount } from "../../inventory/inventory.js";
import { SENSE_CLASSES, type SpansToJudge, type Verdicts } from "../context-judge.js";
import { LENGTHS, lengthOf } from "./arcs.js";
import { hasTellingCapital } from "./capitals.js";
import { allowsSense, type Hypothesis } from "./hypotheses.js";
import type { Arc, SentenceLattice } from "./lattice.js";
import { columnOf, ROLE_COLUMNS } from "./lexical-weights.js";

/** An arc that is within this of 0 or of 1 is settled. */
const LEAST_DOUBT = 0.005;
/** The ratios are overconfident, and count in a reading's fit at about the power that they have among its senses. */
const RATIO_POWER = 0.7;
/** The later senses of an entry weigh next to nothing. */
const JUDGED_SENSES = 12;
/** Brings logarithms to the range of about 1 that fitting wants. */
const LOG_RANGE = 3;

/** `first` is the logarithm of the arc's probability without the judge, by which that can be trusted less.
 * The others are the fit of its senses. */
const OF_ARC = ["first", ...PARTS_OF_SPEECH] as const;
const OfArc = indicesOf(OF_ARC);

/** So many of an arc's features come first and owe nothing to the judge. */
export const FEATURES_WITHOUT_VERDICT = 2;

const isOpen = ({ probability }: Arc): boolean => probability > LEAST_DOUBT && probability < 1 - LEAST_DOUBT;

/** What a judge is asked about a sentence, and the number of its first span among all those asked about. */
export interface Question extends SpansToJudge {
  first: number;
  /** Per token, the first of `spans` that starts there or later. */
  spanAt: number[];
}

/** The number of an arc's span, or -1. */
export function spanOf({ first, spans, spanAt }: Question, { from, to }: Arc): number {
  for (let span = spanAt[from]; spans[span]?.from === from; span++) if (spans[span].to === to) return first + span;
  return -1;
}

export class SecondOpinion {
  private readonly arcs: WeightTable;
  private readonly biases: WeightTable;
  private readonly classes: WeightTable;
  private readonly ratios = new Float64Array(SENSE_CLASSES.length);

  constructor(
    private readonly inventory: Inventory,
    private readonly weights: Weights,
  ) {
    this.arcs = new WeightTable(weights, "arc", LENGTHS, OF_ARC);
    this.biases = new WeightTable(weights, "bias", LENGTHS, ROLE_COLUMNS);
    this.classes = new WeightTable(weights, "class", ROLE_COLUMNS, SENSE_CLASSES);
  }

  /** The spans of weighed sentences that have a choice: of reading, or later of sense. */
  questionsOf(lattices: SentenceLattice[]): Question[] {
    const { senseLengths } = this.inventory.arrays;
    let first = 0;
    return lattices.map(({ tokens, starting }) => {
      const spans: Question["spans"] = [];
      const spanAt: number[] = [];
      const question = {
        tokens: tokens.map(({ form, shape }) => ({ form, capital: hasTellingCapital(shape) })),
        spans,
        spanAt,
        first,
      };
      for (const arcs of starting) {
        spanAt.push(spans.length);
        for (const arc of arcs) {
          const { entry } = arc.hypothesis;
          const wanted = entry >= 0 && (isOpen(arc) || (arc.probability > LEAST_DOUBT && senseLengths[entry] > 1));
          if (wanted && spanOf(question, arc) < 0) spans.push({ from: arc.from, to: arc.to });
        }
      }
      first += spans.length;
      return question;
    });
  }

  /** Visits each arc that is in doubt, with the features that the verdicts give it. */
  describe(
    { starting }: SentenceLattice,
    question: Question,
    verdicts: Verdicts,
    visit: (arc: Arc, features: Features) => void,
  ): void {
    const { ratios } = this;
    let [known, level] = [-1, 0];
    for (const arcs of starting) {
      for (const arc of arcs) {
        if (!isOpen(arc)) continue;
        const length = lengthOf(arc);
        const column = columnOf(arc.hypothesis.role);
        const features = [this.arcs.at(length, OfArc.first), Math.log(arc.probability) / LOG_RANGE];
        features.push(this.biases.at(length, column), 1);
        const span = spanOf(question, arc);
        if (span >= 0) {
          if (span !== known) [known, level] = [span, this.readClasses(verdicts, span)];
          for (let kind = 0; kind < ratios.length; kind++)
            features.push(this.classes.at(column, kind), (ratios[kind] - level) / LOG_RANGE);
          if (arc.hypothesis.entry >= 0)
            features.push(
              this.arcs.at(length, OfArc.noun + this.inventory.entryParts[arc.hypothesis.entry]),
              this.fit(arc.hypothesis, verdicts, span, level) / LOG_RANGE,
            );
        }
        visit(arc, features);
      }
    }
  }

  /** Adds the verdicts to the arcs' scores, and tells whether any changed. */
  rescore(lattice: SentenceLattice, question: Question, verdicts: Verdicts): boolean {
    let changed = false;
    this.describe(lattice, question, verdicts, (arc, features) => {
      arc.score += this.weights.score(features);
      changed = true;
    });
    return changed;
  }

  /** Fills `ratios`, and gives their log mean exponential. Less that, the ratios of different spans can be compared. */
  private readClasses(verdicts: Verdicts, span: number): number {
    const { ratios } = this;
    let sum = 0;
    for (let kind = 0; kind < ratios.length; kind++) {
      ratios[kind] = verdicts.classRatio(span, kind);
      sum += Math.exp(ratios[kind]);
    }
    return Math.log(sum / ratios.length);
  }

  /** The logarithm of the mean likelihood ratio of a reading's senses, each weighed by its count. */
  private fit({ entry, role }: Hypothesis, verdicts: Verdicts, span: number, level: number): number {
    const { inventory } = this;
    const { firstSense, senseCounts, senseSynsets } = inventory;
    let [sum, total] = [0, 0];
    for (let sense = firstSense[entry], tried = 0; sense < firstSense[entry + 1] && tried < JUDGED_SENSES; sense++) {
      if (!allowsSense(inventory, entry, role, sense)) continue;
      const count = smoothedCount(senseCounts[sense], tried++);
      sum += count * Math.exp(RATIO_POWER * (verdicts.logRatio(span, senseSynsets[sense]) - level));
      total += count;
    }
    return Math.log(sum / total);
  }
}
