import { alignWords, type TaggedPiece, type WriteContext, type Writer } from "./writer.js";

function writePiece({ document, words }: TaggedPiece, { engine, labelledOnly }: WriteContext): string {
  const labelled = new Set(labelledOnly ? document.sentences?.flat().flatMap((token) => token.labels && token.id) : []);
  const kept = labelledOnly ? words.filter(({ id }) => id !== undefined && labelled.has(id)) : words;
  let lines = "";
  for (const sentence of alignWords({ document, words: kept }, engine)) {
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
  write: (pieces, context) => pieces.map((piece) => writePiece(piece, context)).join(""),
};
