/** Files that are read together may share ids, where a key or CoNLL-U needs each to be its own. */

import type { Document } from "../../core/document.js";

/** Repeated ids are told apart among this many, which bounds the memory. */
const REMEMBERED_IDS = 1_000_000;

/** Keeps apart the ids of one kind that a run reads, in one file or many. */
export class DistinctIds {
  private readonly seen = new Set<string>();
  private count = 0;

  /** The id itself, or without one its number. An id that has come before in its `scope` gains the number. */
  next(own: string | undefined, scope = ""): string {
    this.count++;
    const id = own ?? `${this.count}`;
    // A fresh string: a slice would keep its whole chunk of the file alive.
    const key = JSON.stringify(`${scope} ${id}`);
    if (this.seen.has(key)) return `${id}~${this.count}`;
    if (this.seen.add(key).size > REMEMBERED_IDS) this.seen.clear();
    return id;
  }

  /** What a key calls a token. Senseval's keys name the document too, and CoNLL-U's reader has kept its ids apart. */
  inKey({ id: document, format }: Document, id: string): string {
    return format === "conllu" ? id : this.next(id, format === "senseval" ? document : "");
  }
}

/** For CoNLL-U, whose sentence ids are made of their document's. */
export async function* withDistinctDocuments(pieces: AsyncIterable<Document>): AsyncGenerator<Document> {
  const ids = new DistinctIds();
  let id = "";
  for await (const piece of pieces) {
    if (!piece.offset) id = ids.next(piece.id);
    yield { ...piece, id };
  }
}

/** For a key, which answers an id once. The tokens are changed in place. */
export async function* withDistinctInstances(pieces: AsyncIterable<Document>): AsyncGenerator<Document> {
  const ids = new DistinctIds();
  for await (const piece of pieces) {
    for (const token of piece.sentences?.flat() ?? []) if (token.id) token.id = ids.inKey(piece, token.id);
    yield piece;
  }
}
