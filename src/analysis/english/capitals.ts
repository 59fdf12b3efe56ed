/* What capitals say, and where they say nothing. */

import { indicesOf } from "../../core/indices.js";
import { ALSO_CONTENT, FUNCTION_WORDS } from "./function-words.js";

/**
 * How a token is written. Its case says nothing where it is `initial`, at the start of a sentence, or `uncased`, in a
 * title or in a text without capitals. It is `echoed` if such a word has a telling capital wherever else it stands.
 */
export const SHAPES = ["lower", "initial", "uncased", "echoed", "capital", "acronym"] as const;
export const Shape = indicesOf(SHAPES);

export interface Shaped {
  form: string;
  shape: number;
  /** Whether its whole text is without capitals. */
  inLowerCaseText?: boolean;
}

export const STOP = /^[.!?…]+$/;
const OPENERS = new Set(['"', "“", "‘", ":", "``"]);

export const isWord = ({ form }: Shaped): boolean => /^\p{L}/u.test(form);
export const hasTellingCapital = (shape: number): boolean => shape === Shape.capital || shape === Shape.acronym;

/** No name explains the capital of "The" or "From", so with one inside it even a full sentence is in Title Case. */
const isTitled = ({ shape, form }: Shaped, at: number, sentence: Shaped[]): boolean =>
  shape === Shape.capital &&
  at > 0 &&
  isWord(sentence[at - 1]) &&
  form.length > 1 &&
  FUNCTION_WORDS.has(form) &&
  !ALSO_CONTENT.has(form) &&
  !/^mrs?\b|\./.test(form);

/** Takes back the capitals that the place of a word explains: at the start, in a title, or in text that is all capitals. */
export function discountCapitals<Token extends Shaped>(sentence: Token[]): Token[] {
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
    else if (token.shape === Shape.capital && opening) token.shape = Shape.initial;
    else if (token.shape === Shape.capital && title) token.shape = Shape.uncased;
    opening = OPENERS.has(token.form) || (opening && !isWord(token));
  }
  return sentence;
}

/** Reads a sentence as if its writer used no capitals. */
export function uncase(sentence: Shaped[]): void {
  const first = sentence.find(isWord);
  for (const token of sentence) if (isWord(token)) token.shape = token === first ? Shape.initial : Shape.uncased;
}

/** Weighs each token's case by that of the whole text. */
export function compareCapitals(sentences: Shaped[][]): void {
  if (sentences.every((sentence) => sentence.every(({ shape }) => shape === Shape.lower))) {
    sentences.forEach(uncase);
    for (const token of sentences.flat()) token.inLowerCaseText = true;
    return;
  }
  const names = new Set<string>();
  const all = sentences.flat();
  for (const { shape, form } of all) if (shape === Shape.capital && !FUNCTION_WORDS.has(form)) names.add(form);
  if (names.size === 0) return;
  for (const { shape, form } of all) if (shape === Shape.lower) names.delete(form);
  for (const token of all) {
    if ((token.shape === Shape.initial || token.shape === Shape.uncased) && names.has(token.form))
      token.shape = Shape.echoed;
  }
}
