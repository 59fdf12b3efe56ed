import { isContent, type Sentence, type Word } from "../../analysis/analysis.js";
import { COLLOCATIONS_SIZE, writeCollocations } from "../../analysis/collocations.js";
import { informativeness } from "../../inventory/inventory.js";
import type { WordType, WordTypes } from "./word-types.js";

/** Content words on each side in the window, and sentences on each side in the passage. */
const WINDOW = 3;
const PASSAGE = 2;
/** The window stops here, since a sentence of tokenised input may go on for thousands of tokens without a content word. */
const FARTHEST = 150;
/** A word's weight in its document is its count to this power, so that one repeated word cannot drown the rest. */
const REPETITION = 0.6;

/** A word type or an unknown word, as context. */
interface Topic {
  type?: WordType;
  row: number;
  weight: number;
  inDocument: number;
  inPassage: number;
  inSentence: number;
}

/** What surrounds a word. Rows leave out the word itself and its repeats. It is reused from word to word. */
export interface Surroundings {
  word: Word;
  collocations: Uint16Array;
  /** Rows of the word as written, and of the mean of the words around it at growing distances. */
  own: number;
  /** `window`, `sentence` and `passage` are one block of rows in this order, which labelled examples keep whole. */
  window: number;
  sentence: number;
  passage: number;
  document: number;
  /** How many times over the word lies on the link field. */
  inDocument: number;
  /** The total weight of the document's words. */
  mass: number;
}

/** Visits each word that has a reading, with the link field holding its document. */
export function visitSurroundings(
  types: WordTypes,
  sentences: Sentence[],
  wanted: (word: Word) => boolean,
  visit: (surroundings: Surroundings) => void,
): void {
  const { inventory } = types;
  const { space } = inventory;
  const topics = new Map<number, Topic>();
  const topicsOf = sentences.map((sentence) =>
    sentence.map((word): Topic | undefined => {
      for (const { entry } of word.readings) types.of(entry);
      if (!isContent(word.role)) return undefined;
      // Keys below -1 are for words without an entry, which are told apart by their vectors.
      const key = word.readings.length > 0 ? word.readings[0].entry : -2 - word.rank;
      let topic = topics.get(key);
      if (!topic) {
        const type = key >= 0 ? types.of(key) : undefined;
        const rank = type && type.rank >= 0 ? type.rank : word.rank;
        const row = rank < 0 && type ? inventory.synsetRow(type.synsets[0]) : inventory.wordRow(rank);
        topic = { type, row, weight: informativeness(rank), inDocument: 0, inPassage: 0, inSentence: 0 };
        topics.set(key, topic);
      }
      topic.inDocument++;
      return topic;
    }),
  );

  space.heap.scoped(() => {
    const [documentSum, passageSum, sentenceSum, sum] = [0, 0, 0, 0].map(() => space.newSums(1));
    const [window, sentenceRow, passage, document] = space.newRowBlock(4);
    const surroundings: Surroundings = {
      ...{ word: sentences[0]?.[0], collocations: new Uint16Array(COLLOCATIONS_SIZE), own: 0 },
      ...{ window, sentence: sentenceRow, passage, document, inDocument: 0, mass: 0 },
    };
    for (const topic of topics.values()) {
      topic.inDocument **= REPETITION;
      surroundings.mass += topic.inDocument * topic.weight;
      space.add(documentSum, topic.row, topic.inDocument * topic.weight);
      if (topic.type) types.spread(topic.type, topic.inDocument);
    }
    const slide = (index: number, sign: number): void => {
      if (index < 0 || index >= sentences.length) return;
      for (const topic of topicsOf[index]) {
        if (!topic) continue;
        topic.inPassage += sign;
        space.add(passageSum, topic.row, sign * topic.weight);
      }
    };
    const without = (row: number, whole: number, topic: Topic | undefined, times: number): void => {
      space.copy(sum, whole);
      if (topic) space.add(sum, topic.row, -times * topic.weight);
      space.toRow(row, sum);
    };

    for (let index = 0; index < PASSAGE; index++) slide(index, 1);
    sentences.forEach((sentence, index) => {
      slide(index + PASSAGE, 1);
      const around = topicsOf[index];
      const rowAt = (at: number): number =>
        sentence[at].rank < 0 ? (around[at]?.row ?? space.zero) : inventory.wordRow(sentence[at].rank);
      space.clear(sentenceSum);
      for (const topic of around) {
        if (!topic) continue;
        topic.inSentence++;
        space.add(sentenceSum, topic.row, topic.weight);
      }
      sentence.forEach((word, at) => {
        if (word.readings.length === 0 || !wanted(word)) return;
        const topic = around[at];
        space.clear(sum);
        for (let step = -1; step <= 1; step += 2) {
          const end = step < 0 ? Math.max(-1, at - FARTHEST) : Math.min(around.length, at + FARTHEST);
          for (let other = at + step, seen = 0; other !== end && seen < WINDOW; other += step) {
            const near = around[other];
            if (near) seen++;
            if (near && near !== topic) space.add(sum, rowAt(other), near.weight / Math.sqrt(Math.abs(other - at)));
          }
        }
        space.toRow(window, sum);
        surroundings.inDocument = topic?.inDocument ?? 0;
        without(sentenceRow, sentenceSum, topic, topic?.inSentence ?? 0);
        without(passage, passageSum, topic, topic?.inPassage ?? 0);
        without(document, documentSum, topic, surroundings.inDocument);
        writeCollocations(sentence, at, surroundings.collocations);
        surroundings.word = word;
        surroundings.own = rowAt(at);
        visit(surroundings);
      });
      for (const topic of around) if (topic) topic.inSentence = 0;
      slide(index - PASSAGE, -1);
    });
    for (const topic of topics.values()) if (topic.type) types.spread(topic.type, -topic.inDocument);
  });
}
