import { InputError } from "../core/errors.js";
import { errorAt, quote, type Source, splitLines } from "../core/source.js";
import type { Inventory } from "./inventory.js";

/** How often each synset of some parts of speech, or anything below it, was counted. */
export interface Frequencies {
  counts: Map<number, number>;
  /** Per part of speech that the file covers, the sum over its roots. */
  totals: Map<number, number>;
}

const LINE = /^(\d{1,8})([nv])\s+(\d+\.?\d*(?:e[-+]?\d{1,2})?)(\s+ROOT)?$/;

/** Reads an information content file of WordNet::Similarity: a line `wnver::HASH`, then `OFFSETpos COUNT [ROOT]`. */
export async function readFrequencies(source: Source, inventory: Inventory): Promise<Frequencies> {
  const counts = new Map<number, number>();
  const totals = new Map<number, number>();
  for await (const { text, number } of splitLines(source)) {
    const line = text.trim();
    if (line === "" || line.startsWith("wnver::")) continue;
    const [, offset, pos, count, root] = LINE.exec(line) ?? [];
    if (!offset)
      throw errorAt(
        source.name,
        number,
        `expected a synset and its count, as in "1930n 69661", but found ${quote(line)}`,
      );
    const synset = inventory.synsetOf(`${offset.padStart(8, "0")}-${pos}`);
    if (synset < 0)
      throw errorAt(
        source.name,
        number,
        `${inventory.name} has no synset ${offset}${pos}: is the file for another version?`,
      );
    counts.set(synset, Number(count));
    const part = "nv".indexOf(pos);
    if (root) totals.set(part, (totals.get(part) ?? 0) + Number(count));
  }
  if (totals.size === 0)
    throw new InputError(`${source.name}: no line is marked ROOT, so it is no information content file`);
  return { counts, totals };
}
