/**
 * Searches for the powers of the evidence and the settings of the hierarchy, one at a time, by the likelihood of labels that no weights were fitted to.
 * Usage: npx tsx test/bench/tune.ts DATA [SETTING...], after `npx tsx scripts/train.ts DATA held-out`
 */

import { settingsOf } from "../../src/model/settings.js";
import { loadEngine } from "../../src/node/load.js";
import { heldOutSets, homonymSets, percent, publicSet } from "./sets.js";

const SETTINGS = [
  ...["powers.dictionary", "powers.surroundings", "powers.learnt", "alpha", "beta"],
  ...["stiffness.usual", "stiffness.power", "stiffness.otherParts"],
];
const stepOf = (path) => (path.includes("power") ? 1.15 : 1.6);
/** A smaller gain in log loss is the sampler's noise. */
const LEAST_GAIN = 0.0003;

const [data, ...chosen] = process.argv.slice(2);
const engine = await loadEngine();
const { pooled, byGenre } = await heldOutSets(data);
const homonyms = await homonymSets(data, engine);
/** Running text is half of the whole, and the rest is corpora in which the dictionary's usual senses mislead. */
const sets = [
  ["held-out genres", byGenre, 0.25],
  ["all of them together", pooled, 0.25],
  ["Sports", await publicSet(data, "Sports", engine), 0.15],
  ["BNC", await publicSet(data, "BNC", engine), 0.15],
  ["homonyms", homonyms.pooled, 0.05],
  ["each alone", homonyms.alone, 0.15],
];

async function lossOf(settings, label) {
  let loss = 0;
  const cells = [];
  for (const [, figuresOf, weight] of sets) {
    const { logLoss, recall } = await figuresOf({ settings });
    loss += weight * logLoss;
    cells.push(`${logLoss.toFixed(3)} (${percent(recall)})`);
  }
  console.log(`| ${label} | ${loss.toFixed(4)} | ${cells.join(" | ")} |`);
  return loss;
}

function scaled(settings, path, factor) {
  const [name, inner] = path.split(".");
  const value = Number(((inner ? settings[name][inner] : settings[name]) * factor).toPrecision(2));
  return [{ ...settings, [name]: inner ? { ...settings[name], [inner]: value } : value }, `${path} ${value}`];
}

console.log(
  `| change | log loss | ${sets.map(([name]) => name).join(" | ")} |\n|---|---|${"---|".repeat(sets.length)}`,
);
const { sweeps, ...defaults } = settingsOf({});
let best = { settings: defaults, loss: await lossOf(defaults, "none") };
for (const path of chosen.length > 0 ? chosen : SETTINGS) {
  const before = best;
  for (const factor of [stepOf(path), 1 / stepOf(path)]) {
    for (;;) {
      const [settings, label] = scaled(best.settings, path, factor);
      const loss = await lossOf(settings, label);
      if (loss > best.loss - LEAST_GAIN) break;
      best = { settings, loss };
    }
    if (best !== before) break;
  }
}
console.log(best.settings);
