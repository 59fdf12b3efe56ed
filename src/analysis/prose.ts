import type { Document, Markup, Span } from "../core/document.js";
import { READS_AS, shownText } from "../core/markup.js";
import { addressesIn } from "./addresses.js";
import { type Analyser, moveWord, type Sentence } from "./analysis.js";
import type { ContextJudge } from "./context-judge.js";

/** What `analyse` makes of a text as its reader sees it, with the offsets of the text as it is written. */
function seenThrough(text: string, markup: Markup[], analyse: (shown: string) => Sentence[]): Sentence[] {
  if (markup.length === 0) return analyse(text);
  /** Where each character of the shown text starts and ends in `text`. */
  const starts: number[] = [];
  const ends: number[] = [];
  let at = 0;
  for (const { start, end, text: replacement } of [...markup, { start: text.length, end: text.length, text: "" }]) {
    for (; at < start; at++) {
      starts.push(at);
      ends.push(at + 1);
    }
    for (let unit = 0; unit < replacement.length; unit++) {
      starts.push(start);
      ends.push(end);
    }
    at = end;
  }
  const sentences = analyse(shownText(text, markup));
  const move = (span: Span): void => {
    span.start = starts[span.start];
    span.end = ends[span.end - 1];
  };
  for (const sentence of sentences) for (const word of sentence) moveWord(word, move);
  return sentences;
}

const softHyphensIn = (text: string): Markup[] =>
  Array.from(text.matchAll(/\u00ad+/g), ({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
    text: READS_AS.nothing,
  }));

/** Shows a language's analyser only the prose of a document, and keeps no readings of text in another language. */
export class ProseAnalyser implements Analyser {
  constructor(private readonly language: Analyser) {}

  analyse(document: Document, parts?: readonly number[], judge?: ContextJudge): Sentence[] {
    const sentences = document.sentences
      ? this.language.analyse(document, parts, judge)
      : this.analyseRaw(document, parts, judge);
    // Labels find their own readings later.
    for (const word of document.foreign ? sentences.flat() : []) {
      if (!word.inputToken?.marked && !word.inputToken?.labels) word.readings = [];
    }
    return sentences;
  }

  /** Each step may uncover work for the next: an entity may be a soft hyphen, or a part of an address. */
  private analyseRaw({ id, text, markup = [] }: Document, parts?: readonly number[], judge?: ContextJudge): Sentence[] {
    return seenThrough(text, markup, (shown) =>
      seenThrough(shown, softHyphensIn(shown), (joined) =>
        seenThrough(joined, addressesIn(joined), (prose) => this.language.analyse({ id, text: prose }, parts, judge)),
      ),
    );
  }

  entriesOf(written: string): number[] {
    return this.language.entriesOf(written);
  }
}
