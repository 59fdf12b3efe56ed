import { UsageError } from "../../core/errors.js";
import type { ModelOptions } from "../../model/options.js";
import type { TaggedPiece, TaggedWord } from "../../model/word.js";
import type { Writer } from "./writer.js";

/** The paper's majority variant gives tied senses equal weight. Elsewhere a tie goes to the dictionary's order. */
const answersTies = ({ variant }: ModelOptions): boolean => variant === "flat-majority";

/** Probabilities are rounded to sum to 1, so equal ones may differ in the last digits. */
function countTied({ candidates, probability: best }: TaggedWord): number {
  return candidates.filter(({ probability }) => probability > 0.95 * best).length;
}

function writePiece({ document, words, senses }: TaggedPiece, prefix: string, ties: boolean): string {
  if (!document.sentences) {
    throw new UsageError("--to key needs words with ids, from unified, senseval or conllu input: use --to jsonl");
  }
  const lines = words.map((word, at) => {
    if (word.id === undefined) return "";
    const answers = ties && senses ? senses[at].slice(0, countTied(word)) : [word];
    if (document.format !== "senseval") return `${word.id} ${answers.map(({ sense }) => sense).join(" ")}\n`;
    const synsets = answers.map(({ synset }) => prefix + synset);
    return `${document.id.replace(/\s/g, "_")} ${word.id} ${synsets.join(" ")}\n`;
  });
  return lines.join("");
}

/** An answer for each word that has an id, laid out as the gold key of the input's format is. */
export const writer: Writer = {
  needs: (options) => ({ senses: answersTies(options) }),
  write({ pieces, inventory }, { options }) {
    // SemEval's prefix names a version, and the offsets of every other version differ.
    const prefix = inventory === "WordNet 3.0" ? "eng-30-" : "";
    return pieces.map((piece) => writePiece(piece, prefix, answersTies(options))).join("");
  },
};
