import { English } from "../../src/analysis/english/english.js";
import type { Document } from "../../src/core/document.js";
import { Weights } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { Describer } from "../../src/model/evidence/describe.js";
import { storeExamples, toExample } from "../../src/model/evidence/examples.js";
import type { LevelModel } from "../../src/model/evidence/features.js";
import { ExampleMemory, MEMORY_FEATURES } from "../../src/model/evidence/memory.js";
import { WordTypes } from "../../src/model/evidence/word-types.js";
import { forEachLabel, toErrors } from "./evidence.js";
import { Optimiser } from "./optimiser.js";
import { genreOf, genresOf } from "./semcor.js";

interface Case {
  memory: ExampleMemory;
  part: number;
  logs: Float64Array;
  features: Float32Array;
  gold: number[];
}

/**
 * Each genre is tagged with the others' labels, as with a large corpus, and with a few from its own other documents,
 * as with a user's corrections.
 */
async function collectCases(
  whole: Inventory,
  semcor: Document[],
  [dictionary, token]: LevelModel[],
  weights: Weights,
): Promise<Case[]> {
  const [wholeTypes, wholeEnglish] = [new WordTypes(whole), new English(whole)];
  const labelled = semcor.map((document) => {
    const examples: (ReturnType<typeof toExample> & { firstSense: number })[] = [];
    forEachLabel(wholeTypes, wholeEnglish.analyse(document), ({ firstSense }, surroundings, gold) => {
      examples.push({ ...toExample(whole, firstSense + gold.indexOf(1), surroundings), firstSense });
    });
    return examples;
  });
  const cases: Case[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const types = new WordTypes(inventory);
    const [describer, english] = [new Describer(types), new English(inventory)];
    const tagged = documents.filter((_, at) => at % 2 === 0);
    const memoryOf = (keep: (document: Document) => boolean, every: number): ExampleMemory => {
      const chosen = labelled.flatMap((examples, at) =>
        keep(semcor[at]) ? examples.filter((_, i) => i % every === 0) : [],
      );
      const renumbered = chosen.map((example) => ({
        ...example,
        sense: inventory.senseSynsets.indexOf(whole.senseSynsets[example.sense], example.firstSense),
      }));
      return new ExampleMemory(inventory, storeExamples(renumbered), weights);
    };
    const memories = [
      memoryOf((other) => genreOf(other) !== genreOf(documents[0]), 1),
      memoryOf((other) => documents.includes(other) && !tagged.includes(other), 3),
    ];
    let seen = 0;
    for (const document of tagged) {
      forEachLabel(types, english.analyse(document), (type, surroundings, gold) => {
        if (inventory.lemma(type.entry) === "be" && seen++ % 5 > 0) return;
        const senseFeatures = describer.describe(type, surroundings);
        const logs = new Float64Array(gold.length);
        dictionary.predict(senseFeatures, logs);
        const base = Array.from(logs, Math.exp);
        token.predict(senseFeatures, logs);
        for (const memory of memories) {
          const features = memory.describe(type, surroundings, base, logs);
          if (features) cases.push({ memory, part: type.part, logs, features, gold });
        }
      });
    }
  }
  return cases;
}

/** Fits the weight of labelled examples, over the base's and the token's models. */
export async function fitMemory(whole: Inventory, semcor: Document[], levels: LevelModel[]): Promise<Weights> {
  const weights = new Weights();
  const cases = await collectCases(whole, semcor, levels, weights);
  const size = MEMORY_FEATURES.length;
  const optimiser = new Optimiser(weights.values, 0.12, 1e-4);
  optimiser.run(cases, 3, ({ memory, part, logs, features, gold }) => {
    const errors = logs.slice();
    memory.refine(part, features, errors);
    toErrors(errors, gold);
    for (const [first, factor] of memory.variants(part)) {
      for (let at = 0; at < features.length; at++)
        optimiser.add(first + (at % size), factor * errors[Math.floor(at / size)] * features[at]);
    }
  });
  return weights;
}
