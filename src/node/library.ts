/** The library's calls for embeddings and inventories. Each loads its code when it is first called. */

import type { WordVectors } from "../core/word-vectors.js";
import type { Sentences } from "../embedding/corpus.js";
import type { TrainingOptions } from "../embedding/options.js";
import type { LevelOptions } from "../embedding/placement.js";
import type { Neighbourhood, NeighbourOptions } from "../embedding/senses.js";
import type { TreeEvaluation } from "../embedding/tree-rank.js";
import type { InventoryFormat } from "../import/formats.js";
import type { Inventory } from "../inventory/inventory.js";
import { pathOf, pathsOf } from "./files/urls.js";
import type { ImportOptions } from "./import.js";
import { loadInventory } from "./load.js";

export type { ImportOptions, InventoryFormat, LevelOptions, Neighbourhood, NeighbourOptions, TreeEvaluation };

interface InventoryOption {
  /** What `polysem import` wrote. By default, WordNet 3.0. */
  inventory?: string | URL;
}

type ImportOptionsWithUrls = Omit<ImportOptions, "vectors" | "corpus"> & {
  vectors?: string | URL;
  corpus?: (string | URL)[];
};

function inventoryOf({ inventory }: InventoryOption): Promise<Inventory> {
  return loadInventory(inventory === undefined ? undefined : pathOf("inventory", inventory));
}

/** Trains word2vec's CBOW on sentences of senses or words, which are read once. */
export async function trainVectors(sentences: Sentences, options?: TrainingOptions): Promise<WordVectors> {
  return (await import("./embeddings.js")).trainVectors(sentences, options);
}

/** Reads word2vec's binary format from a name that ends in `.bin`, and else its text format or GloVe's. */
export async function readVectors(path: string | URL, encoding?: string): Promise<WordVectors> {
  return (await import("./embeddings.js")).readVectors(pathOf("path", path), encoding);
}

/** Writes word2vec's binary format to a name that ends in `.bin`, and else its text format. */
export async function writeVectors(path: string | URL, vectors: WordVectors): Promise<void> {
  return (await import("./embeddings.js")).writeVectors(pathOf("path", path), vectors);
}

/** The neighbours of a sense or a word, with their labels: what `polysem embed similar --json` prints. */
export async function similarSenses(
  vectors: WordVectors,
  query: string,
  options: NeighbourOptions & InventoryOption = {},
): Promise<Neighbourhood[]> {
  return (await import("../embedding/senses.js")).neighbourhoods(vectors, await inventoryOf(options), query, options);
}

/** The tree ranking: what `polysem embed evaluate --json` prints. */
export async function evaluateVectors(
  vectors: WordVectors,
  options: LevelOptions & InventoryOption = {},
): Promise<TreeEvaluation> {
  return (await import("../embedding/senses.js")).evaluate(vectors, await inventoryOf(options), options);
}

/** Compiles a sense inventory, and gives the bytes of its pack. */
export async function importInventory(
  format: InventoryFormat,
  sources: string | URL | (string | URL)[],
  { vectors, corpus, ...options }: ImportOptionsWithUrls = {},
): Promise<Uint8Array> {
  return (await import("./import.js")).importInventory(
    format,
    [sources].flat().map((source) => pathOf("source", source)),
    {
      ...options,
      vectors: vectors === undefined ? undefined : pathOf("vectors", vectors),
      corpus: corpus && pathsOf("corpus", corpus),
    },
  );
}
