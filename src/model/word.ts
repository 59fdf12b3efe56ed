import type { PartOfSpeech } from "../text/document.js";

export interface Candidate {
  sense: string;
  probability: number;
}

/** A token in a similar context, and how far its sense moved the answer. */
export interface Influence {
  document: string;
  start: number;
  end: number;
  text: string;
  sense: string;
  /** In natural log odds of the answer against the runner-up. */
  weight: number;
}

/** Why a word got its sense: terms of the natural log odds of `sense` against `against`. */
export interface Explanation {
  against: string;
  /** The dictionary's sense counts. */
  prior: number;
  /** The words around the token, and labelled examples like it. */
  context: number;
  /** The word's other uses in the document, the corpus and the domain. */
  usage: number;
  /** Kdens: other words in similar contexts. `influences` lists the strongest. */
  neighbours: number;
  influences: Influence[];
}

/** A content word with its sense: a line of `--to jsonl`. */
export interface TaggedWord {
  document: string;
  /** The token's own id, where tokenised input gives one. */
  id?: string;
  start: number;
  end: number;
  text: string;
  lemma: string;
  pos: PartOfSpeech;
  sense: string;
  synset: string;
  probability: number;
  gloss: string;
  /** Sorted, and sums to 1. Ties keep the dictionary's order. */
  candidates: Candidate[];
  /** With two or more `chains`: R-hat, which is above 1.01 where they disagree about this word. */
  rhat?: number;
  /** With the `explain` option, for words that have more than one candidate. */
  explanation?: Explanation;
}
