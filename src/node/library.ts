/** The library's calls for embeddings and inventories. Each loads its code when it is first called. */

import type { WordVectors } from "../core/word-vectors.js";
import type { Sentences } from "../embedding/corpus.js";
import type { TrainingOptions } from "../embedding/options.js";
import type { LevelOptions } from "../embedding/placement.js";
import type { Neighbourhood, NeighbourOptions } from "../embedding/senses.js";
import type { TreeEvaluation } from "../embedding/tree-rank.js";
import type { InventoryFormat } from "../import/formats.js";
import type { ImportOptions } from "./import.js";
import { type EngineSources, loadInventory } from "./load.js";

export type { ImportOptions, InventoryFormat, LevelOptions, Neighbourhood, NeighbourOptions, TreeEvaluation };

/** Trains word2vec's CBOW on sentences of senses or words, which are read once. */
export async function trainVectors(sentences: Sentences, options?: TrainingOptions): Promise<WordVectors> {
  return (await import("./embeddings.js")).trainVectors(sentences, options);
}

/** Reads word2vec's binary format from a name that ends in `.bin`, and else its text format or GloVe's. */
export async function readVectors(path: string, encoding?: string): Promise<WordVectors> {
  return (await import("./embeddings.js")).readVectors(path, encoding);
}

/** Writes word2vec's binary format to a name that ends in `.bin`, and else its text format. */
export async function writeVectors(path: string, vectors: WordVectors): Promise<void> {
  return (await import("./embeddings.js")).writeVectors(path, vectors);
}

/** The neighbours of a sense or a word, with their labels: what `polysem embed similar --json` prints. */
export async function similarSenses(
  vectors: WordVectors,
  query: string,
  options: NeighbourOptions & Pick<EngineSources, "inventory"> = {},
): Promise<Neighbourhood[]> {
  return (await import("../embedding/senses.js")).neighbourhoods(
    vectors,
    await loadInventory(options.inventory),
    query,
    options,
  );
}

/** The tree ranking: what `polysem embed evaluate --json` prints. */
export async function evaluateVectors(
  vectors: WordVectors,
  options: LevelOptions & Pick<EngineSources, "inventory"> = {},
): Promise<TreeEvaluation> {
  return (await import("../embedding/senses.js")).evaluate(vectors, await loadInventory(options.inventory), options);
}

/** Compiles a sense inventory, and gives the bytes of its pack. */
export async function importInventory(
  format: InventoryFormat,
  sources: string | string[],
  options?: ImportOptions,
): Promise<Uint8Array> {
  return (await import("./import.js")).importInventory(format, sources, options);
}
