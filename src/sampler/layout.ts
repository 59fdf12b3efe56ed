import { offsetsOf } from "../inventory/tables.js";
import type { TaggerHeap } from "../wasm/tagger.js";
import type { PreparedProblem } from "./problem.js";

// Record sizes in 32-bit words; assembly/records.ts has the fields. Addresses here count such words too.
const TOKEN = 8;
const EDGE = 4;
const GROUP = 5;
const TYPE = 6;
/** The logarithm of 0, such that sums of many stay finite. */
const NEVER = -1e20;
/** Keeps products of kernels and priors clear of subnormal numbers. */
const SMALLEST = 1e-15;

const padded = (candidates: number): number => (candidates + 3) & ~3;

/** Where a type's vectors lie. Its groups' vectors follow each other, `GROUP_VECTORS` each. */
export interface TypePlace {
  candidates: number;
  width: number;
  tokens: number;
  groups: number;
  concentration: number;
  logPi: number;
  tables: number;
  groupVectors: number;
}
/** In this order: counts, tables, prior, evidence. */
export const GROUP_VECTORS = 4;

export interface Layout {
  types: TypePlace[];
  /** Per token of the problem, the address of its marginals. */
  marginals: Int32Array;
}

/** Tokens by type, then document, then place. */
function orderOf({ candidates, types, documents }: PreparedProblem): { order: Int32Array; first: Int32Array } {
  const sizes = new Int32Array(candidates.length);
  for (let token = 0; token < types.length; token++) sizes[types[token]]++;
  const first = offsetsOf(sizes);
  const next = first.slice();
  const order = new Int32Array(types.length);
  let sorted = true;
  for (let token = 0; token < types.length; token++) {
    order[next[types[token]]++] = token;
    if (documents && documents[token] < documents[token - 1]) sorted = false;
  }
  if (documents && !sorted) order.sort((a, b) => types[a] - types[b] || documents[a] - documents[b] || a - b);
  return { order, first };
}

