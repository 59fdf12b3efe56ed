/** What the package exports both in Node and in browsers. */

export type { Progress } from "../corpus/passes.js";
export type { Sentences } from "../embedding/corpus.js";
export type { TrainingOptions } from "../embedding/options.js";
export { mostSimilar, type Neighbour } from "../embedding/similar.js";
export type { WordVectors } from "../embedding/vectors.js";
export { InputError, UsageError } from "../errors.js";
export type { TextInput } from "../formats/jsonl.js";
export type { SenseInfo } from "../model/lookup.js";
export type { ModelOptions } from "../model/options.js";
export type { Candidate, Explanation, Influence, TaggedWord } from "../model/word.js";
export { type Convergence, convergenceOf } from "../sampler/convergence.js";
export type { Problem, SamplerOptions } from "../sampler/problem.js";
export { type Posterior, sample } from "../sampler/sample.js";
export type { Label, PartOfSpeech } from "../text/document.js";
export type { CallOptions, Tagger, Text } from "./tagger.js";
