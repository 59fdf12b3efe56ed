import type { Document, GivenToken } from "./document.js";

/** What a word does in its sentence. Languages other than English use the few that they can tell. */
export const ROLES = [
  ...["noun", "plural", "proper", "verb", "verbS", "verbEd", "verbIng", "adjective", "adverb"],
  ...["name", "unknown", "number", "article", "determiner", "possessive", "subject", "subjectS", "object", "it"],
  ...["pronoun", "preposition", "of", "to", "particle", "modal", "be", "have", "do", "not", "and", "if", "that"],
  ...["wh", "there", "genitive", "comma", "stop", "mark"],
] as const;

export const Role = Object.fromEntries(ROLES.map((name, index) => [name, index])) as Record<
  (typeof ROLES)[number],
  number
>;

/** The role of an uninflected word of each part of speech. */
export const PLAIN_ROLES = [Role.noun, Role.verb, Role.adjective, Role.adverb];

export const isNominal = (role: number): boolean => role <= Role.proper || role === Role.name || role === Role.unknown;
export const isVerbal = (role: number): boolean => role >= Role.verb && role <= Role.verbIng;
/** Nouns, verbs, adjectives, adverbs and names, whether or not the dictionary has them. */
export const isContent = (role: number): boolean => role <= Role.unknown;

/** The index in PARTS_OF_SPEECH of Universal Dependencies' tags. */
export const PART_OF_TAG = new Map(Object.entries({ NOUN: 0, PROPN: 0, VERB: 1, ADJ: 2, ADV: 3 }));

/** A dictionary entry that a word may be. */
export interface Reading {
  entry: number;
  probability: number;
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
  /** The likeliest first, summing to 1. Empty for a word that is not to be tagged. */
  readings: Reading[];
  /** The input's own token. */
  given?: GivenToken;
}

export type Sentence = Word[];

/** A language's way from text to dictionary entries. */
export interface Analyser {
  /** `parts` lists the parts of speech among which a marked token must find its reading. */
  analyse(document: Document, parts?: readonly number[]): Sentence[];
  /** The entries of which a written word may be a form. */
  entriesOf(written: string): number[];
}
