/**
 * How well raw English is read, and what each ingredient of the analyser adds.
 * Usage: npx tsx test/bench/analysis.ts DATA [RELEASE]
 * RELEASE is the `build/dist/index.js` of an earlier version, to compare with. The ablations refit the analyser, which
 * takes some minutes, and need `npx tsx scripts/train.ts DATA held-out` first.
 */

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BARE_PACK } from "../../scripts/build-pack.js";
import { fitHeldOut, fitLattice, tablesOf } from "../../scripts/fit/english.js";
import { heldOut, readSemCor } from "../../scripts/fit/semcor.js";
import { English } from "../../src/analysis/english/english.js";
import fitted from "../../src/analysis/english/english.weights.json" with { type: "json" };
import { ProseAnalyser } from "../../src/analysis/prose.js";
import { createEngine } from "../../src/model/create.js";
import { loadEngine, loadInventory } from "../../src/node/load.js";
import { measure, readSet, tag } from "../guard/measure.js";
import { plainFigures, readTreebank, treebankFigures } from "./analysis-sets.js";
import { hideLabels, percent } from "./sets.js";

const [data, release] = process.argv.slice(2);
const [all, treebank, semcor] = [await readSet(data, "ALL"), await readTreebank(data, "dev"), await readSemCor(data)];
const [engine, bare, unseen] = [await loadEngine(), await loadInventory(BARE_PACK), await heldOut(semcor)];
const unseenEngine = await createEngine({ pack: unseen.pack });
const unseenSet = hideLabels(unseen.documents);

/** Tags with other weights in the analyser. Without `judged`, the context model chooses senses but not readings. */
function taggerOf(model, models, judged) {
  const english = new ProseAnalyser(new English(model.inventory, models));
  model.preprocessor.analyser = {
    analyse: (document, parts, judge) => english.analyse(document, parts, judged ? judge : undefined),
    entriesOf: (written) => english.entriesOf(written),
  };
  return (texts) => tag(model, texts);
}

async function row(name, tagTexts, tagUnseen) {
  const { f1, calibrationError } = await plainFigures(engine, all, tagTexts);
  const { partOfSpeech, particleVerbs } = await treebankFigures(engine.inventory, treebank, tagTexts);
  const { expressionPrecision, expressionRecall } = await plainFigures(engine, unseenSet, tagUnseen);
  const shares = [partOfSpeech, particleVerbs, expressionPrecision, expressionRecall].map(percent);
  console.log(`| ${name} | ${percent(f1)} | ${calibrationError.toFixed(3)} | ${shares.join(" | ")} |`);
}

const ownRow = (name, models, unseenModels, judged = true) =>
  row(name, taggerOf(engine, models, judged), taggerOf(unseenEngine, unseenModels, judged));

console.log(`ALL with its lemmas given: ${percent(measure(engine, all.gold, await tag(engine, all.documents)).f1)}\n`);
console.log(
  "| analyser | ALL as plain text | calibration error | part of speech | particle verbs | expressions' precision | recall |",
);
console.log("|---|---|---|---|---|---|---|");
const unseenModels = tablesOf(await fitHeldOut(bare, semcor, data));
await ownRow("the default", fitted.models, unseenModels);
await ownRow("without the context model's verdicts", fitted.models, unseenModels, false);
const withoutWords = (models) => ({
  ...models,
  words: Object.fromEntries(Object.entries(models.words).map(([name, { columns }]) => [name, { columns, rows: {} }])),
});
await ownRow("with the weights of particular words left out", withoutWords(fitted.models), withoutWords(unseenModels));
const noGlosses = await fitHeldOut(bare, semcor);
await ownRow(
  "without the gloss corpus",
  tablesOf({ ...noGlosses, ...(await fitLattice(bare, semcor)) }),
  tablesOf(noGlosses),
);
if (release) {
  const tagger = await (await import(pathToFileURL(resolve(release)).href)).createTagger();
  // The library counts offsets from the start of each text that it is given.
  const tagTexts = async (texts) =>
    (await tagger.tagCorpus(texts.map(({ id, text }) => ({ id, text })))).flatMap((words, at) => {
      const { offset = 0 } = texts[at];
      return words.map((word) => ({ ...word, start: word.start + offset, end: word.end + offset }));
    });
  await row("the release, which has seen all of SemCor", tagTexts, tagTexts);
}
