import { Part } from "../../src/analysis/analysis.js";
import { English } from "../../src/analysis/english/english.js";
import type { Document } from "../../src/core/document.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { contextsOf, sentencesOf } from "../../src/model/encoder/contexts.js";
import { Encoder } from "../../src/model/encoder/encoder.js";
import { LabelledTokens } from "../../src/model/encoder/labelled.js";
import { compare, Refiner, type SenseComparisons } from "../../src/model/encoder/refine.js";
import { Evidence } from "../../src/model/evidence/evidence.js";
import { type Example, storeExamples, toExample } from "../../src/model/evidence/examples.js";
import { WordTypes } from "../../src/model/evidence/word-types.js";
import { type Analysis, analyse } from "../../src/model/tokens.js";
import { loadEncoderSource } from "../../src/node/models/encoder.js";
import { forEachLabel, toErrors } from "./evidence.js";
import { Optimiser } from "./optimiser.js";
import { genreOf, genresOf, labelsAllWords } from "./semcor.js";
import type { FittedModels } from "./weights-file.js";

const EPOCHS = 8;
/** One document in this many is tagged. */
const SAMPLE = 8;

interface EncoderCase extends SenseComparisons {
  gold: number[];
}

/** Each genre is tagged without labels, with the other genres' as with a large corpus, and with a few of its own. */
async function collectEncoderCases(whole: Inventory, semcor: Document[]): Promise<EncoderCase[]> {
  const preprocessor = { types: new WordTypes(whole), analyser: new English(whole) };
  const { rows, senses } = await Encoder.open(await loadEncoderSource({ encoder: true }), preprocessor);
  const tagged = new Set(semcor.filter(labelsAllWords).filter((_, at) => at % SAMPLE === 0));
  const be = whole.entryOf(whole.words.find("be"), Part.verb);
  const corpus = semcor.map((document) => {
    const analysis = analyse(preprocessor, document, {});
    const examples: Example[] = [];
    forEachLabel(preprocessor.types, analysis.sentences, (type, surroundings, gold) =>
      examples.push(toExample(whole, type.firstSense + gold.indexOf(1), surroundings)),
    );
    return { document, analysis, examples };
  });

  const cases: EncoderCase[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const own = corpus.filter(({ document }) => tagged.has(document) && documents.includes(document));
    if (own.length === 0) continue;
    const types = new WordTypes(inventory);
    const renumber = (sense: number): number =>
      inventory.senseSynsets.indexOf(whole.senseSynsets[sense], whole.firstSense[whole.entryOfSense(sense)]);
    const entries = new Set(
      own.flatMap(({ analysis }) => [...analysis.known.keys()].map((word) => word.readings[0].entry)),
    );
    const ambiguous = Array.from(entries, (entry) => types.of(entry)).filter(({ synsets }) => synsets.length > 1);
    await senses.prepare(ambiguous.map(({ entry }) => entry));

    const conditions = [
      [],
      corpus.filter(({ document }) => genreOf(document) !== genreOf(documents[0])),
      corpus.filter(({ document }) => documents.includes(document) && !tagged.has(document)).slice(0, 4),
    ].map((sources) => {
      const labelled = new LabelledTokens(rows);
      for (const { document, analysis } of sources) {
        const known = new Map(Array.from(analysis.known, ([word, sense]) => [word, renumber(sense)]));
        labelled.add(document, { ...analysis, known });
      }
      const examples = sources.flatMap(({ examples }) =>
        examples.map((one) => ({ ...one, sense: renumber(one.sense) })),
      );
      return { labelled, evidence: new Evidence(types, storeExamples(examples)) };
    });
    for (const { labelled } of conditions) await labelled.prepare(ambiguous);

    for (const { document, analysis } of own) {
      const sentences = sentencesOf(document, onlyLabelled(analysis));
      const encoded: number[] = [];
      for (const { passage } of sentences) for (const value of await rows.encodeOnce([passage])) encoded.push(value);
      const contexts = contextsOf(rows, [sentences], Int8Array.from(encoded));
      let seen = 0;
      forEachLabel(types, analysis.sentences, (type, surroundings, gold) => {
        const context = contexts.get(surroundings.word);
        if (!context || (type.entry === be && seen++ % 5 > 0)) return;
        conditions.forEach(({ labelled, evidence }, condition) => {
          const compared = compare(
            rows,
            type,
            senses.of(type.entry),
            labelled,
            context,
            evidence.predict(type, surroundings),
          );
          if (condition === 0 || compared.labelled) cases.push({ ...compared, gold });
        });
      });
    }
  }
  return cases;
}

/** Makes a document's passages those that it has as labelled text, so that they are encoded once. */
function onlyLabelled({ sentences, known }: Analysis): Analysis {
  const blanked = sentences.map((words) => words.map((word) => (known.has(word) ? word : { ...word, readings: [] })));
  return { sentences: blanked, known };
}

function fitRefiner(cases: EncoderCase[]): Refiner {
  const refiner = Refiner.neutral();
  const optimiser = new Optimiser(refiner.weights.values, 0.4, 1e-5);
  optimiser.run(cases, EPOCHS, (one) => {
    const errors = refiner.weigh(one);
    toErrors(errors, one.gold);
    const first = refiner.weightsOf(one);
    one.senses.forEach((features, j) => {
      for (let f = 0; f < features.length; f++) optimiser.add(first + f, errors[j] * features[f]);
    });
  });
  return refiner;
}

/** Fits how the default encoder's similarities change the evidence. Refit it after the evidence. */
export async function fitEncoder(whole: Inventory, semcor: Document[]): Promise<FittedModels> {
  return { refiner: fitRefiner(await collectEncoderCases(whole, semcor)).weights };
}
