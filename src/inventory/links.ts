import type { Inventory } from "./inventory.js";
import { Lists } from "./tables.js";

/** The synsets that pointers and definitions tie to each synset. A pack holds one direction of each link. */
export function linksOf({ arrays: { linkLengths, links } }: Inventory): Lists {
  const degrees = linkLengths.slice();
  for (let synset = 0, at = 0; synset < linkLengths.length; synset++) {
    for (let other = synset, end = at + linkLengths[synset]; at < end; at++) {
      other += links[at];
      degrees[other]++;
    }
  }
  const lists = new Lists(degrees, new Int32Array(2 * links.length));
  const next = lists.first.slice();
  for (let synset = 0, at = 0; synset < linkLengths.length; synset++) {
    for (let other = synset, end = at + linkLengths[synset]; at < end; at++) {
      other += links[at];
      lists.values[next[synset]++] = other;
      lists.values[next[other]++] = synset;
    }
  }
  return lists;
}
