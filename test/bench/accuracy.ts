/**
 * The default model's accuracy, its calibration, and what each ingredient adds, as means over seeds.
 * Usage: npx tsx test/bench/accuracy.ts DATA [headline|ablation] [SEEDS]
 * The held-out column needs `npx tsx scripts/train.ts DATA held-out` first.
 */

import { existsSync } from "node:fs";
import { join } from "node:path";
import { HELD_OUT_NETWORK } from "../../scripts/fit/semcor.js";
import { settingsOf } from "../../src/model/settings.js";
import { loadEngine } from "../../src/node/load.js";
import { answersTo, measure, readSet, tag } from "../guard/measure.js";
import { adaptationSets, heldOutSets, homonymSets, overSeeds, percent, publicSet, reviewSet, within } from "./sets.js";

/** Where `scripts/train.ts DATA untagged` leaves its pack. */
const UNTAGGED_PACK = "build/english-untagged.pack";

const [data, only, seeds = "3"] = process.argv.slice(2);
const mean = (figuresOf, options) => overSeeds(Number(seeds), figuresOf, options);
const engine = await loadEngine();
const homonyms = await homonymSets(data, engine);
const sets = {};
for (const name of ["ALL", "SemEval-2010", "Sports", "BNC"]) sets[name] = await publicSet(data, name, engine);
sets.homonyms = homonyms.pooled;
if (existsSync(HELD_OUT_NETWORK)) sets["held-out SemCor"] = (await heldOutSets(data)).pooled;

/** The tagger sees only the tokens joined by spaces. */
async function tagPlain(documents, options) {
  const texts = documents.map(({ id, text, offset }) => ({ id, text, offset }));
  const words = await tag(engine, texts, options);
  return documents.flatMap(({ id, sentences, offset = 0 }) => {
    const instances = sentences.flat().map(({ id, start, end }) => ({ id, start: start + offset, end: end + offset }));
    return answersTo(
      instances,
      words.filter(({ document }) => document === id),
    );
  });
}

async function headline() {
  const { documents, gold } = await readSet(data, "ALL");
  const rest = within(gold, ({ id }) => !id.startsWith("semeval2007"));
  const [labelled, labelledKey] = ["data.xml.gz", "gold.key.txt.gz"].map((end) =>
    join(data, `en/semcor/semcor.${end}`),
  );
  const adaptation = await adaptationSets(data, engine);
  const rows = {
    ...sets,
    "ALL without SemEval-2007": async (options) => measure(engine, rest, await tag(engine, documents, options)),
    "ALL as plain text": async (options) => measure(engine, gold, await tagPlain(documents, options)),
    "homonyms, each sentence alone": homonyms.alone,
    "Sports' odd documents, one at a time": adaptation.plain,
    "the same after `adapt` on the even ones": adaptation.adapted,
    "ALL with SemCor as `--labelled`": await publicSet(data, "ALL", await loadEngine({ labelled, labelledKey })),
  };
  if (existsSync(UNTAGGED_PACK)) {
    const untagged = await loadEngine({ inventory: UNTAGGED_PACK });
    rows["ALL, with a context model that saw no human tags"] = await publicSet(data, "ALL", untagged);
  }
  console.log("| set | F1 | recall | calibration error |\n|---|---|---|---|");
  for (const [name, figuresOf] of Object.entries(rows)) {
    const { f1, recall, calibrationError } = await mean(figuresOf);
    console.log(`| ${name} | ${percent(f1)} | ${percent(recall)} | ${calibrationError.toFixed(3)} |`);
  }
  const { service, place } = await mean(await reviewSet(data, engine));
  console.log(
    `\nIn the reviews, ${percent(service)}% of "service" are a waiter's and ${percent(place)}% of "place" a home.\n`,
  );
}

async function ablation() {
  const names = Object.keys(sets);
  console.log(`| model | ${names.join(" | ")} |\n|---|${"---|".repeat(names.length)}`);
  for (const [name, settings] of Object.entries({
    "the default": {},
    "without Kdens": { neighbours: 0 },
    "Kdens with shuffled neighbours": { shuffleNeighbours: true },
    "without the corpus level of pi": { corpusLevel: false },
    "the corpus level without its stiffness": { stiffness: undefined },
    "without the document level of pi": { beta: 0 },
    "without either level or Kdens": { variant: "flat", neighbours: 0 },
    "without the context model": { learnt: false },
    "without the features of the surroundings": { powers: { ...settingsOf({}).powers, surroundings: 0 } },
    "without any evidence": { evidence: false },
    "without the prior (uniform base)": { prior: false },
  })) {
    const recalls = [];
    for (const figuresOf of Object.values(sets)) recalls.push((await mean(figuresOf, { settings })).recall);
    console.log(`| ${name} | ${recalls.map(percent).join(" | ")} |`);
  }
}

if (only !== "ablation") await headline();
if (only !== "headline") await ablation();
