import type { Random } from "../sampler/random.js";
import type { Lessons } from "./lessons.js";

/** Enough tokens for a few hundred targets, which serve as each other's wrong answers. */
const BATCH = 1500;

export interface LessonBatch {
  lessons: Lessons;
  sentences: number[];
}

function shuffle<T>(items: T[], random: Random): T[] {
  for (let at = items.length - 1; at > 0; at--) {
    const other = random.below(at + 1);
    [items[at], items[other]] = [items[other], items[at]];
  }
  return items;
}

/** One pass over all lessons, in random order. A batch is of one kind, whose own frequencies its ratios are against. */
export function batchesOf(kinds: Lessons[], random: Random): LessonBatch[] {
  const batches: LessonBatch[] = [];
  for (const lessons of kinds) {
    const { text } = lessons;
    // Sentences of like length keep the recurrent steps full. The noise mixes them anew in each pass.
    const keys = Array.from(
      { length: text.sentences },
      (_, sentence) => text.lengthOf(sentence) * (1 + random.uniform()),
    );
    let tokens = BATCH;
    for (const sentence of [...keys.keys()].sort((a, b) => keys[a] - keys[b])) {
      if (tokens >= BATCH) {
        batches.push({ lessons, sentences: [] });
        tokens = 0;
      }
      batches[batches.length - 1].sentences.push(sentence);
      tokens += text.lengthOf(sentence);
    }
  }
  return shuffle(batches, random);
}
