import { analyserFor } from "../analysis/analysers.js";
import { digest } from "../core/container.js";
import type { Document } from "../core/document.js";
import { InputError } from "../core/errors.js";
import { Inventory } from "../inventory/inventory.js";
import { readDomain } from "./domain.js";
import type { Encoder, OpenEncoder } from "./encoder/encoder.js";
import { Engine } from "./engine.js";
import { type Example, listExamples, storeExamples, toExample } from "./evidence/examples.js";
import { visitSurroundings } from "./evidence/surroundings.js";
import { WordTypes } from "./evidence/word-types.js";
import type { PaperResources } from "./paper.js";
import { analyse, type Preprocessor } from "./tokens.js";

export interface Resources extends PaperResources {
  pack: Uint8Array;
  domain?: Uint8Array;
  openEncoder?: OpenEncoder;
  /** What messages call the files. */
  names?: { pack?: string; domain?: string; labelled?: string };
}

function examplesOf(preprocessor: Preprocessor, documents: Document[], source: string, encoder?: Encoder): Example[] {
  const examples: Example[] = [];
  let labels = 0;
  for (const document of documents) {
    const { sentences, known } = analyse(preprocessor, document, {});
    labels += known.size;
    encoder?.labelled.add(document, { sentences, known });
    const isAmbiguous = (entry: number): boolean => preprocessor.types.of(entry).synsets.length > 1;
    visitSurroundings(
      preprocessor.types,
      sentences,
      (word) => known.has(word) && isAmbiguous(word.readings[0].entry),
      (surroundings) =>
        examples.push(toExample(preprocessor.types.inventory, Number(known.get(surroundings.word)), surroundings)),
    );
  }
  if (labels === 0)
    throw new InputError(
      `${source}: no word in it has a sense of ${preprocessor.types.inventory.name}; does it need a key?`,
    );
  return examples;
}

export async function createEngine({
  pack,
  domain,
  names = {},
  openEncoder,
  ...resources
}: Resources): Promise<Engine> {
  const { labelled, background = [], informationContent } = resources;
  const inventory = await Inventory.open(pack, names.pack);
  const preprocessor = { types: new WordTypes(inventory), analyser: await analyserFor(inventory) };
  const stored = domain && (await readDomain(inventory, domain, names.domain ?? "the domain"));
  const encoder = await openEncoder?.(preprocessor);
  const examples =
    stored && !labelled?.length
      ? stored.domain
      : storeExamples([
          ...(stored ? listExamples(stored.domain) : []),
          ...(labelled?.length
            ? examplesOf(preprocessor, labelled, names.labelled ?? "the labelled text", encoder)
            : []),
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
  const engine = new Engine(preprocessor, fingerprint, examples, stored?.domain, resources, encoder);
  // A bad file is reported now, not by the first call.
  if (informationContent) await engine.paper();
  return engine;
}
