import type { Document } from "../../core/document.js";
import { errorAt, type Source, splitLines } from "../../core/source.js";
import { SentenceJoiner, type UnplacedToken } from "./pieces.js";

/** Stands for each word that the file neither labels nor names. */
const PLACEHOLDER = "_";

/**
 * NINJAL's BCCWJ-WLSP: a row per token, with its article number but without its word or any sentence break.
 * A sample is a document of one sentence, whose tokens are already those of the sense sequence.
 */
export async function* readBccwj(source: Source): AsyncGenerator<Document> {
  // The rows of one sample are not always together or in order, so the file is read whole.
  const samples = new Map<string, { position: number; form: string }[]>();
  for await (const { text, number } of splitLines(source)) {
    const columns = text.split("\t").map((column) => column.trim());
    if (columns.every((column) => column === "") || columns[1] === "サンプル") continue;
    const [, sample, position, end, label = ""] = columns;
    if (!sample || !/^\d+$/.test(position) || !/^\d+$/.test(end)) {
      throw errorAt(source.name, number, "expected BCCWJ-WLSP's columns, with tabs: subcorpus, sample, start, end...");
    }
    const rows = samples.get(sample) ?? [];
    samples.set(sample, rows);
    // Dashes, and pairs such as 1.5020&1.7700, name no single article.
    rows.push({ position: Number(position), form: /^\d\.\d{4}$/.test(label) ? label : columns[10] || PLACEHOLDER });
  }
  const joiner = new SentenceJoiner("bccwj");
  for (const [sample, rows] of samples) {
    joiner.startDocument(sample);
    joiner.add(rows.sort((a, b) => a.position - b.position).map(({ form }): UnplacedToken => ({ form, token: {} })));
    joiner.endDocument();
    yield* joiner.take();
  }
}
