import type { Document } from "../text/document.js";
import { countWords, SHARD_WORDS } from "./size.js";

export interface Shard {
  documents: Document[];
  words: number;
}

/** A corpus in shards, wherever they are kept. */
export interface Corpus {
  /** The words of each shard. There is at least one shard. */
  sizes: number[];
  read(shard: number): Promise<Document[]>;
}

/**
 * Groups pieces, in order, into shards whose bounds depend on the pieces alone. A shard is let go only when half
 * another stands behind it, so that the last is no scrap. The first waits for a whole one: in a smaller corpus, the
 * first pass would take all the time that a second thread saves. Gives at least one.
 */
export async function* cutShards(pieces: AsyncIterable<Document> | Iterable<Document>): AsyncGenerator<Shard> {
  let full: Shard | undefined;
  let behind = SHARD_WORDS;
  let open: Shard = { documents: [], words: 0 };
  for await (const piece of pieces) {
    open.documents.push(piece);
    open.words += Math.max(1, countWords(piece.text));
    if (full && open.words >= behind) {
      yield full;
      behind = SHARD_WORDS / 2;
      full = undefined;
    }
    if (open.words >= SHARD_WORDS) {
      full = open;
      open = { documents: [], words: 0 };
    }
  }
  yield full ? { documents: full.documents.concat(open.documents), words: full.words + open.words } : open;
}

export function corpusInMemory(shards: Shard[]): Corpus {
  return { sizes: shards.map(({ words }) => words), read: async (shard) => shards[shard].documents };
}
