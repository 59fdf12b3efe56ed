import type { Analyser, Sentence, Word } from "../../analysis/analysis.js";
import type { Inventory } from "../../inventory/inventory.js";
import { sensesIn } from "../../inventory/members.js";
import type { Passage } from "./pieces.js";

const SYNONYMS = 4;
const EXAMPLES = 4;

/** A sentence of a document, with some of its words as spans. */
export function passageOf(text: string, sentence: Sentence, words: Word[]): Passage {
  const from = sentence[0].start;
  return {
    text: text.slice(from, sentence[sentence.length - 1].end),
    spans: words.map(({ start, end }) => ({ start: start - from, end: end - from })),
  };
}

/** What the dictionary says of a word's senses, as passages whose one span is the word. */
export class DictionaryPassages {
  constructor(
    private readonly inventory: Inventory,
    private readonly analyser: Analyser,
  ) {}

  /** "bank, depository: a financial institution..." */
  definition(entry: number, synset: number): Passage {
    const synonyms = this.membersOf(synset).filter((other) => other !== entry);
    const lemmas = [entry, ...synonyms.slice(0, SYNONYMS)].map((one) => this.inventory.lemma(one));
    const text = `${lemmas.join(", ")}: ${this.inventory.definition(synset)}`;
    return { text, spans: [{ start: 0, end: lemmas[0].length }] };
  }

  /** A word's vector is mostly its spelling, so where an example uses a synonym, the word takes its place. */
  examples(entry: number, synset: number): Passage[] {
    const members = this.membersOf(synset);
    const own: Passage[] = [];
    const borrowed: Passage[] = [];
    for (const text of this.inventory.examples(synset)) {
      const words = this.analyser.analyse({ id: "", text }).flat();
      const entries = words.map(({ form }) => this.analyser.entriesOf(form));
      const word = words[entries.findIndex((found) => found.includes(entry))];
      const synonym = words[entries.findIndex((found) => found.some((other) => members.includes(other)))];
      if (word) own.push({ text, spans: [{ start: word.start, end: word.end }] });
      else if (synonym) {
        const { start, end } = synonym;
        const lemma = this.inventory.lemma(entry);
        borrowed.push({
          text: text.slice(0, start) + lemma + text.slice(end),
          spans: [{ start, end: start + lemma.length }],
        });
      }
    }
    return [...own, ...borrowed].slice(0, EXAMPLES);
  }

  /** The most frequent first. */
  private membersOf(synset: number): number[] {
    const rank = (entry: number): number => this.inventory.rankOfEntry(entry) >>> 0;
    const entries = sensesIn(this.inventory, synset).map((sense) => this.inventory.entryOfSense(sense));
    return entries.sort((a, b) => rank(a) - rank(b));
  }
}
