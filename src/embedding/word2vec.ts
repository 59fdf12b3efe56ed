import { InputError, UsageError } from "../core/errors.js";
import { errorAt, quote, type Source, splitLines } from "../core/source.js";
import { vectorAt, type WordVectors } from "../core/word-vectors.js";

const MAX_DIMENSIONS = 10_000;
const MAX_WORD_BYTES = 100_000;
const CHUNK_LENGTH = 1 << 20;
const HEADER = /^\s*(\d+)[ \t]+(\d+)\s*$/;
const [NEWLINE, SPACE] = [0x0a, 0x20];

/** Asked of each word of a file in turn. The vectors of the others are checked, but take no memory. */
export type WordFilter = (word: string) => boolean;

/** Gathers a file's entries. It grows with them, because a header's count may be wrong. */
class Entries {
  count = 0;
  private readonly words = new Set<string>();
  private values = new Float32Array();
  private last = "";

  constructor(
    private readonly name: string,
    private readonly keep: WordFilter | undefined,
    readonly dimensions: number,
    readonly declared?: number,
  ) {
    if (dimensions < 1 || dimensions > MAX_DIMENSIONS) {
      throw errorAt(name, 1, `a vector needs 1 to ${MAX_DIMENSIONS} numbers, not ${dimensions}`);
    }
  }

  /** How messages name the entry that comes next. */
  describe(word: string): string {
    return `entry ${this.count + 1}, ${quote(word)},`;
  }

  /** The row to fill. Of a word that stands twice the first row is kept, as gensim does. */
  add(word: string): Float32Array {
    if (this.count === this.declared) {
      throw new InputError(
        `${this.name}: ${this.describe(word)} is beyond the ${this.declared} that the header counts`,
      );
    }
    // A row that is not kept is overwritten by the next.
    const start = this.words.size * this.dimensions;
    if (start === this.values.length) {
      const rows = Math.min(2 * this.words.size + 256, this.declared ?? Number.POSITIVE_INFINITY);
      const larger = new Float32Array(rows * this.dimensions);
      larger.set(this.values);
      this.values = larger;
    }
    // A fresh string: a slice would keep its whole chunk of the file alive.
    this.last = ` ${word}`.slice(1);
    if (this.keep?.(this.last) ?? true) this.words.add(this.last);
    return this.values.subarray(start, start + this.dimensions);
  }

  finish(): WordVectors {
    const { name, count, declared, dimensions } = this;
    const words = [...this.words];
    if (declared !== undefined && count < declared) {
      const last = count > 0 ? `entry ${count}, ${quote(this.last)}` : "the header";
      throw new InputError(`${name}: the header counts ${declared} entries, but the file ends after ${last}`);
    }
    return { words, dimensions, values: this.values.subarray(0, words.length * dimensions) };
  }
}

/** word2vec's text format, or GloVe's, which lacks the header. */
export async function parseTextVectors(source: Source, keep?: WordFilter): Promise<WordVectors> {
  const name = source.name ?? "standard input";
  let entries: Entries | undefined;
  for await (const { text, number } of splitLines(source)) {
    // Other white space, such as U+3000, is a word in some files.
    const fields = text.match(/[^ \t]+/g);
    if (!fields) continue;
    if (!entries && HEADER.test(text)) {
      entries = new Entries(name, keep, Number(fields[1]), Number(fields[0]));
      continue;
    }
    entries ??= new Entries(name, keep, fields.length - 1);
    const first = fields.length - entries.dimensions;
    // A few of GloVe's words have spaces in them.
    const spaced = first > 1 && entries.declared === undefined && Number.isNaN(Number(fields[first - 1]));
    if (first !== 1 && !spaced) {
      throw errorAt(
        name,
        number,
        `${entries.describe(fields[0])} has ${fields.length - 1} numbers, not ${entries.dimensions}`,
      );
    }
    const word = fields.slice(0, first).join("_");
    const row = entries.add(word);
    for (let index = 0; index < row.length; index++) {
      row[index] = Number(fields[first + index]);
      if (!Number.isFinite(row[index])) {
        throw errorAt(
          name,
          number,
          `${entries.describe(word)} has ${quote(fields[first + index])} in place of a number`,
        );
      }
    }
    entries.count++;
  }
  if (!entries) throw new InputError(`${name}: no vectors in it`);
  return entries.finish();
}

