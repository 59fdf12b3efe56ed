import { InputError } from "../core/errors.js";
import { dot, unit, vectorAt, type WordVectors } from "../core/word-vectors.js";

/** Where a sense stands: its node, and the group of nodes among which that one is ranked. */
export interface NodeInGroup {
  node: string;
  group: string;
}

/** Undefined for a word that is no sense, or has no node at the level in question. */
export type Placement = (word: string) => NodeInGroup | undefined;

/** Means over senses. */
export interface TreeScore {
  senses: number;
  /** Of the sense's own node; 1 is the nearest. */
  rank: number;
  /** The rank that random vectors would get. */
  chance: number;
  /** The cosine distance to the own node, less that to the nearest. */
  gap: number;
  nodes: number;
}

export interface TreeEvaluation extends TreeScore {
  groups: ({ group: string } & TreeScore)[];
}

type SenseRank = Pick<TreeScore, "rank" | "gap" | "nodes">;

/** Cosines that differ by less are a tie: subtracting a sense from its node's sum leaves rounding errors. */
const TIE = 1e-9;

function average(ranks: SenseRank[]): TreeScore {
  const mean = (key: keyof SenseRank): number => ranks.reduce((sum, ranked) => sum + ranked[key], 0) / ranks.length;
  return {
    senses: ranks.length,
    rank: mean("rank"),
    chance: (mean("nodes") + 1) / 2,
    gap: mean("gap"),
    nodes: mean("nodes"),
  };
}

/** `nodes` holds the unit vectors of each node's senses. A sense's mean cosine with a node is its product with their mean. */
function rankGroup(nodes: Float64Array[][]): SenseRank[] {
  if (nodes.length < 2) return [];
  const sums = nodes.map((senses) => senses.reduce((sum, sense) => sum.map((value, index) => value + sense[index])));
  return nodes.flatMap((senses, own) =>
    (senses.length < 2 ? [] : senses).map((sense) => {
      const near = (dot(sense, sums[own]) - dot(sense, sense)) / (senses.length - 1);
      const ranked = { rank: 1, gap: 0, nodes: nodes.length };
      for (let other = 0; other < nodes.length; other++) {
        if (other === own) continue;
        const lead = dot(sense, sums[other]) / nodes[other].length - near;
        ranked.rank += lead > TIE ? 1 : lead > -TIE ? 0.5 : 0;
        ranked.gap = Math.max(ranked.gap, lead);
      }
      return ranked;
    }),
  );
}

/**
 * The ranking of Yaginuma, Komiya and Shinnou (2019, section 4): each node is as near to a sense as its senses are on
 * average, the sense itself left out. A sense that is alone in its node, or whose node has no rival, is not ranked.
 */
export function rankInTree(vectors: WordVectors, nodeOf: Placement): TreeEvaluation {
  const tree = new Map<string, Map<string, Float64Array[]>>();
  for (const [row, word] of vectors.words.entries()) {
    const found = nodeOf(word);
    if (!found) continue;
    const nodes = tree.get(found.group) ?? new Map<string, Float64Array[]>();
    const senses = nodes.get(found.node) ?? [];
    senses.push(unit(vectorAt(vectors, row)));
    tree.set(found.group, nodes.set(found.node, senses));
  }
  if (tree.size === 0) throw new InputError("no vector is that of a sense of the inventory, at this level of its tree");
  const groups = [...tree]
    .map(([group, nodes]) => ({ group, ranks: rankGroup([...nodes.values()]) }))
    .filter(({ ranks }) => ranks.length > 0)
    .sort((a, b) => b.ranks.length - a.ranks.length);
  if (groups.length === 0)
    throw new InputError("too few senses to rank: a node needs two senses with vectors, and a rival node");
  return {
    ...average(groups.flatMap(({ ranks }) => ranks)),
    groups: groups.map(({ group, ranks }) => ({ group, ...average(ranks) })),
  };
}
