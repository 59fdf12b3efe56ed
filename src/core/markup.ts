import type { Markup, Span } from "./document.js";

/** What a reader sees in place of markup, other than a character that it encodes. */
export const READS_AS = {
  /** The sentence, and even the word, reads on as if it were not there. */
  nothing: "",
  space: " ",
  lineBreak: "\n",
  /** Ends a sentence. */
  paragraphBreak: "\n\n",
  /** Code or an address, which fills a place in its sentence but has no sense: the object replacement character. */
  object: "\ufffc",
} as const;

/** The markup that reaches into a stretch of a text, with offsets into that stretch. */
export function markupWithin(markup: Markup[], { start: from, end: to }: Span): Markup[] {
  return markup
    .filter(({ start, end }) => start < to && end > from)
    .map(({ start, end, text }) => ({ start: Math.max(start, from) - from, end: Math.min(end, to) - from, text }));
}

/** A text as its reader sees it. */
export function shownText(text: string, markup: Markup[] = []): string {
  const parts = markup.map((one, at) => text.slice(markup[at - 1]?.end ?? 0, one.start) + one.text);
  return parts.join("") + text.slice(markup.at(-1)?.end ?? 0);
}