/** word2vec's binary format: a header line, then for each entry its word, a space and little-endian float32s. */
export async function parseBinaryVectors(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  name: string,
  keep?: WordFilter,
): Promise<WordVectors> {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const notBinary = `${name}: not word2vec's binary format, which starts with the counts of words and dimensions`;
  let entries: Entries | undefined;
  let rest = new Uint8Array();
  for await (const chunk of chunks) {
    const bytes = new Uint8Array(rest.length + chunk.length);
    bytes.set(rest);
    bytes.set(chunk, rest.length);
    const view = new DataView(bytes.buffer);
    let at = 0;
    if (!entries && bytes.includes(NEWLINE)) {
      at = bytes.indexOf(NEWLINE);
      const header = HEADER.exec(decoder.decode(bytes.subarray(0, at)));
      if (!header) throw new InputError(notBinary);
      entries = new Entries(name, keep, Number(header[2]), Number(header[1]));
    }
    while (entries) {
      // The original program ends each entry with a newline; gensim does not.
      while (bytes[at] === NEWLINE) at++;
      const space = bytes.indexOf(SPACE, at);
      if (space < 0 || space + 1 + 4 * entries.dimensions > bytes.length) break;
      const word = decoder.decode(bytes.subarray(at, space));
      if (/^$|[\0\n]/.test(word)) {
        throw new InputError(`${name}: ${entries.describe(word)} is not a word: the file is damaged, or is text`);
      }
      const row = entries.add(word);
      for (let index = 0; index < row.length; index++) row[index] = view.getFloat32(space + 1 + 4 * index, true);
      if (!row.every(Number.isFinite))
        throw new InputError(`${name}: ${entries.describe(word)} has a value that is not a number`);
      entries.count++;
      at = space + 1 + row.byteLength;
    }
    rest = bytes.subarray(at);
    if (rest.length > MAX_WORD_BYTES + 4 * MAX_DIMENSIONS) break;
  }
  if (!entries) throw new InputError(notBinary);
  if (rest.length > 0)
    throw new InputError(`${name}: ${entries.describe(decoder.decode(rest).split(" ", 1)[0])} is cut short`);
  return entries.finish();
}

/** A short decimal that reads back as the same float32. Arithmetic finds it several times faster than toPrecision. */
function decimal(value: number): number {
  for (let scale = 1e6; scale <= 1e15; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

function headerOf({ words, dimensions }: WordVectors): string {
  const unfit = words.find((word) => /^$|[ \t\r\n\0]/.test(word));
  if (unfit !== undefined) throw new UsageError(`word2vec's formats cannot hold the word ${quote(unfit)}`);
  return `${words.length} ${dimensions}\n`;
}

/** word2vec's text format, in chunks. No precision is lost. */
export function* formatTextVectors(vectors: WordVectors): Generator<string> {
  let chunk = headerOf(vectors);
  const numbers = new Array<number>(vectors.dimensions).fill(0);
  for (const [row, word] of vectors.words.entries()) {
    const vector = vectorAt(vectors, row);
    for (let index = 0; index < vector.length; index++) numbers[index] = decimal(vector[index]);
    chunk += `${word} ${numbers.join(" ")}\n`;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}

/** word2vec's binary format, in chunks. */
export function* formatBinaryVectors(vectors: WordVectors): Generator<Uint8Array> {
  const { words, dimensions, values } = vectors;
  const encoder = new TextEncoder();
  yield encoder.encode(headerOf(vectors));
  const rowsPerChunk = Math.ceil(CHUNK_LENGTH / 4 / dimensions);
  for (let row = 0; row < words.length; ) {
    const heads = words.slice(row, row + rowsPerChunk).map((word) => encoder.encode(`${word} `));
    const chunk = new Uint8Array(heads.reduce((sum, head) => sum + head.length + 4 * dimensions + 1, 0));
    const view = new DataView(chunk.buffer);
    let at = 0;
    for (const head of heads) {
      chunk.set(head, at);
      at += head.length;
      for (let index = 0; index < dimensions; index++, at += 4)
        view.setFloat32(at, values[row * dimensions + index], true);
      chunk[at++] = NEWLINE;
      row++;
    }
    yield chunk;
  }
}
