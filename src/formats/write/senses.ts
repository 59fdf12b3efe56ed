import type { TaggedPiece } from "../../model/word.js";
import { alignWords, type WriteContext, type Writer } from "./writer.js";

function writePiece(piece: TaggedPiece, { labelledOnly }: WriteContext): string {
  const { document } = piece;
  const words = labelledOnly ? piece.labelled.map((at) => piece.words[at]) : piece.words;
  let lines = "";
  for (const sentence of alignWords({ ...piece, words, labelled: [] })) {
    const items = sentence
      .filter(({ word, heads }) => heads || !word)
      .map(({ token, word }) => (word?.synset ?? document.text.slice(token.start, token.end)).trim())
      .filter((item) => item !== "");
    if (items.length > 0) lines += `${items.map((item) => item.replace(/\s+/g, "_")).join(" ")}\n`;
  }
  return lines;
}

/** The sequence that embeddings are trained on: a sentence a line, each tagged word replaced by its synset. */
export const writer: Writer = {
  needs: () => ({ tokens: true }),
  write: ({ pieces }, context) => pieces.map((piece) => writePiece(piece, context)).join(""),
};
