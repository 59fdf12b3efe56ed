import type { InputToken, Span } from "../../core/document.js";
import { indicesOf } from "../../core/indices.js";
import { toLemma } from "../../inventory/dictionary.js";
import { ALSO_CONTENT, FUNCTION_WORDS } from "./function-words.js";
import { BLOCK, ESCAPED_APOSTROPHE, ESCAPED_LETTER, INLINE, MARKUP_START, OPAQUE } from "./markup.js";

/** How a token is written. In a heading or at the start of a sentence, a capital is `initial`, and says nothing. */
export const SHAPES = ["lower", "initial", "capital", "acronym"] as const;
export const Shape = indicesOf(SHAPES);

/** A piece of the text as it is written. The analyser joins these into words. */
export interface TextToken extends Span {
  /** Lower case, with plain apostrophes and without invisible characters. Empty for addresses and code. */
  form: string;
  shape: number;
  /** Tied to the token before by a hyphen. */
  hyphenated: boolean;
  inputToken?: InputToken;
}

/** Text without punctuation is cut into sentences of this many tokens. */
const LONGEST_SENTENCE = 150;
/** No dictionary has a longer word. */
export const LONGEST_FORM = 100;
/** So many characters at the start of a line show whether it has a list's marker, and whether it is in capitals. */
const MARKER_LENGTH = 8;
const CASE_SAMPLE = 12;

