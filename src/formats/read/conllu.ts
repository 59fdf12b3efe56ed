import type { Document } from "../../core/document.js";
import { errorAt, type Line, quote, type Source, splitLines } from "../../core/source.js";
import { DistinctIds } from "./ids.js";
import { MAX_SENTENCE_TOKENS, SentenceJoiner, type UnplacedToken } from "./pieces.js";

/** The lines of words, as against comments, multiword tokens (`1-2`) and empty nodes (`1.1`). */
export const WORD_LINE = /^\s*\d+\t/;

export interface ConlluOptions {
  /** Take a `Sense` that has a `SenseProb` for an earlier run's guess, not for a label. */
  skipGuesses?: boolean;
  /** A label that is no sense of its word is an error. */
  checkLabels?: boolean;
  sentenceIds?: DistinctIds;
}

/** The value of an attribute in the MISC column. */
export function attribute(misc: string, name: string): string | undefined {
  if (!misc.includes(name)) return undefined;
  // One that is typed by hand may have spaces around it, and come after that of an earlier run.
  const found = misc.split("|").findLast((part) => part.split("=", 1)[0].trim() === name);
  return found?.includes("=") ? found.slice(found.indexOf("=") + 1).trim() : undefined;
}

const ESCAPES: Record<string, string> = { "\\": "\\\\", "|": "\\p", ",": "\\c", " ": "\\s" };

/** A sense id as a value in the MISC column. */
export function escapeSense(sense: string): string {
  return sense.replace(/[\\|,\s]/g, (character) => ESCAPES[character] ?? "\\s");
}

function unescapeSense(value: string): string {
  return value.replace(/\\./g, (code) => Object.keys(ESCAPES).find((key) => ESCAPES[key] === code) ?? code);
}

/** Gives a token what MISC says of its sense. `count` is the number of its sentence's words. */
function addSense(
  token: UnplacedToken["token"],
  misc: string,
  count: number,
  place: string,
  options: ConlluOptions,
): void {
  const value = attribute(misc, "Sense");
  if (!value || value === "_") return;
  const senses = value.split(",").map((sense) => unescapeSense(sense.trim()));
  const synset = attribute(misc, "Synset");
  if (!options.skipGuesses || !attribute(misc, "SenseProb")) token.labels = senses;
  else if (synset) token.guess = { senses, synset: unescapeSense(synset) };
  if (options.checkLabels) token.place = place;
  const indices = attribute(misc, "SenseWords")
    ?.split(",")
    .map((id) => Number(id) - 1);
  if (indices?.every((index) => Number.isInteger(index) && index >= 0 && index < count)) token.senseWords = indices;
}

function toToken(columns: string[], id: string): UnplacedToken {
  const [, form, lemma, tag, , , head, relation, , misc] = columns;
  const token: UnplacedToken["token"] = { id };
  if (lemma !== "_") token.lemma = lemma;
  if (tag !== "_") token.tag = tag.toUpperCase();
  if (head !== "_") token.head = Number(head) - 1;
  if (relation !== "_") token.relation = relation;
  // UnidicInfo starts with the lemma's reading.
  const pronunciation = attribute(misc, "UnidicInfo")?.split(",", 1)[0];
  if (pronunciation) token.pronunciation = pronunciation;
  return { form, token };
}

function parseWords(
  lines: Line[],
  sentenceId: string,
  name: string | undefined,
  options: ConlluOptions,
): UnplacedToken[] {
  const words: UnplacedToken[] = [];
  const count = lines.filter(({ text }) => WORD_LINE.test(text)).length;
  for (const { text, number } of lines) {
    const line = text.trim();
    if (line.startsWith("#")) continue;
    const columns = line.split("\t");
    if (columns.length !== 10) {
      throw errorAt(name, number, `CoNLL-U has 10 columns separated by tabs, but this line has ${columns.length}`);
    }
    if (columns.includes(""))
      throw errorAt(name, number, `column ${columns.indexOf("") + 1} is empty: write _ for none`);
    const [id, , , , , , head] = columns;
    if (/^\d+[-.]\d+$/.test(id)) continue;
    if (id !== `${words.length + 1}`) {
      throw errorAt(name, number, `expected word ${words.length + 1} or a blank line, but the ID is ${quote(id)}`);
    }
    if (head !== "_" && !(/^\d+$/.test(head) && Number(head) <= count)) {
      throw errorAt(name, number, `the HEAD ${quote(head)} is not a word of the sentence`);
    }
    const word = toToken(columns, `${sentenceId}.${id}`);
    addSense(word.token, columns[9], count, `${name ?? "standard input"}:${number}`, options);
    words.push(word);
  }
  return words;
}

/** The runs of lines between blank lines. */
async function* splitBlocks(source: Source): AsyncGenerator<Line[]> {
  let block: Line[] = [];
  for await (const line of splitLines(source)) {
    if (/\S/.test(line.text)) {
      if (block.push(line) > MAX_SENTENCE_TOKENS) {
        throw errorAt(source.name, block[0].number, `the sentence has more than ${MAX_SENTENCE_TOKENS} lines`);
      }
    } else if (block.some(({ text }) => !text.trimStart().startsWith("#"))) {
      // Comments that stand alone go with the next sentence.
      yield block;
      block = [];
    }
  }
  if (block.length > 0) yield block;
}

function comment(block: Line[], pattern: RegExp): RegExpExecArray | null {
  return pattern.exec(block.find(({ text }) => pattern.test(text))?.text ?? "");
}

/** `# newdoc` starts a document. A word's id is its sentence's id, or else number, a dot and its own ID. */
export async function* readConllu(source: Source, options: ConlluOptions = {}): AsyncGenerator<Document> {
  const { name } = source;
  const joiner = new SentenceJoiner("conllu");
  const ids = options.sentenceIds ?? new DistinctIds();
  let documents = 0;
  for await (const block of splitBlocks(source)) {
    const newdoc = comment(block, /^\s*#\s*newdoc\b(?:\s+id\s*=(.*))?/);
    if (newdoc || documents === 0) {
      documents++;
      const place = documents === 1 ? name : name && `${name}:${block[0].number}`;
      joiner.startDocument(newdoc?.[1]?.trim() || place || `${documents}`);
    }
    const sentenceId = comment(block, /^\s*#\s*sent_id\s*=(.*)/)?.[1]
      .trim()
      .replace(/\s/g, "_");
    const words = parseWords(block, ids.next(sentenceId || undefined), name, options);
    joiner.add(words, `${block.map(({ text }) => text).join("\n")}\n\n`);
    yield* joiner.take();
  }
  joiner.endDocument();
  yield* joiner.take();
}
