/**
 * What sharding costs in F1, against solving a test set whole. `tag` keeps both sets whole, so each is cut
 * into small shards, with the first pass and without. Sports is sorted by noun, so only dealing its documents round
 * spreads a noun over the shards, as a real corpus does.
 * Usage: npx tsx test/bench/sharding.ts DATA [SEEDS] [SHARDS]
 */

import { join } from "node:path";
import { figuresOf, markAnswers } from "../../src/evaluation/score.js";
import { readDocuments } from "../../src/node/files/documents.js";
import { readKey } from "../../src/node/files/files.js";
import { loadEngine } from "../../src/node/load.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { solveShards } from "../../src/pipeline/passes.js";
import { corpusInMemory, cutShards } from "../../src/pipeline/shards.js";

const [data, seeds = "5", count = "8"] = process.argv.slice(2);
const engine = await loadEngine({});

async function f1Of(gold, shards, firstPass, seed) {
  const run = { corpus: corpusInMemory(shards), runner: inlineRunner(engine), options: { seed } };
  const solve = ({ documents, options }) => engine.tag(documents, firstPass ? options : { seed });
  const lines = [];
  for await (const words of solveShards(run, solve)) {
    for (const { id, sense } of words.flat()) if (id) lines.push({ id, senses: [sense] });
  }
  return figuresOf(markAnswers(gold, { name: "answers", lines }).marks).f1;
}

console.log("| set | solved | shards | mean F1 | lowest | highest |\n|---|---|---|---|---|---|");
for (const [set, extension] of [
  ["domains/sports", "xml.gz"],
  ["unified/ALL", "xml"],
]) {
  const gold = await readKey(join(data, "en", `${set}.gold.key.txt`));
  const shards = [];
  for await (const shard of cutShards(readDocuments([join(data, "en", `${set}.data.${extension}`)])))
    shards.push(shard);
  const documents = shards.flatMap((shard) => shard.documents);
  const cut = (n, shardOf) =>
    Array.from({ length: n }, (_, i) => ({ documents: documents.filter((_, at) => shardOf(at) === i), words: 1 }));
  const n = Number(count);
  const dealt = cut(n, (at) => at % n);

  for (const [name, parts, firstPass] of [
    ["whole", cut(1, () => 0), true],
    ["documents dealt round", dealt, true],
    ["documents dealt round, no first pass", dealt, false],
  ]) {
    const scores = [];
    for (let seed = 1; seed <= Number(seeds); seed++) scores.push(await f1Of(gold, parts, firstPass, seed));
    const mean = scores.reduce((a, b) => a + b) / scores.length;
    const figures = [mean, Math.min(...scores), Math.max(...scores)].map((f1) => (100 * f1).toFixed(2));
    console.log(`| ${[set, name, parts.length, ...figures].join(" | ")} |`);
  }
}