/** Writes a problem into the heap, with every token on its likeliest candidate, and hands it to the kernels. */
export function layOut(
  heap: TaggerHeap,
  problem: PreparedProblem,
  alpha: number,
  gamma: number,
  uniform: () => number,
): Layout {
  const { candidates, types, documents } = problem;
  const { order, first } = orderOf(problem);
  const edges = gamma > 0 ? problem.edges.filter((edge) => edge[2] > 0) : [];
  const startsGroup = (at: number): boolean =>
    at === first[types[order[at]]] || documents?.[order[at]] !== documents?.[order[at - 1]];

  const position = new Int32Array(types.length);
  let groupCount = 0;
  let vectorWords = 0;
  for (let at = 0; at < order.length; at++) {
    position[order[at]] = at;
    const starts = startsGroup(at);
    if (starts) groupCount++;
    vectorWords += padded(candidates[types[order[at]]].length) * (starts ? 2 + GROUP_VECTORS : 2);
  }
  for (const senses of candidates) vectorWords += 4 * padded(senses.length);
  const degrees = new Int32Array(types.length);
  const strongest = new Float64Array(types.length);
  for (const edge of edges) {
    for (let end = 0; end < 2; end++) {
      degrees[position[edge[end]]]++;
      strongest[edge[end]] = Math.max(strongest[edge[end]], edge[2]);
    }
  }
  const firstEdge = offsetsOf(degrees);

  const allocate = (words: number): number => heap.allocate(4 * words) / 4;
  const tokensAt = allocate(TOKEN * (types.length + 1));
  const edgesAt = allocate(EDGE * 2 * edges.length);
  const typesAt = allocate(TYPE * (candidates.length + 1));
  let groupAt = allocate(GROUP * (groupCount + 1));
  let free = allocate(vectorWords);
  const take = (words: number): number => {
    free += words;
    return free - words;
  };
  const ints = new Int32Array(heap.memory.buffer);
  const floats = new Float32Array(heap.memory.buffer);

  // A density matters only up to a factor, so each token's context kernels are scaled to at most 1.
  const filled = firstEdge.slice();
  for (const edge of edges) {
    for (let end = 0; end < 2; end++) {
      const at = edgesAt + EDGE * filled[position[edge[end]]]++;
      ints[at] = 4 * (tokensAt + TOKEN * position[edge[1 - end]]);
      ints[at + 1] = types[edge[1 - end]];
      floats[at + 2] = Math.max(SMALLEST, edge[2] / strongest[edge[end]]);
      floats[at + 3] = Math.max(SMALLEST, edge[2] / strongest[edge[1 - end]]);
    }
  }

  const marginals = new Int32Array(types.length);
  const places = candidates.map((senses, type): TypePlace => {
    const count = senses.length;
    const width = padded(count);
    const [sensesAt, concentration, logPi, ownTables] = [take(width), take(width), take(width), take(width)];
    const tokens = first[type + 1] - first[type];
    const values = take(2 * width * tokens);
    // Without a document level every token is a draw from pi, so the one group's counts are the type's tables.
    const place = {
      candidates: count,
      width,
      tokens,
      groups: 0,
      concentration,
      logPi,
      tables: documents ? ownTables : free,
      groupVectors: free,
    };
    ints.set([4 * groupAt, count, 4 * width, 4 * concentration, 4 * logPi, 4 * place.tables], typesAt + TYPE * type);
    const base = problem.base?.[type];
    const seen = problem.counts?.[type];
    for (let j = 0; j < count; j++) {
      ints[sensesAt + j] = senses[j];
      floats[concentration + j] = Math.max(SMALLEST, alpha * (base ? base[j] : 1 / count) + (seen ? seen[j] : 0));
      floats[logPi + j] = Math.log2(floats[concentration + j]);
    }
    floats.fill(NEVER, logPi + count, logPi + width);
    // Among equals, all of a type's tokens start on the same sense.
    const favourite = Math.floor(uniform() * count);

    let counts = 0;
    for (let at = first[type]; at < first[type + 1]; at++) {
      const token = order[at];
      const record = tokensAt + TOKEN * at;
      if (startsGroup(at)) {
        counts = take(GROUP_VECTORS * width);
        ints[groupAt] = 4 * record;
        for (let vector = 0; vector < GROUP_VECTORS; vector++)
          ints[groupAt + 1 + vector] = 4 * (counts + vector * width);
        const shared = problem.documentEvidence?.[token];
        for (let j = 0; j < count; j++) floats[counts + 3 * width + j] = shared ? Math.max(SMALLEST, shared[j]) : 1;
        groupAt += GROUP;
        place.groups++;
      }
      const own = values + 2 * width * (at - first[type]);
      const evidence = problem.evidence?.[token];
      let z = favourite;
      let best = Number.NEGATIVE_INFINITY;
      for (let step = 0, j = favourite; step < count; step++, j = j + 1 < count ? j + 1 : 0) {
        if (evidence) floats[own + j] = Math.max(NEVER, Math.log2(evidence[j]));
        const weight = floats[concentration + j] * floats[counts + 3 * width + j] * (evidence ? evidence[j] : 1);
        if (weight > best) [z, best] = [j, weight];
      }
      for (let j = count; j < width; j++) floats[own + j] = NEVER;
      const fixed = count === 1 ? 0 : (problem.fixed?.[token] ?? -1);
      if (fixed >= 0) z = fixed;
      floats[counts + z]++;
      marginals[token] = own + width;
      ints[record + 2] = z;
      ints[record + 4] = 4 * sensesAt;
      ints[record + 5] = 4 * (edgesAt + EDGE * firstEdge[at]);
      ints[record + 6] = 4 * own;
      ints[record + 7] = Number(fixed >= 0);
    }
    return place;
  });
  ints[typesAt + TYPE * candidates.length] = 4 * groupAt;
  ints[groupAt] = 4 * (tokensAt + TOKEN * types.length);
  ints[tokensAt + TOKEN * types.length + 5] = 4 * (edgesAt + EDGE * 2 * edges.length);

  // All edges from one type to another share a table of rows. The tables are the next allocation.
  const tablesAt = allocate(0);
  const owner = new Int32Array(candidates.length).fill(-1);
  const table = new Int32Array(candidates.length);
  const largest = { width: 0, tokens: 0, edges: 0, sums: 0 };
  let tableWords = 0;
  places.forEach(({ width, tokens }, type) => {
    const [from, to] = [firstEdge[first[type]], firstEdge[first[type + 1]]];
    for (let at = edgesAt + EDGE * from + 1; at < edgesAt + EDGE * to; at += EDGE) {
      const other = ints[at];
      if (owner[other] !== type) {
        owner[other] = type;
        table[other] = tablesAt + tableWords;
        tableWords += candidates[other].length;
      }
      ints[at] = 4 * table[other];
    }
    largest.width = Math.max(largest.width, width);
    largest.tokens = Math.max(largest.tokens, tokens);
    largest.edges = Math.max(largest.edges, to - from);
    largest.sums = Math.max(largest.sums, width * Math.ceil((to - from) / 2));
  });
  allocate(tableWords);
  const scratch = (words: number): number => heap.allocate(4 * words);
  heap.kernels.useProblem(
    4 * typesAt,
    candidates.length,
    gamma,
    scratch(largest.tokens),
    scratch(largest.width),
    scratch(largest.width),
  );
  heap.kernels.useScratch(scratch(4 * largest.edges), scratch(largest.sums), scratch(2 * largest.edges), scratch(0));
  return { types: places, marginals };
}
