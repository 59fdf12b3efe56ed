import type { Document } from "../text/document.js";
import type { ModelOptions } from "./options.js";
import type { TaggedWord } from "./word.js";

/** What a stretch of text says about how often each sense is used. Plain data. */
export interface SenseCounts {
  senses: number[];
  counts: number[];
}

export interface ShardOptions extends ModelOptions {
  /** What the rest of the corpus showed: the sum of `survey` over its other shards. */
  corpus?: SenseCounts;
}

/** The one tagging pipeline. A call solves its documents as one problem, so callers keep it to a shard's size. */
export interface Engine {
  /** Differs whenever the pack, domain, labelled examples, background or encoder differ. */
  readonly fingerprint: string;
  /** The words of each document. A pure function of its arguments. */
  tag(documents: Document[], options?: ShardOptions): Promise<TaggedWord[][]>;
  /** A cheaper first pass. Counts of different shards add up, sense by sense. */
  survey(documents: Document[], options?: ShardOptions): Promise<SenseCounts>;
  /** The sentences of raw text, as the analyser cuts it. Offsets are into the piece's `text`, without its `offset`. */
  tokenise(document: Document): { start: number; end: number }[][];
}
