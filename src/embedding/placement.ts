import { PARTS_OF_SPEECH } from "../core/document.js";
import { UsageError } from "../core/errors.js";
import { articlePath, isArticle } from "../inventory/article.js";
import type { Inventory } from "../inventory/inventory.js";
import type { NodeInGroup, Placement } from "./tree-rank.js";

/** WLSP's names for the depths from 1. */
const DEPTH_NAMES = ["class", "division", "section", "article"];
const SECTION = 3;
const NO_CATEGORY = 255;

export interface LevelOptions {
  /**
   * The nodes to rank: a depth, where the roots have 1; one of WLSP's names for a depth; or "category", WordNet's
   * lexicographer files. By default the categories where there are any, and else depth 3 or the last above the leaves.
   */
  level?: number | string;
  /** The depth of the ancestor that a node shares with its rivals, 0 for none. By default the root. */
  within?: number | string;
}

function toDepth(name: string, value: number | string, least: number): number {
  const depth = DEPTH_NAMES.indexOf(String(value)) + 1 || Number(value);
  if (Number.isInteger(depth) && depth >= least) return depth;
  throw new UsageError(`${name} must be a depth from ${least}, or one of ${DEPTH_NAMES.join(", ")}, not "${value}"`);
}

/** The ids from a root down to the synset, by first parents. */
function pathTo(inventory: Inventory, synset: number): string[] {
  const path = new Set<number>();
  for (let at = synset; at >= 0 && !path.has(at); at = inventory.parents.at(at)[0] ?? -1) path.add(at);
  return Array.from(path, (at) => inventory.synsetIds.at(at)).reverse();
}

function byDepth(pathOf: (word: string) => string[], level: number, within: LevelOptions["within"]): Placement {
  const shared = toDepth("within", within ?? Math.min(1, level - 1), 0);
  if (shared >= level) throw new UsageError(`within must be nearer to the root than the level, depth ${level}`);
  return (word): NodeInGroup | undefined => {
    const path = pathOf(word);
    return path.length < level ? undefined : { node: path[level - 1], group: path[shared - 1] ?? "all" };
  };
}

export function hasCategories({ arrays }: Inventory): boolean {
  return arrays.categories.some((category) => category !== NO_CATEGORY);
}

/** A lexicographer file among those of its part of speech. */
function byCategory(inventory: Inventory): Placement {
  const { entryParts, firstSense, senseSynsets, arrays } = inventory;
  const parts = new Uint8Array(arrays.categories.length);
  entryParts.forEach((part, entry) => {
    for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) parts[senseSynsets[sense]] = part;
  });
  return (word): NodeInGroup | undefined => {
    const synset = inventory.synsetOf(word);
    const category = arrays.categories[synset] ?? NO_CATEGORY;
    return category === NO_CATEGORY ? undefined : { node: `${category}`, group: PARTS_OF_SPEECH[parts[synset]] };
  };
}

/** Places senses in an inventory's tree. Without one they are WLSP's article numbers, which spell their own paths. */
export function placement(inventory: Inventory | undefined, { level, within }: LevelOptions = {}): Placement {
  const categorised = inventory !== undefined && hasCategories(inventory);
  if (level === "category" || (level === undefined && categorised)) {
    if (!categorised) throw new UsageError("this inventory has no categories: give a depth as the level");
    if (within !== undefined) throw new UsageError("within needs a depth as the level");
    return byCategory(inventory);
  }
  if (!inventory)
    return byDepth((word) => (isArticle(word) ? articlePath(word) : []), toDepth("level", level ?? SECTION, 1), within);
  let deepest = 2;
  for (let synset = 0; synset < inventory.synsetIds.length && deepest <= SECTION; synset++) {
    deepest = Math.max(deepest, pathTo(inventory, synset).length);
  }
  const pathOf = (word: string): string[] => pathTo(inventory, inventory.synsetOf(word));
  return byDepth(pathOf, toDepth("level", level ?? Math.min(SECTION, deepest - 1), 1), within);
}
