/**
 * What labels in the text do to its other words, as means of three seeds.
 * Usage: npx tsx test/bench/corrections.ts DATA
 */

import { append } from "../../src/core/lists.js";
import { loadEngine } from "../../src/node/load.js";
import { boundShards, solveShards } from "../../src/pipeline/passes.js";
import { collect } from "../collect.js";
import { measure, readSet, runOf } from "../guard/measure.js";
import { generator } from "../sampler/exact.js";
import { overSeeds, percent, within } from "./sets.js";

const [data] = process.argv.slice(2);
const engine = await loadEngine();
const MOST_LABELS = 20;
const CONFIRMATIONS = 10;

/** Tags documents in which the tokens with these ids have these senses. */
async function tagWith(documents, labels, options) {
  const label = (token) => (labels.has(token.id) ? { ...token, labels: [labels.get(token.id)] } : token);
  const labelled = documents.map((one) => ({ ...one, sentences: one.sentences.map((tokens) => tokens.map(label)) }));
  const run = await boundShards(await runOf(engine, labelled, options));
  return (await collect(solveShards(run, (input) => engine.tag(input.documents, input.options)))).flat(2);
}

const bnc = await readSet(data, "BNC");
console.log("| right labels for each word of BNC | recall on the tokens that never get one |\n|---|---|");
for (const count of [0, 1, 2, 5, 10, MOST_LABELS]) {
  const { recall } = await overSeeds(3, async (options) => {
    const random = generator(options.seed);
    const byWord = new Map();
    for (const line of bnc.gold.lines) append(byWord, line.senses[0].split("%")[0], { ...line, turn: random() });
    const drawn = [...byWord.values()].map((lines) => lines.sort((a, b) => a.turn - b.turn).slice(0, MOST_LABELS));
    const reserved = new Set(drawn.flat().map(({ id }) => id));
    const labels = new Map(drawn.flatMap((lines) => lines.slice(0, count)).map(({ id, senses }) => [id, senses[0]]));
    const others = within(bnc.gold, ({ id }) => !reserved.has(id));
    return measure(engine, others, await tagWith(bnc.documents, labels, options));
  });
  console.log(`| ${count} | ${percent(recall)} |`);
}

const { changed, ofOtherLemmas } = await overSeeds(3, async (options) => {
  const before = await tagWith(bnc.documents, new Map(), options);
  const marked = before.filter(({ id }) => id);
  const shares = { changed: 0, ofOtherLemmas: 0 };
  for (let turn = 0; turn < CONFIRMATIONS; turn++) {
    const word = marked[Math.floor(((turn + 0.5) * marked.length) / CONFIRMATIONS)];
    const after = await tagWith(bnc.documents, new Map([[word.id, word.sense]]), options);
    const moved = after.filter(({ sense }, at) => sense !== before[at].sense);
    shares.changed += moved.length / before.length / CONFIRMATIONS;
    shares.ofOtherLemmas += moved.filter(({ lemma }) => lemma !== word.lemma).length / before.length / CONFIRMATIONS;
  }
  return shares;
});
const [all, unrelated] = [changed, ofOtherLemmas].map((share) => (100 * share).toFixed(4));
console.log(`\nConfirming one word's sense changes ${all}% of BNC's words; those of other lemmas make ${unrelated}%.`);
