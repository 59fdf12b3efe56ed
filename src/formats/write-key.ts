import { UsageError } from "../errors.js";
import type { TaggedWord } from "../model/word.js";
import type { TaggedPiece, WriteContext, Writer } from "./writer.js";

/** The paper's majority variant gives tied senses equal weight. Elsewhere a tie goes to the dictionary's order. */
function answersOf(word: TaggedWord, { options }: WriteContext): string[] {
  if (options.variant !== "flat-majority") return [word.sense];
  // Probabilities are rounded to sum to 1, so equal ones may differ in the last digits.
  return word.candidates.filter(({ probability }) => probability > 0.95 * word.probability).map(({ sense }) => sense);
}

function writePiece({ document, words }: TaggedPiece, context: WriteContext): string {
  if (!document.sentences) {
    throw new UsageError("--to key needs words with ids, from unified, senseval or conllu input: use --to jsonl");
  }
  const lines = words.map((word) => {
    if (word.id === undefined) return "";
    const senses = answersOf(word, context);
    if (document.format !== "senseval") return `${word.id} ${senses.join(" ")}\n`;
    const synsets = senses
      .map((sense) => (sense === word.sense ? word : context.engine.lookup(sense)[0]).synset)
      .map((synset) => synset.replace(/^\d{8}-[nvar]$/, "eng-30-$&"));
    return `${document.id.replace(/\s/g, "_")} ${word.id} ${synsets.join(" ")}\n`;
  });
  return lines.join("");
}

/** An answer for each word that has an id, laid out as the gold key of the input's format is. */
export const writer: Writer = {
  write: (pieces, context) => pieces.map((piece) => writePiece(piece, context)).join(""),
};
