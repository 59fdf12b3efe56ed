import { offsetsOf } from "../core/tables.js";
import type { PreparedProblem } from "./problem.js";

/** The order in which the kernels keep a problem. A token's place in it is its position. */
export interface Order {
  /** The types that have tokens, by their number of candidates, which makes the kernels' loops predictable. */
  types: Int32Array;
  /** The tokens by type, then document. Those of `types[t]` start at `firstToken[t]`. */
  tokens: Int32Array;
  firstToken: Int32Array;
  /** Per token, its position. */
  positions: Int32Array;
}

export function orderOf({ candidates, types: typeOf, documents }: PreparedProblem): Order {
  const sizes = new Int32Array(candidates.length);
  for (let token = 0; token < typeOf.length; token++) sizes[typeOf[token]]++;
  const used = [...sizes.keys()].filter((type) => sizes[type] > 0);
  const types = Int32Array.from(used.sort((a, b) => candidates[a].length - candidates[b].length));
  const firstToken = offsetsOf(types.map((type) => sizes[type]));
  const next = new Int32Array(candidates.length);
  for (let at = 0; at < types.length; at++) next[types[at]] = firstToken[at];

  const byDocument = new Array<number>(typeOf.length).fill(0).map((_, token) => token);
  if (documents) byDocument.sort((a, b) => documents[a] - documents[b]);
  const tokens = new Int32Array(typeOf.length);
  const positions = new Int32Array(typeOf.length);
  for (const token of byDocument) {
    positions[token] = next[typeOf[token]]++;
    tokens[positions[token]] = token;
  }
  return { types, tokens, firstToken, positions };
}
