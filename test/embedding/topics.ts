import fc from "fast-check";

export const DRINKS = ["tea", "milk", "coffee", "juice", "water"];
export const TOOLS = ["hammer", "saw", "drill", "nail", "screw"];

/** Sentences of eight words, each drawn from one of the topics. */
export function topicSentences(topics: string[][], count: number): string[] {
  const sentences = topics.map((words) => fc.array(fc.constantFrom(...words), { minLength: 8, maxLength: 8 }));
  return fc.sample(fc.noBias(fc.oneof(...sentences)), { seed: 1, numRuns: count }).map((words) => words.join(" "));
}
