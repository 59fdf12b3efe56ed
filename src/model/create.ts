import type { Encoder, OpenEncoder } from "../encoder/encoder.js";
import { InputError } from "../errors.js";
import { type Example, listExamples, storeExamples, toExample } from "../evidence/examples.js";
import { forEachPlace } from "../evidence/surroundings.js";
import { WordTypes } from "../evidence/word-types.js";
import { digest } from "../inventory/container.js";
import { Inventory } from "../inventory/inventory.js";
import { analyserFor } from "../text/analysers.js";
import type { Document } from "../text/document.js";
import { readDomain } from "./domain.js";
import { Model } from "./model.js";
import type { PaperResources } from "./paper.js";
import { analyse, type Reader } from "./tokens.js";

export interface Resources extends PaperResources {
  pack: Uint8Array;
  domain?: Uint8Array;
  openEncoder?: OpenEncoder;
  /** What messages call the files. */
  names?: { pack?: string; domain?: string; labelled?: string };
}

function examplesOf(reader: Reader, documents: Document[], source: string, encoder?: Encoder): Example[] {
  const examples: Example[] = [];
  let labels = 0;
  for (const document of documents) {
    const { sentences, known } = analyse(reader, document, {});
    labels += known.size;
    encoder?.labelled.add(document, { sentences, known });
    const isAmbiguous = (entry: number): boolean => reader.types.of(entry).synsets.length > 1;
    forEachPlace(
      reader.types,
      sentences,
      (word) => known.has(word) && isAmbiguous(word.readings[0].entry),
      (place) => examples.push(toExample(reader.types.inventory, Number(known.get(place.word)), place)),
    );
  }
  if (labels === 0)
    throw new InputError(`${source}: no word in it has a sense of ${reader.types.inventory.name}; does it need a key?`);
  return examples;
}

export async function createEngine({ pack, domain, names = {}, openEncoder, ...resources }: Resources): Promise<Model> {
  const { labelled, background = [], informationContent } = resources;
  const inventory = await Inventory.open(pack, names.pack);
  const reader = { types: new WordTypes(inventory), analyser: await analyserFor(inventory) };
  const stored = domain && (await readDomain(inventory, domain, names.domain ?? "the domain"));
  const encoder = await openEncoder?.(reader);
  const examples =
    stored && !labelled?.length
      ? stored.domain
      : storeExamples([
          ...(stored ? listExamples(stored.domain) : []),
          ...(labelled?.length ? examplesOf(reader, labelled, names.labelled ?? "the labelled text", encoder) : []),
        ]);
  const fingerprint = await digest([
    inventory.checksum,
    stored?.checksum ?? "",
    examples.exampleSenses,
    examples.exampleRows,
    informationContent?.text ?? "",
    ...background.map(({ text, source }) => source ?? text),
    ...(encoder ? [encoder.id, ...(labelled ?? []).map(({ text }) => text)] : []),
  ]);
  const model = new Model(reader, fingerprint, examples, stored?.domain, resources, encoder);
  // A bad file is reported now, not by the first call.
  if (informationContent) await model.paper();
  return model;
}
