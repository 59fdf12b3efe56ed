import type { Document } from "../core/document.js";
import type { Census } from "./census.js";
import type { SenseCounts } from "./counts.js";
import type { SenseInfo } from "./lookup.js";
import type { ModelOptions } from "./options.js";
import type { Settings } from "./settings.js";
import type { Needs, TaggedShard, TaggedWord } from "./word.js";

export interface ShardOptions extends ModelOptions {
  /** What the rest of the corpus showed: the sum of `survey` over its other shards. */
  corpus?: SenseCounts;
  /** In the first pass, the number of the corpus's shards. */
  shards?: number;
  /** For experiments: changes to the preset that users have no option for. */
  settings?: Partial<Settings>;
}

/** The one tagging pipeline. A call solves its documents as one problem, so callers keep it to a shard's size. */
export interface Engine {
  /** Differs whenever the pack, domain, labelled examples, background or encoder differ. */
  readonly fingerprint: string;
  /** Tells how large a problem documents would make. */
  readonly census: Census;
  /** The words of each document, and what else a writer needs. A pure function of its arguments. */
  annotate(documents: Document[], options?: ShardOptions, needs?: Needs): Promise<TaggedShard>;
  /** Only the words of `annotate`. */
  tag(documents: Document[], options?: ShardOptions): Promise<TaggedWord[][]>;
  /** A cheaper first pass. Counts of different shards add up, sense by sense. */
  survey(documents: Document[], options?: ShardOptions): Promise<SenseCounts>;
  lookup(query: string): SenseInfo[];
}
