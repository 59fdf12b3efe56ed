import { type Features, type Weights, WeightTable } from "../../core/weights.js";
import { ROLES, Role } from "../analysis.js";
import { type Hypothesis, plainHypothesis } from "./hypotheses.js";
import type { Lexeme } from "./lexicon.js";
import type { TextToken } from "./tokeniser.js";

/** A hypothesis for the tokens from `from` up to `to`, with the features that it has in its sentence. */
export interface Arc {
  from: number;
  to: number;
  hypothesis: Hypothesis;
  features: Features;
  /** For a split phrasal verb, the token of its particle, which the arc does not cover. Otherwise -1. */
  particle: number;
  /** The sum of its features' weights. */
  score: number;
  /** Set by `weigh`: the arc's own factor, the weights of the paths before and after it, and its probability. */
  factor: number;
  forward: number;
  backward: number;
  probability: number;
}

/** The ways to read a sentence. */
export interface SentenceLattice {
  tokens: TextToken[];
  lexemes: Lexeme[];
  /** The arcs that start at each token. */
  starting: Arc[][];
}

const NO_FEATURES: Features = [];

export function toArc(from: number, to: number, hypothesis: Hypothesis, features = NO_FEATURES, particle = -1): Arc {
  return {
    from,
    to,
    hypothesis,
    features,
    particle,
    score: Number.NaN,
    factor: Number.NaN,
    forward: Number.NaN,
    backward: Number.NaN,
    probability: Number.NaN,
  };
}

const OPENING = toArc(0, 0, plainHypothesis(Role.stop));
OPENING.forward = 1;

/** A conditional random field over the ways to read a sentence: arcs have features, and so have pairs of roles. */
export class Lattice {
  readonly transitions: WeightTable;
  private readonly factors = new Float64Array(ROLES.length ** 2);

  constructor(private readonly weights: Weights) {
    this.transitions = new WeightTable(weights, "after", ROLES, ROLES);
    this.refresh();
  }

  /** Reads the weights of pairs of roles, anew while they are being fitted. */
  refresh(): void {
    for (let before = 0; before < ROLES.length; before++) {
      for (let after = 0; after < ROLES.length; after++) {
        this.factors[before * ROLES.length + after] = Math.exp(this.weights.values[this.transitions.at(before, after)]);
      }
    }
  }

  factor(before: number, after: number): number {
    return this.factors[before * ROLES.length + after];
  }

  /** Scores each arc by its features. */
  score(starting: Arc[][]): void {
    const { weights } = this;
    for (const arcs of starting) {
      for (const arc of arcs) arc.score = weights.score(arc.hypothesis.features) + weights.score(arc.features);
    }
  }

  weigh(starting: Arc[][]): void {
    this.score(starting);
    this.weighPaths(starting);
  }

  /**
   * Forward-backward. `starting[t]` has the arcs from token t; the result has those that end at each position.
   * Rescaling the paths at every token keeps the longest sentence within floating point.
   */
  weighPaths(starting: Arc[][]): Arc[][] {
    const { length } = starting;
    const ending: Arc[][] = [[OPENING]];
    for (let t = 0; t < length; t++) ending.push([]);
    const scales: number[] = [];
    for (let t = 0; t < length; t++) {
      for (const arc of starting[t]) {
        arc.factor = Math.exp(arc.score);
        let incoming = 0;
        for (const before of ending[t])
          incoming += before.forward * this.factor(before.hypothesis.role, arc.hypothesis.role);
        arc.forward = incoming;
        ending[arc.to].push(arc);
      }
      let scale = 0;
      for (const arc of ending[t + 1]) {
        for (let inside = arc.from; inside < t; inside++) arc.factor /= scales[inside];
        arc.forward *= arc.factor;
        scale += arc.forward;
      }
      scale ||= 1;
      scales.push(scale);
      for (const arc of ending[t + 1]) {
        arc.forward /= scale;
        arc.factor /= scale;
      }
    }
    let total = 0;
    for (const arc of ending[length]) total += arc.forward * this.factor(arc.hypothesis.role, Role.stop);
    for (let t = length - 1; t >= 0; t--) {
      for (const arc of starting[t]) {
        const { role } = arc.hypothesis;
        let outgoing = arc.to === length ? this.factor(role, Role.stop) / total : 0;
        if (arc.to < length) {
          for (const after of starting[arc.to])
            outgoing += this.factor(role, after.hypothesis.role) * after.factor * after.backward;
        }
        arc.backward = outgoing;
        arc.probability = arc.forward * outgoing;
      }
    }
    return ending;
  }
}
