import type { Document } from "../../core/document.js";
import { InputError } from "../../core/errors.js";
import { errorAt, quote, type Source, splitLines } from "../../core/source.js";
import { DistinctIds } from "./ids.js";

/** A line of a key or of an answer file. */
export interface KeyLine {
  /** The document or lexical item, in Senseval's layout. */
  document?: string;
  id: string;
  senses: string[];
  /** Present if every sense has one. */
  weights?: number[];
  /** From 1. */
  number: number;
}

export interface Key {
  name: string;
  lines: KeyLine[];
}

/** A WordNet sense key or synset id, or a WLSP article number. */
const KNOWN_SENSE = /%\d:|\d{8}-[nvars]\b|^\d\.\d{4}\b/;

/**
 * Whether lines are `DOCUMENT ID SENSE...` rather than `ID SENSE...`. Where senses have no known form,
 * a second field that is on every line, and hardly ever the same, is an id.
 */
function hasDocuments(rows: string[][]): boolean {
  const inSecond = rows.filter((fields) => KNOWN_SENSE.test(fields[1] ?? "")).length;
  const later = rows.filter((fields) => fields.slice(1).some((field) => KNOWN_SENSE.test(field))).length - inSecond;
  if (inSecond + later > 0) return later > inSecond;
  return rows.filter((fields) => fields.length >= 3).length > rows.length * 0.9;
}

/** Reads either layout. `!!` starts a comment, and a sense may be followed by `/WEIGHT`. */
export async function parseKey(source: Source): Promise<Key> {
  const name = source.name ?? "standard input";
  const rows: string[][] = [];
  const numbers: number[] = [];
  for await (const { text, number } of splitLines(source)) {
    const fields = text.split("!!", 1)[0].match(/\S+/g);
    if (!fields) continue;
    rows.push(fields);
    numbers.push(number);
  }
  const first = hasDocuments(rows) ? 2 : 1;
  const lines = rows.map((fields, row): KeyLine => {
    const number = numbers[row];
    const id = fields[first - 1];
    if (fields.length <= first || (first === 2 && KNOWN_SENSE.test(id))) {
      const layout = first === 2 ? "a document, an id and a sense" : "an id and a sense";
      throw errorAt(name, number, `expected ${layout}, separated by spaces, but found ${quote(fields.join(" "))}`);
    }
    // A slash may also be part of a sense key's lemma, as in km/h%1:28:00::.
    const tags = fields.slice(first).map((field) => field.split(/\/(?=[^/%]*$)/));
    const bad = tags.find(([, weight]) => weight !== undefined && !/^(\d+\.?\d*|\.\d+)(e[-+]?\d{1,2})?$/i.test(weight));
    if (bad) throw errorAt(name, number, `the weight ${quote(bad[1])} is not a number from 0 up, such as 0.5`);
    const weights = tags.every((tag) => tag.length === 2) ? tags.map(([, weight]) => Number(weight)) : undefined;
    return { document: first === 2 ? fields[0] : undefined, id, senses: tags.map(([sense]) => sense), weights, number };
  });
  return { name, lines };
}

/** A sense as the inventory spells it: `eng-30-00017222-n` is `00017222-n`, and a satellite's `-s` is `-a`. */
export function plainSense(sense: string): string {
  return sense.replace(/^(?:eng-30-)?(\d{8})-([nvars])$/, (_, offset, pos) => `${offset}-${pos === "s" ? "a" : pos}`);
}

/** Gives the tokens that the key names their `labels`, in place. A key that names none of them is an error. */
export async function* attachKey(
  documents: AsyncIterable<Document> | Iterable<Document>,
  key: Key,
): AsyncGenerator<Document> {
  const senses = new Map<string, string[]>();
  for (const { document, id, senses: listed } of key.lines) {
    const name = document === undefined ? id : `${document} ${id}`;
    // Senseval's U is a word for which no sense fits, and P a proper name.
    const known = listed.filter((sense) => sense !== "U" && sense !== "P").map(plainSense);
    if (known.length > 0 && !senses.has(name)) senses.set(name, known);
  }
  const ids = new DistinctIds();
  let matched = false;
  for await (const document of documents) {
    for (const token of document.sentences?.flat() ?? []) {
      if (!token.id) continue;
      const id = ids.inKey(document, token.id);
      // With its document named, an id needs no number to keep it apart from another file's.
      const labels =
        senses.get(id) ??
        senses.get(`${document.id} ${id}`) ??
        senses.get(`${document.id} ${token.id.replace(/~\d+(?=\.\d+$)/, "")}`);
      if (!labels) continue;
      token.labels = labels;
      token.place = undefined;
      matched = true;
    }
    yield document;
  }
  if (!matched) throw new InputError(`${key.name}: none of its ids is that of a word in the corpus`);
}
