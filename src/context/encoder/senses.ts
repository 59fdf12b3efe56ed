import type { Inventory } from "../../inventory/inventory.js";
import type { DictionaryPassages } from "./passages.js";
import type { Rows } from "./rows.js";

/** The rows of one sense of a word. */
export interface SenseRows {
  /** The word in each of the dictionary's examples, or for want of any, before its definition. */
  uses: number[];
  /** The word in its definition and examples together, and the whole of those texts. */
  word: number;
  text: number;
}

export interface WordRows {
  /** By synset. */
  senses: Map<number, SenseRows>;
  /** The word in all its senses. */
  centre: number;
}

/** The dictionary's senses, encoded when their word is first met. */
export class EncodedSenses {
  private readonly known = new Map<number, WordRows>();

  constructor(
    private readonly inventory: Inventory,
    private readonly dictionary: DictionaryPassages,
    private readonly rows: Rows,
  ) {}

  async prepare(entries: Iterable<number>): Promise<void> {
    const missing = [...entries].filter((entry) => !this.known.has(entry));
    await this.rows.each("words of the dictionary", missing, async (entry) =>
      this.known.set(entry, await this.encode(entry)),
    );
  }

  /** Of a prepared entry. */
  of(entry: number): WordRows {
    return this.known.get(entry) as WordRows;
  }

  private async encode(entry: number): Promise<WordRows> {
    const { inventory, dictionary, rows } = this;
    const { stride } = rows.space;
    // Sorted, so that the cache holds whatever the senses' counts are.
    const synsets = [
      ...inventory.senseSynsets.slice(inventory.firstSense[entry], inventory.firstSense[entry + 1]).sort(),
    ];
    // A word with one sense needs a vector only as a neighbour.
    const passages = synsets.map((synset) => [
      dictionary.definition(entry, synset),
      ...(synsets.length > 1 ? dictionary.examples(entry, synset) : []),
    ]);
    let next = await rows.keep(passages.flat());
    const senses = new Map<number, SenseRows>(
      passages.map(({ length }, j) => {
        const texts = Array.from({ length }, (_, i) => next + 2 * i * stride);
        const words = texts.map((row) => row + stride);
        next += 2 * length * stride;
        const [word, text] = length > 1 ? [rows.centre(words), rows.centre(texts)] : [words[0], texts[0]];
        return [synsets[j], { uses: length > 1 ? words.slice(1) : words, word, text }];
      }),
    );
    return { senses, centre: rows.centre([...senses.values()].map(({ word }) => word)) };
  }
}
