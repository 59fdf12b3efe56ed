/* Whether a full stop belongs to the word before it, and whether it ends the sentence as well. */

import { FUNCTION_WORDS } from "./function-words.js";

const setOf = (words: string): Set<string> => new Set(words.split(" "));

/** These lead up to something, so that no sentence ends with them. */
const LEADING = setOf("mr. mrs. ms. dr. messrs. vs. cf. viz. e.g. i.e.");
/** With a capital these stand before a name. Without one, several are words: "a sales rep". */
const TITLES = setOf("prof. gen. gov. sen. rep. rev. hon. pres. capt. col. lt. sgt. maj. adm. st. mt. ft.");
/** These close a name, and sometimes the sentence with it. */
const NAME_ENDINGS = setOf("inc. ltd. co. corp. bros. jr. sr. ave. blvd. rd. dept. univ.");
/** Words, or letters, unless a number follows. */
const BEFORE_NUMBERS = setOf(
  "fig. figs. no. nos. vol. vols. p. pp. ch. chap. sec. eq. ext. tel. jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec.",
);
/** No words, so the sentence goes on unless a capital follows. */
const SHORTENED = setOf("etc. al. approx. esp. incl. misc. govt. ft. lb. lbs. oz. tsp. tbsp. hr. hrs. yr. yrs. sq.");
/** A letter after one of these is no initial. */
const LETTERED = setOf("vitamin plan type grade class group option appendix section figure table hepatitis exhibit");
const ALSO_NAMES = setOf("may will can");

/** Whether `written`, with its full stop, is an abbreviation where `after` follows it. */
export function isAbbreviation(written: string, after: string): boolean {
  const form = written.toLowerCase();
  if (LEADING.has(form)) return true;
  if (BEFORE_NUMBERS.has(form)) return /^\s?\d/.test(after);
  if (written !== form && (TITLES.has(form) || NAME_ENDINGS.has(form))) return true;
  return (SHORTENED.has(form) || NAME_ENDINGS.has(form)) && /^(?:[,;:)]|\s+[\p{Ll}\d(])/u.test(after);
}

/** No name explains the capital of "The" or "She". */
const opensSentence = (form: string): boolean =>
  FUNCTION_WORDS.has(form) && !ALSO_NAMES.has(form) && form.length > 1 && !form.endsWith(".");

/** Whether an abbreviation's full stop ends the sentence too, given the form of the word with a capital after it. */
export function endsWithAbbreviation(form: string, next: string): boolean {
  if (LEADING.has(form)) return false;
  return opensSentence(next) || (/^[ap]\.m\.$/.test(form) && !next.endsWith("day"));
}

/** Whether a capital letter with a full stop is a name's initial, given the forms on either side. */
export function isInitial(before: string | undefined, next: string): boolean {
  return !LETTERED.has(before ?? "") && !opensSentence(next);
}
