import type { Document } from "../../core/document.js";
import { type Source, splitChunks } from "../../core/source.js";
import { TextCutter } from "./pieces.js";

/** The whole input is one document. */
export async function* readPlainText({ name, chunks }: Source): AsyncGenerator<Document> {
  const cutter = new TextCutter(name ?? "1");
  for await (const chunk of chunks) yield* cutter.push(chunk);
  yield* cutter.end();
}

/** Each line is a document, however long. Blank lines count in the numbering, and are left out. */
export async function* readTextLines({ name, chunks }: Source): AsyncGenerator<Document> {
  let number = 0;
  const nextLine = (): TextCutter => new TextCutter(name === undefined ? `${++number}` : `${name}:${++number}`);
  const hasText = (piece: Document): boolean => /\S/.test(piece.text);
  let cutter = nextLine();
  for await (const parts of splitChunks(chunks)) {
    for (const part of parts.slice(0, -1)) {
      yield* cutter.end(part).filter(hasText);
      cutter = nextLine();
    }
    yield* cutter.push(parts[parts.length - 1]).filter(hasText);
  }
  yield* cutter.end().filter(hasText);
}
