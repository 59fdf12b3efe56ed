/* What an analyser may ask of a context model. */

import { PARTS_OF_SPEECH } from "../core/document.js";

/** The classes of senses: each part of speech, with the nouns that have a capital apart. */
export const SENSE_CLASSES = [...PARTS_OF_SPEECH, "proper"] as const;

/** A sentence, and runs of its tokens in the order of their starts. */
export interface SpansToJudge {
  tokens: { form: string; capital: boolean }[];
  spans: { from: number; to: number }[];
}

/** A span's context vector, as its direction and its length. */
export interface SpanContext {
  row: Int8Array;
  length: number;
}

/** How well senses suit spans, which are numbered through all the sentences. */
export interface Verdicts {
  /** log p(synset | context) / p(synset), up to a constant of the span. */
  logRatio(span: number, synset: number): number;
  /** The mean of that over one of `SENSE_CLASSES`. */
  classRatio(span: number, senseClass: number): number;
  /** A copy, which outlasts the verdicts. */
  contextOf(span: number): SpanContext;
}

export interface ContextJudge {
  /** Reads each sentence once. The verdicts last until `use` returns. */
  judge<T>(sentences: SpansToJudge[], use: (verdicts: Verdicts) => T): T;
}
