/**
 * The default model's accuracy, its calibration, and what each ingredient adds.
 * Usage: npx tsx test/bench/accuracy.ts DATA [headline|ablation] [SEEDS]
 */

import { join } from "node:path";
import { createEngine } from "../../src/model/create.js";
import { writeDomain } from "../../src/model/domain.js";
import { settingsOf } from "../../src/model/settings.js";
import { readBytes } from "../../src/node/files/files.js";
import { loadEngine } from "../../src/node/load.js";
import { surveyCorpus } from "../../src/pipeline/passes.js";
import { answersTo, measure, readSet, runOf, tag } from "../guard/measure.js";

const [data, only, seeds = "3"] = process.argv.slice(2);
const at = (path) => join(data, "en", path);
const engine = await loadEngine();

const sets = {};
for (const name of ["ALL", "SemEval-2010", "Sports", "BNC"]) sets[name] = await readSet(data, name);

const percent = (value) => (100 * value).toFixed(1);
const f1 = (gold, words) => measure(engine, gold, words).f1;
const within = (gold, keep) => ({ ...gold, lines: gold.lines.filter(keep) });

const calibrationError = (gold, words) => measure(engine, gold, words).calibrationError;

/** The tagger sees only the tokens joined by spaces. */
async function tagPlain(documents) {
  const words = await tag(
    engine,
    documents.map(({ id, text, offset }) => ({ id, text, offset })),
  );
  return documents.flatMap(({ id, sentences, offset = 0 }) => {
    const instances = sentences.flat().map(({ id, start, end }) => ({ id, start: start + offset, end: end + offset }));
    return answersTo(
      instances,
      words.filter(({ document }) => document === id),
    );
  });
}

async function headline() {
  const row = (name, value) => console.log(`| ${name} | ${value} |`);
  console.log("| measure | result |\n|---|---|");
  const { documents, gold } = sets.ALL;
  const words = await tag(engine, documents);
  row("F1 on ALL", percent(f1(gold, words)));
  row(
    "without SemEval-2007",
    percent(
      f1(
        within(gold, ({ id }) => !id.startsWith("semeval2007")),
        words,
      ),
    ),
  );
  row("expected calibration error on ALL", calibrationError(gold, words).toFixed(3));
  row("F1 on ALL as plain text", percent(f1(gold, await tagPlain(documents))));
  for (const name of ["SemEval-2010", "Sports", "BNC"]) {
    row(`recall on ${name}`, percent(measure(engine, sets[name].gold, await tag(engine, sets[name].documents)).recall));
  }

  const [even, odd] = [0, 1].map((parity) => sets.Sports.documents.filter((_, i) => i % 2 === parity));
  const oddIds = new Set(odd.map(({ id }) => id));
  const oddGold = within(sets.Sports.gold, ({ id }) => oddIds.has(id.split(".")[0]));
  const counts = await surveyCorpus(await runOf(engine, even, { alpha: settingsOf({}, {}, true).alpha }));
  const domain = await writeDomain(engine.inventory, counts, engine.examples);
  const adapted = await createEngine({ pack: await readBytes("build/dist/english.pack"), domain });
  for (const [name, model] of [
    ["", engine],
    [", after `adapt` on the even ones", adapted],
  ]) {
    const alone = [];
    for (const document of odd) alone.push(...(await model.tag([document]))[0]);
    row(`Sports' odd documents one at a time${name}`, percent(f1(oddGold, alone)));
  }

  const semcor = { labelled: at("semcor/semcor.data.xml.gz"), labelledKey: at("semcor/semcor.gold.key.txt.gz") };
  const informed = await tag(await loadEngine(semcor), documents);
  row("F1 on ALL with SemCor as labelled examples", percent(f1(gold, informed)));
  row("its expected calibration error", calibrationError(gold, informed).toFixed(3));
}

async function ablation() {
  const names = Object.keys(sets);
  console.log(`| model | ${names.join(" | ")} |\n|---|${"---|".repeat(names.length)}`);
  for (const [name, settings] of Object.entries({
    "the default": {},
    "without Kdens": { neighbours: 0 },
    "Kdens with shuffled neighbours": { shuffleNeighbours: true },
    "without the corpus level of pi": { corpusLevel: false },
    "without the document level of pi": { beta: 0 },
    "without either level": { variant: "flat" },
    "without either level or Kdens": { variant: "flat", neighbours: 0 },
    "without the evidence": { evidence: false },
    "without the prior (uniform base)": { prior: false },
    "the prior alone": { evidence: false, variant: "flat", neighbours: 0 },
  })) {
    const means = [];
    for (const { documents, gold } of Object.values(sets)) {
      let sum = 0;
      for (let seed = 1; seed <= Number(seeds); seed++)
        sum += f1(gold, await tag(engine, documents, { seed, settings }));
      means.push(percent(sum / Number(seeds)));
    }
    console.log(`| ${name} | ${means.join(" | ")} |`);
  }
}

if (only !== "ablation") await headline();
if (only !== "headline") await ablation();
