import { isContent, isNominal, isVerbal, Role, type Sentence } from "./analysis.js";

/**
 * A frame is a word's immediate surroundings, as numbers: the pattern of what follows it, then the word itself and
 * its partners as ranks of word vectors plus 1, or 0 for none. Ranks past 16 bits count as none.
 */
export const SLOTS = ["self", "before", "after", "left", "right", "farLeft", "farRight"] as const;
export const FRAME_SIZE = 1 + SLOTS.length;

/** What follows a word, which for a verb shows its complements. */
export const PATTERNS = [
  ...["nothing", "object", "personObject", "twoObjects", "objectPreposition", "objectVerb", "preposition", "of"],
  ...["infinitive", "clause", "adjective", "gerund", "passive", "other"],
] as const;
const Pattern = Object.fromEntries(PATTERNS.map((name, index) => [name, index])) as Record<
  (typeof PATTERNS)[number],
  number
>;

export const roleAt = (sentence: Sentence, at: number): number =>
  at >= 0 && at < sentence.length ? sentence[at].role : Role.stop;
const isAdverbial = (role: number): boolean => role === Role.adverb || role === Role.not;
const isDeterminer = (role: number): boolean => role >= Role.number && role <= Role.possessive;
const isPronoun = (role: number): boolean => role >= Role.subject && role <= Role.pronoun;
const isTensed = (role: number): boolean => role === Role.verbS || (role >= Role.modal && role <= Role.do);

/** The last word of the noun phrase that starts at `from`, or -1. */
export function phraseHead(sentence: Sentence, from: number): number {
  if (isPronoun(roleAt(sentence, from))) return from;
  for (let at = from; at < from + 8; at++) {
    const role = roleAt(sentence, at);
    if (isNominal(role)) {
      const next = roleAt(sentence, at + 1);
      if (!isNominal(next) && next !== Role.genitive) return at;
    } else if (!isDeterminer(role) && role !== Role.adjective && role !== Role.genitive) {
      if (at === from || !(isVerbal(role) || role === Role.adverb)) break;
    }
  }
  return -1;
}

/** The nearest word in a direction that is no adverb. The search is bounded, so that a list of adverbs takes linear time. */
export function beside(sentence: Sentence, at: number, step: number): number {
  let other = at + step;
  while (isAdverbial(roleAt(sentence, other)) && Math.abs(other - at) < 20) other += step;
  return other;
}

function patternOf(sentence: Sentence, at: number): number {
  if (sentence[at].role === Role.verbEd && roleAt(sentence, beside(sentence, at, -1)) === Role.be)
    return Pattern.passive;
  const next = beside(sentence, at, 1);
  const role = roleAt(sentence, next);
  if (role === Role.that || role === Role.wh || role === Role.subject || role === Role.subjectS) return Pattern.clause;
  const head = phraseHead(sentence, next);
  if (head >= 0) {
    const after = roleAt(sentence, head + 1);
    if (isTensed(after)) return Pattern.clause;
    if (after === Role.to || after === Role.verb || after === Role.adjective) return Pattern.objectVerb;
    if (isDeterminer(after)) return Pattern.twoObjects;
    if (sentence[head].role === Role.object || sentence[head].role === Role.name) return Pattern.personObject;
    return after === Role.preposition ? Pattern.objectPreposition : Pattern.object;
  }
  if (role === Role.preposition || role === Role.particle) return Pattern.preposition;
  if (role === Role.of) return Pattern.of;
  if (role === Role.to) return Pattern.infinitive;
  if (role === Role.adjective) return Pattern.adjective;
  if (role === Role.verbIng) return Pattern.gerund;
  return role >= Role.comma || role === Role.and ? Pattern.nothing : Pattern.other;
}

/** The next content word or pronoun in a direction, within five words, or -1. */
function partner(sentence: Sentence, from: number, step: number): number {
  for (let at = from + step; Math.abs(at - from) <= 5; at += step) {
    const role = roleAt(sentence, at);
    if (role === Role.stop) break;
    if ((isContent(role) && role !== Role.adverb) || isPronoun(role)) return at;
  }
  return -1;
}

/** The places of a word's slots in its sentence, some outside it. A verb's partners are its subject and its object. */
function placesOf(sentence: Sentence, at: number, pattern: number): number[] {
  const left = partner(sentence, at, -1);
  let right = partner(sentence, at, 1);
  if (right >= 0 && !isNominal(sentence[at].role)) right = Math.max(right, phraseHead(sentence, right));
  const farLeft = left < 0 ? -1 : partner(sentence, left, -1);
  if (pattern === Pattern.passive) return [at, at - 1, at + 1, -1, left, farLeft, right];
  return [at, at - 1, at + 1, left, right, farLeft, right < 0 ? -1 : partner(sentence, right, 1)];
}

/** Writes the frame of the word at `at`, and returns the places of its slots. */
export function writeFrame(sentence: Sentence, at: number, frames: Uint16Array, offset: number): number[] {
  frames[offset] = patternOf(sentence, at);
  const places = placesOf(sentence, at, frames[offset]);
  for (let slot = 0; slot < places.length; slot++) {
    const place = places[slot];
    const rank = place >= 0 && place < sentence.length ? sentence[place].rank : -1;
    frames[offset + 1 + slot] = rank < 0xffff ? rank + 1 : 0;
  }
  return places;
}
