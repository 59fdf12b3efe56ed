import { setImmediate } from "node:timers/promises";
import type { TaggedWord } from "../../model/word.js";

/** Few enough words to parse in a few milliseconds. */
const BATCH = 1000;

/** A shard's words between threads. As one message of objects, they would hold up the event loop that receives them. */
export interface PackedWords {
  /** The words of each document. */
  lengths: number[];
  batches: string[];
}

export function packWords(documents: TaggedWord[][]): PackedWords {
  const words = documents.flat();
  const batches: string[] = [];
  for (let i = 0; i < words.length; i += BATCH) batches.push(JSON.stringify(words.slice(i, i + BATCH)));
  return { lengths: documents.map(({ length }) => length), batches };
}

export async function unpackWords({ lengths, batches }: PackedWords): Promise<TaggedWord[][]> {
  const words: TaggedWord[] = [];
  for (const batch of batches) {
    if (words.length > 0) await setImmediate();
    words.push(...JSON.parse(batch));
  }
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return words.slice(end - length, end);
  });
}
