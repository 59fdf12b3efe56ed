import { SENTENCE_END } from "#wasm/cbow";
import { InputError } from "../core/errors.js";
import type { TrainingOptions } from "./options.js";

/** Sentences, each as its tokens or as a string in which white space separates them. */
export type Sentences = Iterable<string | readonly string[]> | AsyncIterable<string | readonly string[]>;

/** Tokens in a block: a few milliseconds of training. A window does not reach across the end of a block. */
export const BLOCK_LENGTH = 32768;
/** The capacity of a Map. */
const MAX_TYPES = 2 ** 24;

/** Where a corpus waits between epochs, as blocks of type numbers. Only the last block may be short. */
export interface BlockStore {
  append(block: Uint32Array): void;
  /** Copies a block out, and returns its length. */
  read(index: number, into: Uint32Array): number;
}

export function memoryStore(): BlockStore {
  const blocks: Uint32Array[] = [];
  return {
    append: (block) => blocks.push(block.slice()),
    read(index, into) {
      into.set(blocks[index]);
      return blocks[index].length;
    },
  };
}

export interface EncodedCorpus {
  /** Type numbers, given in order of first appearance. */
  types: Map<string, number>;
  counts: number[];
  /** Tokens and sentence ends in the store. */
  length: number;
}

/** Reads the text once: counts its types and leaves it in the store, so that epochs have nothing to parse. */
export async function encodeCorpus(
  sentences: Sentences,
  store: Pick<BlockStore, "append">,
  { signal, onRead }: Pick<TrainingOptions, "signal" | "onRead"> = {},
): Promise<EncodedCorpus> {
  const types = new Map<string, number>();
  const counts: number[] = [];
  const block = new Uint32Array(BLOCK_LENGTH);
  let length = 0;
  let filled = 0;

  function push(type: number): void {
    block[filled++] = type;
    if (filled < BLOCK_LENGTH) return;
    signal?.throwIfAborted();
    store.append(block);
    length += filled;
    filled = 0;
    onRead?.(length);
  }

  function add(tokens: readonly string[]): void {
    for (const token of tokens) {
      let type = types.get(token);
      if (type === undefined) {
        if (types.size === MAX_TYPES) throw new InputError(`the corpus has more than ${MAX_TYPES} different words`);
        type = counts.push(0) - 1;
        // A copy, because a substring would keep the whole text that it came from in memory.
        types.set(structuredClone(token), type);
      }
      counts[type]++;
      push(type);
    }
  }

  for await (const sentence of sentences) {
    add(typeof sentence === "string" ? (sentence.match(/\S+/g) ?? []) : sentence);
    push(SENTENCE_END);
  }
  if (filled > 0) store.append(block.subarray(0, filled));
  return { types, counts, length: length + filled };
}
