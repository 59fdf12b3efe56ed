import type { Document } from "../core/document.js";
import type { VectorSpace } from "../inventory/space.js";
import { densitiesAt } from "../sampler/densities.js";
import type { PreparedProblem } from "../sampler/problem.js";
import type { Answers } from "./answers.js";
import type { Token } from "./tokens.js";
import type { Explanation, Influence } from "./word.js";

const LISTED_NEIGHBOURS = 3;
/** Keeps the odds of a candidate that was never drawn finite. */
const SMALLEST = 1e-9;
/** Two densities that differ by less than this share count as equal. */
const TIE = 1e-9;
const rounded = (value: number): number => Math.round(value * 100) / 100 || 0;

export interface Solved {
  documents: Document[];
  tokens: Token[];
  problem: PreparedProblem;
  marginals: number[][];
  rhat?: number[];
  gamma: number;
}

/**
 * Splits the log odds of a candidate against its best rival. The prior's and the context's terms are exact. Kdens's is
 * taken with every neighbour on its likeliest sense, and what remains is the work of the hierarchy.
 */
export function explainer(
  space: VectorSpace,
  answers: Answers,
  solved: Solved,
): (token: number, candidate: number) => Explanation | undefined {
  const { documents, tokens, problem, marginals, gamma } = solved;
  const best = marginals.map((row) => row.indexOf(Math.max(...row)));
  const densitiesOf = densitiesAt(space.heap, problem, best);

  return (token, j) => {
    const { type, evidence, documentEvidence, fixed } = tokens[token];
    const row = marginals[token];
    if (row.length < 2 || fixed >= 0) return undefined;
    const rival = row.reduce((top, value, other) => (other !== j && (top === j || value > row[top]) ? other : top), j);
    const odds = (values?: ArrayLike<number>): number =>
      values ? Math.log(Math.max(SMALLEST, values[j]) / Math.max(SMALLEST, values[rival])) : 0;

    // The log ratio of the token's own densities is shared out in proportion to each neighbour's part in their difference.
    const edges = densitiesOf(token);
    const [own, ownRival] = [j, rival].map((candidate) => edges.reduce((sum, edge) => sum + edge.own[candidate], 0));
    const slope = Math.abs(own - ownRival) > TIE * own ? Math.log(own / ownRival) / (own - ownRival) : 1 / own;
    const weights = edges.map((edge) => ({
      other: edge.neighbour,
      weight: gamma * (slope * (edge.own[j] - edge.own[rival]) + Math.log(edge.theirs[j] / edge.theirs[rival])),
    }));
    const neighbours = weights.reduce((sum, { weight }) => sum + weight, 0);
    const influences = weights
      .filter(({ other, weight }) => rounded(weight) !== 0 && tokens[other].document < documents.length)
      .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
      .slice(0, LISTED_NEIGHBOURS)
      .map(({ other, weight }): Influence => {
        const { id, text, offset = 0 } = documents[tokens[other].document];
        const { start, end } = tokens[other].word;
        const sense = answers.keysOf(tokens[other].type)[best[other]];
        return {
          document: id,
          start: offset + start,
          end: offset + end,
          text: text.slice(start, end),
          sense,
          weight: rounded(weight),
        };
      });
    const prior = odds(problem.base?.[problem.types[token]]);
    const context = odds(evidence) + odds(documentEvidence);
    const usage = odds(row) - prior - context - neighbours;
    return {
      against: answers.keysOf(type)[rival],
      prior: rounded(prior),
      context: rounded(context),
      usage: rounded(usage),
      neighbours: rounded(neighbours),
      influences,
    };
  };
}
