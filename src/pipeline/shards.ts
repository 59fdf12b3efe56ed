import type { Document } from "../core/document.js";
import { countWords, SHARD_WORDS } from "../core/size.js";
import { withMarkup } from "../formats/read/markup/pieces.js";
import type { ShardPart } from "./divide.js";
import { stretchOf } from "./halves.js";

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

const wordsOf = ({ text }: Document): number => Math.max(1, countWords(text));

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
    open.words += wordsOf(piece);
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

function piecesIn(pieces: Document[], { from, to, stretch }: ShardPart): Document[] {
  return stretch ? [stretchOf(pieces[from], stretch)] : pieces.slice(from, to);
}

/** Each shard that `divisions` names gives way to its parts. */
export async function divideCorpus(corpus: Corpus, divisions: Map<number, ShardPart[]>): Promise<Corpus> {
  const shards: { words: number; read(): Promise<Document[]> }[] = [];
  for (const [shard, words] of corpus.sizes.entries()) {
    const parts = divisions.get(shard);
    if (!parts) {
      shards.push({ words, read: () => corpus.read(shard) });
      continue;
    }
    const pieces = await corpus.read(shard);
    for (const part of parts) {
      const words = piecesIn(pieces, part).reduce((sum, piece) => sum + wordsOf(piece), 0);
      shards.push({ words, read: async () => piecesIn(await corpus.read(shard), part) });
    }
  }
  return { sizes: shards.map(({ words }) => words), read: (shard) => shards[shard].read() };
}

/** Whether a piece of raw text is its document's first. */
export const startsText = ({ offset }: Document): boolean => !offset;

/** Texts that a program gave, which no reader has looked at for markup. */
export async function readCorpus(pieces: AsyncIterable<Document> | Iterable<Document>): Promise<Corpus> {
  const shards: Shard[] = [];
  for await (const shard of cutShards(withMarkup(pieces))) shards.push(shard);
  return corpusInMemory(shards);
}

export function corpusInMemory(shards: Shard[]): Corpus {
  return { sizes: shards.map(({ words }) => words), read: async (shard) => shards[shard].documents };
}
