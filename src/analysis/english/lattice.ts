import { type Features, type Weights, WeightTable } from "../../core/weights.js";
import { ROLES, Role } from "../analysis.js";
import { type Hypothesis, plainHypothesis } from "./hypotheses.js";

/** A hypothesis for the tokens from `from` up to `to`, with the features that it has in its sentence. */
export interface Arc {
  from: number;
  to: number;
  hypothesis: Hypothesis;
  features: Features;
  /** Set by `weigh`: the arc's own factor, the weights of the paths before and after it, and its probability. */
  factor: number;
  forward: number;
  backward: number;
  probability: number;
}

const NO_FEATURES: Features = [];

export function toArc(from: number, to: number, hypothesis: Hypothesis, features = NO_FEATURES): Arc {
  return {
    from,
    to,
    hypothesis,
    features,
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

  /**
   * Forward-backward. `starting[t]` has the arcs from token t; the result has those that end at each position.
   * Rescaling the paths at every token keeps the longest sentence within floating point.
   */
  weigh(starting: Arc[][]): Arc[][] {
    const { length } = starting;
    const ending: Arc[][] = [[OPENING]];
    for (let t = 0; t < length; t++) ending.push([]);
    const scales: number[] = [];
    for (let t = 0; t < length; t++) {
      for (const arc of starting[t]) {
        arc.factor = Math.exp(this.weights.score(arc.hypothesis.features) + this.weights.score(arc.features));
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
      scales.push(scale || 1);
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
