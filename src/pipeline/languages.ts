/** Keeps senses from text that is plainly not in the inventory's language, and says so once for a run. */

import { isForeign } from "../analysis/language/foreign.js";
import type { Document } from "../core/document.js";
import type { Inventory } from "../inventory/inventory.js";
import { type Corpus, startsText } from "./shards.js";

/** What a shard's pieces show of their language. */
export interface Verdicts {
  /** The inventory's. */
  language: string;
  /** Per piece, whether it is in another; null if it is too short to tell. */
  foreign: (boolean | null)[];
}

export async function judgeLanguages(inventory: Inventory, pieces: Document[]): Promise<Verdicts> {
  const foreign: Verdicts["foreign"] = [];
  for (const piece of pieces) foreign.push((await isForeign(inventory, piece)) ?? null);
  return { language: inventory.language, foreign };
}

/** So much of a document's id stands in the warning. */
const LONGEST_ID = 200;

/** Collects the verdicts on a corpus's shards, in order. */
export class ForeignPieces {
  private readonly ofShards = new Map<number, Set<number>>();
  private first: { id: string; language: string } | undefined;
  private documents = 0;
  /** Whether the last piece was foreign, and whether any of its document's has been. */
  private wasForeign = false;
  private isCounted = false;

  add(shard: number, pieces: Document[], { language, foreign }: Verdicts): void {
    for (const [at, piece] of pieces.entries()) {
      if (startsText(piece)) this.wasForeign = this.isCounted = false;
      // The scrap at the end of a long document goes with what came before it.
      this.wasForeign = foreign[at] ?? this.wasForeign;
      if (!this.wasForeign) continue;
      this.ofShards.set(shard, (this.ofShards.get(shard) ?? new Set<number>()).add(at));
      this.first ??= { id: piece.id, language };
      if (!this.isCounted) this.documents++;
      this.isCounted = true;
    }
  }

  /** The corpus with those pieces marked. */
  markedIn(corpus: Corpus): Corpus {
    const read = async (shard: number): Promise<Document[]> =>
      (await corpus.read(shard)).map((piece, at) =>
        this.ofShards.get(shard)?.has(at) ? { ...piece, foreign: true } : piece,
      );
    return this.first ? { sizes: corpus.sizes, read } : corpus;
  }

  get warning(): string | undefined {
    if (!this.first) return undefined;
    const name = new Intl.DisplayNames("en", { type: "language" }).of(this.first.language);
    const others = this.documents > 1 ? ` and ${(this.documents - 1).toLocaleString("en")} more` : "";
    return (
      `text that is not in ${name}, the inventory's language, gets no senses: document ` +
      `${this.first.id.slice(0, LONGEST_ID)}${others}. Use an inventory of its language; import --language sets a glossary's`
    );
  }
}
