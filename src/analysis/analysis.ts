import { type Document, type InputToken, PARTS_OF_SPEECH, type Span } from "../core/document.js";
import { indicesOf } from "../core/indices.js";
import type { ContextJudge, SpanContext } from "./context-judge.js";

export const Part = indicesOf(PARTS_OF_SPEECH);

/** The roles of nouns, verbs, adjectives, adverbs and names, whether or not the dictionary has them. */
export const CONTENT_ROLES = [
  ...["noun", "plural", "proper", "verb", "verbS", "verbEd", "verbIng", "adjective", "adverb", "name", "unknown"],
] as const;

/**
 * What a word does in its sentence. Languages other than English use the few that they can tell.
 * A content role has the same index here and in `CONTENT_ROLES`. Apart from that, the order means nothing.
 */
export const ROLES = [
  ...CONTENT_ROLES,
  ...["number", "article", "determiner", "possessive", "subject", "subjectS", "object", "it", "pronoun"],
  ...["preposition", "of", "to", "particle", "modal", "be", "have", "do", "not", "and", "if", "that"],
  ...["wh", "there", "genitive", "comma", "stop", "mark"],
] as const;
export const Role = indicesOf(ROLES);

/** Per part of speech, the role of an uninflected word. */
export const PLAIN_ROLES = PARTS_OF_SPEECH.map((part) => Role[part]);

/** Per role, whether it is one of these. */
function roleSet(...members: (typeof ROLES)[number][]): boolean[] {
  return ROLES.map((role) => members.includes(role));
}

const CONTENT = roleSet(...CONTENT_ROLES);
const NOMINAL = roleSet("noun", "plural", "proper", "name", "unknown");
const VERBAL = roleSet("verb", "verbS", "verbEd", "verbIng");
const PRIMARY_VERBS = roleSet("be", "have", "do");
const DETERMINERS = roleSet("number", "article", "determiner", "possessive");
const PRONOUNS = roleSet("subject", "subjectS", "object", "it", "pronoun");
const PUNCTUATION = roleSet("comma", "stop", "mark");

export const isContent = (role: number): boolean => CONTENT[role];
export const isNominal = (role: number): boolean => NOMINAL[role];
export const isVerbal = (role: number): boolean => VERBAL[role];
/** "Be", "have" and "do", which are auxiliaries or main verbs. */
export const isPrimaryVerb = (role: number): boolean => PRIMARY_VERBS[role];
export const isDeterminer = (role: number): boolean => DETERMINERS[role];
export const isPronoun = (role: number): boolean => PRONOUNS[role];
export const isPunctuation = (role: number): boolean => PUNCTUATION[role];

/** The part of speech of each of Universal Dependencies' tags that has senses. */
export const PART_OF_TAG = new Map(
  Object.entries({ NOUN: Part.noun, PROPN: Part.noun, VERB: Part.verb, ADJ: Part.adjective, ADV: Part.adverb }),
);

/** The text that a reading takes up. */
export interface Extent extends Span {
  /** Of a phrasal verb whose object stands between the two. The span is then the verb's. */
  particle?: Span;
  inputToken?: InputToken;
}

/** A dictionary entry that a word may be. */
export interface Reading {
  entry: number;
  probability: number;
  /** Where that is not the word's own: a split phrasal verb, or the literal head of an expression. */
  extent?: Extent;
}

/** A token, or the tokens of a multiword expression. */
export interface Word {
  start: number;
  end: number;
  /** As `toLemma` writes it. */
  form: string;
  /** The place by frequency of the word vector that stands for it, or -1. */
  rank: number;
  role: number;
  /** Undefined where a capital says nothing: at the start of a sentence, in a heading, in a script without case. */
  capitalised?: boolean;
  /** The likeliest of its own first, summing to 1. Empty for a word that is not to be tagged. */
  readings: Reading[];
  /** The input's own token. */
  inputToken?: InputToken;
  /** What a judge made of the words around it, if the analyser asked one. */
  context?: SpanContext;
}

export type Sentence = Word[];

export function dropFirstReading({ readings }: Word): void {
  readings.shift();
  const rest = readings.reduce((sum, { probability }) => sum + probability, 0);
  for (const reading of readings) reading.probability /= rest;
}

/** Lets `move` change each span that a word holds. */
export function moveWord(word: Word, move: (span: Span) => void): void {
  move(word);
  for (const { extent } of word.readings) {
    if (extent) move(extent);
    if (extent?.particle) move(extent.particle);
  }
}

/** A language's way from text to dictionary entries. */
export interface Analyser {
  /** `parts` lists the parts of speech among which a marked token must find its reading. A judge may help to choose. */
  analyse(document: Document, parts?: readonly number[], judge?: ContextJudge): Sentence[];
  /** The entries of which a written word may be a form. */
  entriesOf(written: string): number[];
}
