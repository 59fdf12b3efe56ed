import { indicesOf } from "../core/indices.js";
import {
  isContent,
  isDeterminer,
  isNominal,
  isPrimaryVerb,
  isPronoun,
  isPunctuation,
  isVerbal,
  Role,
  type Sentence,
} from "./analysis.js";

/** A word itself, the tokens next to it, its nearest partners (for a verb, subject and object), and theirs in turn. */
const SLOTS = ["self", "before", "after", "left", "right", "farLeft", "farRight"] as const;
export type Slot = (typeof SLOTS)[number];

/**
 * A word's local collocations are a record of 16-bit numbers: the pattern of what follows it, and for each slot the
 * rank of its word's vector plus 1, or 0 for none. Packs and domain files store such records, so the order of `SLOTS`
 * and of `PATTERNS` is part of their format.
 */
export const Collocation = indicesOf(["pattern", ...SLOTS]);
export const COLLOCATIONS_SIZE = 1 + SLOTS.length;
/** A rank from here on does not fit, and counts as none. */
const STORED_RANKS = 0xffff;

// The searches are bounded, so that no text takes more than linear time.
const LONGEST_NOUN_PHRASE = 8;
const MOST_ADVERBS = 20;
const FARTHEST_PARTNER = 5;

/** What follows a word, which for a verb shows its complements. */
export const PATTERNS = [
  ...["nothing", "object", "personObject", "twoObjects", "objectPreposition", "objectVerb", "preposition", "of"],
  ...["infinitive", "clause", "adjective", "gerund", "passive", "other"],
] as const;
const Pattern = indicesOf(PATTERNS);

export const roleAt = (sentence: Sentence, at: number): number =>
  at >= 0 && at < sentence.length ? sentence[at].role : Role.stop;
const isAdverbial = (role: number): boolean => role === Role.adverb || role === Role.not;
const isTensed = (role: number): boolean => role === Role.verbS || role === Role.modal || isPrimaryVerb(role);

/** The last word of the noun phrase that starts at `from`, or -1. */
export function phraseHead(sentence: Sentence, from: number): number {
  if (isPronoun(roleAt(sentence, from))) return from;
  for (let at = from; at < from + LONGEST_NOUN_PHRASE; at++) {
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

/** The nearest word in a direction that is no adverb. */
export function beside(sentence: Sentence, at: number, step: number): number {
  let other = at + step;
  while (isAdverbial(roleAt(sentence, other)) && Math.abs(other - at) < MOST_ADVERBS) other += step;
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
  return isPunctuation(role) || role === Role.and ? Pattern.nothing : Pattern.other;
}

/** The next content word or pronoun in a direction, or -1. */
function partner(sentence: Sentence, from: number, step: number): number {
  for (let at = from + step; Math.abs(at - from) <= FARTHEST_PARTNER; at += step) {
    const role = roleAt(sentence, at);
    if (role === Role.stop) break;
    if ((isContent(role) && role !== Role.adverb) || isPronoun(role)) return at;
  }
  return -1;
}

/** Where in its sentence each slot of a word is filled. An index outside the sentence means that it is not. */
function slotsOf(sentence: Sentence, self: number, pattern: number): Record<Slot, number> {
  const before = self - 1;
  const after = self + 1;
  const left = partner(sentence, self, -1);
  let right = partner(sentence, self, 1);
  if (right >= 0 && !isNominal(sentence[self].role)) right = Math.max(right, phraseHead(sentence, right));
  const farLeft = left < 0 ? -1 : partner(sentence, left, -1);
  // The subject of a passive is the verb's object.
  if (pattern === Pattern.passive) return { self, before, after, left: -1, right: left, farLeft, farRight: right };
  return { self, before, after, left, right, farLeft, farRight: right < 0 ? -1 : partner(sentence, right, 1) };
}

function storedRank(sentence: Sentence, at: number): number {
  const rank = at >= 0 && at < sentence.length ? sentence[at].rank : -1;
  return rank < STORED_RANKS ? rank + 1 : 0;
}

/** Writes the collocations of the word at `at`. */
export function writeCollocations(sentence: Sentence, at: number, record: Uint16Array): void {
  const pattern = patternOf(sentence, at);
  const slots = slotsOf(sentence, at, pattern);
  record[Collocation.pattern] = pattern;
  record[Collocation.self] = storedRank(sentence, slots.self);
  record[Collocation.before] = storedRank(sentence, slots.before);
  record[Collocation.after] = storedRank(sentence, slots.after);
  record[Collocation.left] = storedRank(sentence, slots.left);
  record[Collocation.right] = storedRank(sentence, slots.right);
  record[Collocation.farLeft] = storedRank(sentence, slots.farLeft);
  record[Collocation.farRight] = storedRank(sentence, slots.farRight);
}