const ABBREVIATIONS = "mr|mrs|ms|dr|prof|st|jr|sr|vs|inc|ltd|co|corp|gen|gov|sen|rep|rev|mt|fig|al|cf|pp|vol|approx";
const LETTER = String.raw`[\p{L}\p{N}\p{M}\u00ad\u200b-\u200d\u2060]`;
const APOSTROPHE = `(?:['’]|${ESCAPED_APOSTROPHE})`;
const TOKEN = new RegExp(
  [
    // Most tokens are plain words, which need try nothing else.
    "[a-z]+(?=[ ,])",
    `(?=${MARKUP_START})(?:(${BLOCK})|(${INLINE}))|(${OPAQUE})`,
    String.raw`(?:\p{L}\.){2,}|(?:${ABBREVIATIONS})\.|\d+(?:[.,:]\d+)+`,
    String.raw`[\p{L}\p{N}]${LETTER}*(?:(?:${APOSTROPHE}\p{L}|${ESCAPED_LETTER})${LETTER}*)*|['’](?:s|re|ve|ll|d|m)\b`,
    String.raw`[.!?]+|[^\s\p{Cf}\p{M}]`,
  ].join("|"),
  "gimu",
);
const CLITIC = new RegExp(`(?:n${APOSTROPHE}t|${APOSTROPHE}(?:s|re|ve|ll|d|m))$`, "i");
const ESCAPE = new RegExp(`(${ESCAPED_APOSTROPHE})|${ESCAPED_LETTER}`, "gi");
const STOP = /^[.!?…]+$/;
const CLOSER = /^["'”’)\]»*_]$/;
const BREAK = /\n[^\n]*\n|\r[^\r\n]*\r|[\f\u2029]/;
/** The start of a Markdown heading, list item or table row. */
const LINE_MARKER = /^(?:[#*•|-]|\d{1,2}[.)])+\s/;

function fold(written: string): string {
  // Normalising a run of accents takes quadratic time.
  if (written.length > LONGEST_FORM || /^[!-%'-~]*$/.test(written)) return written.toLowerCase();
  const plain = written.replace(ESCAPE, (escaped, apostrophe) => (apostrophe ? "'" : escaped[1]));
  return toLemma(plain.replace(/\p{Cf}/gu, "").replaceAll("’", "'"));
}

export function toToken(text: string, start: number, end: number, inputToken?: InputToken): TextToken {
  const written = text.slice(start, end);
  const form = fold(written);
  let shape = Shape.lower;
  if (written !== form && /^\p{Lu}/u.test(written)) {
    shape = written.length > 1 && !/\p{Ll}/u.test(written) ? Shape.acronym : Shape.capital;
  }
  return { start, end, form, shape, hyphenated: false, inputToken };
}

const isWord = (token: TextToken): boolean => /^\p{L}/u.test(token.form);

/** No name explains the capital of "The" or "From", so with one inside it even a full sentence is in Title Case. */
const isTitled = ({ shape, form }: TextToken, at: number, sentence: TextToken[]): boolean =>
  shape === Shape.capital &&
  at > 0 &&
  isWord(sentence[at - 1]) &&
  form.length > 1 &&
  FUNCTION_WORDS.has(form) &&
  !ALSO_CONTENT.has(form) &&
  !/^mrs?\b|\./.test(form);

const OPENERS = new Set(['"', "“", "‘", ":", "``"]);

/** Takes back the capitals that the place of a word explains: at the start, in a title, or in text that is all capitals. */
export function discountCapitals(sentence: TextToken[]): TextToken[] {
  const words = SHAPES.map(() => 0);
  for (const token of sentence) {
    const counts =
      token.shape !== Shape.lower || (words[Shape.lower] === 0 && isWord(token) && !FUNCTION_WORDS.has(token.form));
    if (counts && token.form.length > 1) words[token.shape]++;
  }
  const shouted =
    words[Shape.acronym] > 0 &&
    !sentence.some((token) => token.shape !== Shape.acronym && token.form.length > 1 && isWord(token));
  const title =
    words[Shape.lower] === 0 &&
    words[Shape.capital] > 1 &&
    (!STOP.test(sentence[sentence.length - 1].form) || sentence.some(isTitled));
  let opening = true;
  for (const token of sentence) {
    if (shouted && token.shape !== Shape.lower) token.shape = opening ? Shape.initial : Shape.lower;
    else if (token.shape === Shape.capital && (opening || title)) token.shape = Shape.initial;
    opening = OPENERS.has(token.form) || (opening && !isWord(token));
  }
  return sentence;
}

/** Whether `next` starts a sentence. A single line break does not, as text is often wrapped. */
function startsSentence(text: string, sentence: TextToken[], next: TextToken): boolean {
  const last = sentence[sentence.length - 1];
  if (sentence.length >= LONGEST_SENTENCE) return true;
  if (last.end === next.start) return false;
  const gap = text.slice(last.end, next.start);
  if (gap !== " ") {
    if (BREAK.test(gap)) return true;
    if (/[\r\n]/.test(gap)) {
      if (LINE_MARKER.test(text.slice(next.start, next.start + MARKER_LENGTH)) || sentence[0].form === "#") return true;
      const words =
        last.shape === Shape.lower && isWord(last)
          ? []
          : sentence.filter((token) => token.form.length > 1 && isWord(token));
      const shouted = words.length > 0 && words.every((token) => token.shape === Shape.acronym);
      if (shouted && /\p{Ll}/u.test(text.slice(next.start, next.start + CASE_SAMPLE))) return true;
    }
  }
  let at = sentence.length - 1;
  while (at > 0 && CLOSER.test(sentence[at].form)) at--;
  if (!STOP.test(sentence[at].form)) return false;
  // A quotation goes on in lower case, and a name goes on after an initial.
  if (at < sentence.length - 1 && next.shape === Shape.lower && isWord(next)) return false;
  const before = sentence[at - 1];
  return !(before?.form.length === 1 && before.shape === Shape.capital && before.form !== "i");
}

export function tokenise(text: string): TextToken[][] {
  const sentences: TextToken[][] = [];
  let sentence: TextToken[] = [];
  let hyphenated = false;
  const close = (): void => {
    if (sentence.length > 0) sentences.push(discountCapitals(sentence));
    sentence = [];
  };
  const add = (token: TextToken): void => {
    if (sentence.length > 0 && startsSentence(text, sentence, token)) close();
    token.hyphenated = hyphenated;
    hyphenated = false;
    sentence.push(token);
  };
  for (const match of text.matchAll(TOKEN)) {
    const [written, block, inline, opaque] = match;
    if (block) close();
    if (block || inline) continue;
    const start = match.index;
    const end = start + written.length;
    const clitic = written.length > 2 ? written.search(CLITIC) : -1;
    if (opaque) {
      add({ start, end, form: "", shape: Shape.lower, hyphenated: false, inputToken: undefined });
    } else if (clitic > 0) {
      add(toToken(text, start, start + clitic));
      add(toToken(text, start + clitic, end));
    } else if (
      written.length === 1 &&
      start > 0 &&
      /^[\p{L}\p{N}\p{M}][-‐‑](?:\r?\n)?[\p{L}\p{N}]/u.test(text.slice(start - 1, end + 3))
    ) {
      hyphenated = true;
    } else {
      add(toToken(text, start, end));
    }
  }
  close();
  return sentences;
}
