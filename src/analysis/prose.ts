import type { Document, Markup } from "../core/document.js";
import { READS_AS } from "../core/markup.js";
import { addressesIn } from "./addresses.js";
import type { Analyser, Sentence } from "./analysis.js";

/** What `analyse` makes of a text as its reader sees it, with the offsets of the text as it is written. */
function seenThrough(text: string, markup: Markup[], analyse: (seen: string) => Sentence[]): Sentence[] {
  if (markup.length === 0) return analyse(text);
  let seen = "";
  /** Where each character of `seen` starts and ends in `text`. */
  const starts: number[] = [];
  const ends: number[] = [];
  let at = 0;
  for (const { start, end, text: replacement } of [...markup, { start: text.length, end: text.length, text: "" }]) {
    seen += text.slice(at, start) + replacement;
    for (; at < start; at++) {
      starts.push(at);
      ends.push(at + 1);
    }
    while (starts.length < seen.length) {
      starts.push(start);
      ends.push(end);
    }
    at = end;
  }
  const sentences = analyse(seen);
  for (const sentence of sentences) {
    for (const word of sentence) {
      word.start = starts[word.start];
      word.end = ends[word.end - 1];
    }
  }
  return sentences;
}

const softHyphensIn = (text: string): Markup[] =>
  Array.from(text.matchAll(/\u00ad+/g), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
    text: READS_AS.nothing,
  }));

/** Shows a language's analyser only the prose of a document. */
export class ProseAnalyser implements Analyser {
  constructor(private readonly language: Analyser) {}

  analyse(document: Document, parts?: readonly number[]): Sentence[] {
    const { id, text, markup = [], sentences } = document;
    if (sentences) return this.language.analyse(document, parts);
    // Each step may uncover work for the next: an entity may be a soft hyphen, or a part of an address.
    return seenThrough(text, markup, (shown) =>
      seenThrough(shown, softHyphensIn(shown), (joined) =>
        seenThrough(joined, addressesIn(joined), (prose) => this.language.analyse({ id, text: prose }, parts)),
      ),
    );
  }

  entriesOf(written: string): number[] {
    return this.language.entriesOf(written);
  }
}
