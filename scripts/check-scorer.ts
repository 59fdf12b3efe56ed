/** Checks the scorer against the known scores of published answers. Usage: npx tsx scripts/check-scorer.ts DATA */

import { join } from "node:path";
import { figuresOf, markAnswers } from "../src/evaluation/score.js";
import { readKey } from "../src/node/files/files.js";

const SAMPLE = "semeval2010/scoring/sampletask";
const SEMEVAL = "semeval2010/EnglishAW.test.key";
const ALL = "unified/ALL.gold.key.txt";

const KNOWN = [
  [`${SAMPLE}.key`, `${SAMPLE}.system.answers`, "precision", "0.882"],
  [`${SAMPLE}.key`, `${SAMPLE}.system.answers`, "recall", "0.395"],
  [SEMEVAL, "semeval2010/first-sense.answers", "recall", "0.504"],
  [SEMEVAL, "semeval2010/uniform.answers", "recall", "0.225"],
  [ALL, "published/WNFirstsense.key", "f1", "0.6519"],
  [ALL, "published/MFS_semcor.key", "f1", "0.6483"],
  [ALL, "published/syntagrank.key", "f1", "0.7167"],
  [ALL, "published/esc.key", "f1", "0.8068"],
] as const;

const data = process.argv[2];
if (!data) throw new Error("usage: npx tsx scripts/check-scorer.ts DATA");

console.log("| answers | measure | known | polysem |\n|---|---|---|---|");
for (const [gold, answers, measure, known] of KNOWN) {
  const { marks } = markAnswers(await readKey(join(data, "en", gold)), await readKey(join(data, "en", answers)));
  const found = figuresOf(marks)[measure].toFixed(known.length - 2);
  console.log(`| ${answers} | ${measure} | ${known} | ${found} |`);
  if (found !== known) process.exitCode = 1;
}
