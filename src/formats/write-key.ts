import { UsageError } from "../errors.js";
import type { TaggedPiece, WriteContext, Writer } from "./writer.js";

function writePiece({ document, words }: TaggedPiece, _context: WriteContext): string {
  if (!document.sentences) {
    throw new UsageError("--to key needs words with ids, from unified, senseval or conllu input: use --to jsonl");
  }
  let lines = "";
  for (const word of words) {
    if (word.id === undefined) continue;
    if (document.format !== "senseval") lines += `${word.id} ${word.sense}\n`;
    else
      lines += `${document.id.replace(/\s/g, "_")} ${word.id} ${word.synset.replace(/^\d{8}-[nvar]$/, "eng-30-$&")}\n`;
  }
  return lines;
}

/** An answer for each word that has an id, laid out as the gold key of the input's format is. */
export const writer: Writer = {
  write: (pieces, context) => pieces.map((piece) => writePiece(piece, context)).join(""),
};
