import { join } from "node:path";
import type { Document } from "../../src/core/document.js";
import { Strings } from "../../src/core/tables.js";
import { packWith } from "../../src/import/network/attach.js";
import { Inventory, type PackArrays } from "../../src/inventory/inventory.js";
import { readDocuments } from "../../src/node/files/documents.js";
import { loadInventory } from "../../src/node/load.js";
import { createTaggerHeap } from "../../src/wasm/tagger.js";
import { BARE_PACK } from "../build-pack.js";
import { packWithFile } from "../english/network-file.js";

/** The documents of one of the Brown corpus's genres, and WordNet as it would be without them. */
export interface Genre {
  documents: Document[];
  inventory: Inventory;
}

/** Under the data folder. */
export const SEMCOR_FILES = ["en/semcor/semcor.data.xml.gz", "en/semcor/semcor.gold.key.txt.gz"];

export async function readSemCor(data: string): Promise<Document[]> {
  const [corpus, key] = SEMCOR_FILES.map((path) => join(data, path));
  const documents: Document[] = [];
  for await (const document of readDocuments([corpus], { key })) documents.push(document);
  return documents;
}

/** A third of SemCor labels verbs alone. */
export const labelsAllWords = ({ id }: Document): boolean => !id.startsWith("brownv");
export const genreOf = ({ id }: Document): string => id.split("br-")[1][0];

/** Takes the documents' labels out of the counts, and out of the order of senses, which follows the counts. */
async function without(whole: Inventory, documents: Document[]): Promise<Inventory> {
  const { firstSense, senseSynsets } = whole;
  const counts = whole.senseCounts.slice();
  const order = counts.map((_, sense) => sense);
  const touched = new Set<number>();
  for (const label of documents.flatMap(
    ({ sentences }) => sentences?.flat().flatMap(({ labels }) => labels ?? []) ?? [],
  )) {
    for (const entry of whole.entriesOf(label.split("%")[0])) {
      for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) {
        if (whole.key(entry, sense) !== label) continue;
        counts[sense] = Math.max(0, counts[sense] - 1);
        touched.add(entry);
      }
    }
  }
  // WordNet breaks most ties by falling offsets.
  for (const entry of touched) {
    order
      .subarray(firstSense[entry], firstSense[entry + 1])
      .sort((a, b) => counts[b] - counts[a] || senseSynsets[b] - senseSynsets[a]);
  }
  const arrays: PackArrays = { ...whole.arrays, senseCounts: counts };
  for (const name of ["senseCounts", "senseSynsets", "senseCapitals", "senseFrames"] as const) {
    const source = arrays[name];
    Object.assign(arrays, { [name]: source.map((_, sense) => source[order[sense]]) });
  }
  const keys = new Strings(arrays.keyLengths, arrays.keys);
  [arrays.keyLengths, arrays.keys] = Strings.store(Array.from(order, (sense) => keys.at(sense)));
  return new Inventory({ meta: whole, arrays, checksum: whole.checksum }, await createTaggerHeap());
}

/**
 * WordNet's counts come from SemCor, so weights fitted on it would trust them too much. Each genre is therefore read
 * with the counts of the others alone, as a new domain would be.
 */
export async function* genresOf(whole: Inventory, semcor: Document[]): AsyncGenerator<Genre> {
  for (const genre of new Set(semcor.map(genreOf))) {
    const documents = semcor.filter((document) => genreOf(document) === genre);
    yield { documents: documents.filter(labelsAllWords), inventory: await without(whole, documents) };
  }
}

/** The genres that the second copy of the context model does not see: press, hobbies, government and mystery fiction. */
const HELD_OUT_GENRES = ["a", "b", "c", "e", "h", "l"];
/** Where `scripts/train.ts DATA held-out` leaves that copy. */
export const HELD_OUT_NETWORK = "build/held-out.weights.gz";

export const isHeldOut = (document: Document): boolean => HELD_OUT_GENRES.includes(genreOf(document));

/** The held-out genres, and a pack that knows nothing of their labels: neither its network nor its counts. */
export async function heldOut(semcor: Document[]): Promise<Genre & { pack: Uint8Array }> {
  const documents = semcor.filter(isHeldOut);
  const counted = await without(await loadInventory(BARE_PACK), documents);
  const pack = await packWithFile(await packWith(counted), HELD_OUT_NETWORK);
  return { documents: documents.filter(labelsAllWords), inventory: await Inventory.open(pack), pack };
}
