import type { InputToken, Span } from "../../core/document.js";
import { READS_AS } from "../../core/markup.js";
import { toLemma } from "../../inventory/dictionary.js";
import { endsWithAbbreviation, isAbbreviation, isInitial } from "./abbreviations.js";
import { discountCapitals, isWord, Shape, type Shaped, STOP } from "./capitals.js";
import { APOSTROPHE, contractionOf, RESPELT } from "./contractions.js";

/** A piece of the text as it is written. The analyser joins these into words. */
export interface TextToken extends Span, Shaped {
  /** Lower case, with plain apostrophes and without invisible characters. Empty for addresses and code. */
  form: string;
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

/** No abbreviation is longer, and so many characters after one show whether it is one. */
const ABBREVIATION_LENGTH = 7;

const LETTER = String.raw`[\p{L}\p{N}\p{M}\u200b-\u200d\u2060]`;
const TOKEN = new RegExp(
  [
    // Most tokens are plain words, which need try nothing else.
    "[a-z]+(?=[ ,])",
    String.raw`(?:\p{L}\.){2,}|\d+(?:[.,:]\d+)+`,
    String.raw`[\p{L}\p{N}]${LETTER}*(?:(?:${APOSTROPHE}\p{L}|_[\p{L}\p{N}])${LETTER}*)*|['’´](?:s|re|ve|ll|d|m)\b`,
    String.raw`[.!?]+|[^\s\p{Cf}\p{M}]`,
  ].join("|"),
  "giu",
);
const APOSTROPHES = new RegExp(APOSTROPHE, "g");
const HYPHEN = /^[\p{L}\p{N}\p{M}][-‐‑](?:\r?\n)?[\p{L}\p{N}]/u;
const HOUR = /^\d\d?(?:[.:]\d\d){0,2}$/;
const CLOSER = /^["'”’)\]»*_]$/;
const BREAK = /\n[^\n]*\n|\r[^\r\n]*\r|[\f\u2029]/;
/** The start of a Markdown heading, list item or table row. */
const LINE_MARKER = /^(?:[#*•|-]|\d{1,2}[.)])+\s/;

function fold(written: string): string {
  // Normalising a run of accents takes quadratic time.
  if (written.length > LONGEST_FORM || /^(?:[!-_a-~]*|`+)$/.test(written)) return written.toLowerCase();
  if (written === READS_AS.object) return "";
  return toLemma(written.replace(/\p{Cf}/gu, "").replace(APOSTROPHES, "'"));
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
  const { form } = sentence[at];
  if (!STOP.test(form))
    return next.shape === Shape.capital && form.endsWith(".") && endsWithAbbreviation(form, next.form);
  // A quotation goes on in lower case, and a name goes on after an initial.
  if (at < sentence.length - 1 && next.shape === Shape.lower && isWord(next)) return false;
  const before = sentence[at - 1];
  const isLetter = form === "." && before?.form.length === 1 && before.shape === Shape.capital && before.form !== "i";
  return !(isLetter && isInitial(sentence[at - 2]?.form, next.form));
}

/** Whether the apostrophe at `end` stands for the g of "walking", and does not close a quotation: 'the cabin'. */
function dropsG(text: string, end: number, sentence: TextToken[]): boolean {
  if (!/^[a-z]{2}in['’´](?!\p{L})/iu.test(text.slice(Math.max(0, end - 4), end + 2))) return false;
  const quotes = sentence.filter(({ form }) => form === "'" || form === "`");
  const last = quotes.at(-1);
  // Within a quotation, only the words that no dictionary has can be told.
  return (
    !last || !/\p{L}/u.test(text[last.end]) || /(?:thin|\b(?:go|do|be)in)$/i.test(text.slice(Math.max(0, end - 5), end))
  );
}

/** The token that starts with a match of `TOKEN`, with the full stop or apostrophe after it if that is its own. */
function tokenAt(text: string, start: number, end: number, sentence: TextToken[]): TextToken {
  const next = text[end];
  if (next === "." && end - start < ABBREVIATION_LENGTH) {
    const after = text.slice(end + 1, end + 1 + ABBREVIATION_LENGTH);
    if (isAbbreviation(text.slice(start, end + 1), after)) return toToken(text, start, end + 1);
  }
  const token = toToken(text, start, end);
  if (next !== " " && token.form.endsWith("in") && dropsG(text, end, sentence)) {
    token.form += "g";
    token.end++;
  } else if (/^[ap]m$/.test(token.form) && HOUR.test(sentence.at(-1)?.form ?? "")) {
    token.form = `${token.form[0]}.m.`;
    token.shape = Shape.lower;
  } else if (token.shape === Shape.lower && next !== "-") token.form = RESPELT.get(token.form) ?? token.form;
  return token;
}

/** The sentences of prose, from which markup and addresses have been taken. */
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
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const start = match.index;
    const end = TOKEN.lastIndex;
    if (end - start === 1 && start > 0 && HYPHEN.test(text.slice(start - 1, end + 3))) {
      hyphenated = true;
      continue;
    }
    const token = tokenAt(text, start, end, sentence);
    TOKEN.lastIndex = token.end;
    const contraction = contractionOf(text, token, sentence.at(-1)?.form);
    if (!contraction) {
      add(token);
      continue;
    }
    const cut = start + contraction.cut;
    for (const [at, part] of [toToken(text, start, cut), toToken(text, cut, token.end)].entries()) {
      part.form = contraction.forms?.[at] ?? part.form;
      add(part);
    }
  }
  close();
  return sentences;
}
