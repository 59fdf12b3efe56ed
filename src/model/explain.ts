import type { Space } from "../inventory/space.js";
import type { PreparedProblem } from "../sampler/problem.js";
import type { Document } from "../text/document.js";
import type { Answers } from "./answers.js";
import type { Token } from "./tokens.js";
import type { Explanation, Influence } from "./word.js";

const LISTED_NEIGHBOURS = 3;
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
  space: Space,
  answers: Answers,
  solved: Solved,
): (token: number, candidate: number) => Explanation | undefined {
  const { documents, tokens, problem, marginals, gamma } = solved;
  const { senseKernel } = problem;
  const best = marginals.map((row) => row.indexOf(Math.max(...row)));
  const kernel = (a: number, j: number, b: number): number => {
    const [first, second] = [tokens[a].type.synsets[j], tokens[b].type.synsets[best[b]]];
    if (typeof senseKernel === "function") return Math.max(1e-20, senseKernel(first, second));
    const { rows, stride, scale, sharpness } = senseKernel;
    const dot = space.heap.kernels.dot(rows + first * stride, rows + second * stride, stride);
    return Math.exp(sharpness * (dot / scale ** 2 - 1));
  };
  const around = tokens.map((): [other: number, context: number][] => []);
  for (const edge of problem.edges) {
    around[edge[0]].push([edge[1], edge[2]]);
    around[edge[1]].push([edge[0], edge[2]]);
  }
  const density = (token: number, j: number): number =>
    around[token].reduce((sum, [other, context]) => sum + context * kernel(token, j, other), 0);
  const densities = tokens.map((_, token) => density(token, best[token]));

  return (token, j) => {
    const { type, evidence, documentEvidence, fixed } = tokens[token];
    const row = marginals[token];
    if (row.length < 2 || fixed >= 0) return undefined;
    const rival = row.reduce((top, value, other) => (other !== j && (top === j || value > row[top]) ? other : top), j);
    const odds = (values?: ArrayLike<number>): number =>
      values ? Math.log(Math.max(1e-9, values[j]) / Math.max(1e-9, values[rival])) : 0;

    // The log ratio of the token's own densities is shared out in proportion to each neighbour's part in their difference.
    const [own, ownRival] = [density(token, j), density(token, rival)];
    const slope = Math.abs(own - ownRival) > 1e-9 * own ? Math.log(own / ownRival) / (own - ownRival) : 1 / own;
    const weights = around[token].map(([other, context]) => {
      const [withAnswer, withRival] = [context * kernel(token, j, other), context * kernel(token, rival, other)];
      const rest = Math.max(0, densities[other] - context * kernel(token, best[token], other));
      return {
        other,
        weight: gamma * (slope * (withAnswer - withRival) + Math.log((rest + withAnswer) / (rest + withRival))) || 0,
      };
    });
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
