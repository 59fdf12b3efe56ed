import type { Document, Markup } from "../../../core/document.js";
import { markupWithin } from "../../../core/markup.js";

/** Text without any of these has no markup, and loads no parser. */
const SIGN =
  /<[a-zA-Z/!?]|&#?\w+;|[`*]|~~|\][(:[]|_(?<![a-zA-Z\d]_)|-->|^[ \t]*(?:>|---|===|\+\+\+)|^WEBVTT|^(?:From|Date|To|Subject|Received|Return-Path|Message-I[Dd]):? /m;

/** One script, comment or block of code may be this long, in characters. A longer one may be read as text. */
export const LONGEST_MARKUP = 4_000_000;

/** Holds back the pieces of a document until enough of what follows has come to show where their markup ends. */
class Window {
  private readonly pieces: Document[] = [];
  private length = 0;
  /** Markup that began in a piece that has gone, and with which the first of `pieces` starts. */
  private carried: Markup[] = [];
  private opensDocument = false;

  get isEmpty(): boolean {
    return this.pieces.length === 0;
  }

  get isFull(): boolean {
    return this.length >= 3 * LONGEST_MARKUP;
  }

  add(piece: Document): void {
    if (this.isEmpty) this.opensDocument = !piece.offset;
    this.pieces.push(piece);
    this.length += piece.text.length;
  }

  /** Lets go of the pieces that have at least `margin` characters after them. */
  async release(margin: number): Promise<Document[]> {
    const { findMarkup } = await import("./find.js");
    const text = this.pieces.map((piece) => piece.text).join("");
    const from = this.carried[0]?.end ?? 0;
    const found = findMarkup(text.slice(from), this.opensDocument);
    const markup = this.carried.concat(found.map((one) => ({ ...one, start: from + one.start, end: from + one.end })));
    const released: Document[] = [];
    let [start, first, last] = [0, 0, 0];
    for (const piece of this.pieces) {
      const end = start + piece.text.length;
      if (text.length - end < margin) break;
      while (markup[first]?.end <= start) first++;
      while (markup[last]?.start < end) last++;
      released.push(
        last > first ? { ...piece, markup: markupWithin(markup.slice(first, last), { start, end }) } : piece,
      );
      start = end;
    }
    this.carried = markupWithin(markup.slice(first, last), { start, end: text.length });
    this.pieces.splice(0, released.length);
    this.length -= start;
    this.opensDocument = false;
    return released;
  }
}

/** The same pieces, each of raw text with its markup, which is found across the cuts of its document. */
export async function* withMarkup(pieces: AsyncIterable<Document> | Iterable<Document>): AsyncGenerator<Document> {
  const window = new Window();
  for await (const piece of pieces) {
    if (!window.isEmpty && (!piece.offset || piece.sentences)) yield* await window.release(0);
    if (window.isEmpty && (piece.sentences || !SIGN.test(piece.text))) {
      yield piece;
      continue;
    }
    window.add(piece);
    if (window.isFull) yield* await window.release(LONGEST_MARKUP);
  }
  if (!window.isEmpty) yield* await window.release(0);
}
