/**
 * The command as a whole process, beside NLTK's first-sense look-up, and the recall of the neighbour search.
 * Needs a build, and python3 with NLTK and its WordNet (NLTK_DATA). Usage: npx tsx test/bench/tagging.ts DATA [RUNS]
 */

import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
import { settingsOf } from "../../src/model/settings.js";
import { analyse, tokensOf } from "../../src/model/tokens.js";
import { VectorGraph } from "../../src/model/vector-graph.js";
import { readDocuments } from "../../src/node/files/documents.js";
import { loadEngine } from "../../src/node/load.js";
import { cutShards } from "../../src/pipeline/shards.js";
import { collect } from "../collect.js";
import { quantile, readProse } from "./prose.js";

const [data, runs = "5"] = process.argv.slice(2);
const ALL = join(data, "en/unified/ALL.data.xml");
const BACKGROUND = join(data, "en/background");

/** Median seconds on the clock and of CPU, on one core where the system can pin a process. */
function time(command, times = Number(runs)) {
  const pin = spawnSync("taskset", ["-V"]).error ? [] : ["taskset", "-c", "0"];
  const results = Array.from({ length: times }, () => {
    const script = `TIMEFORMAT="%R %U %S"; time "$@" >${devNull}`;
    const { stderr, status } = spawnSync("bash", ["-c", script, "-", ...pin, ...command], { encoding: "utf8" });
    if (status !== 0) throw new Error(stderr);
    const [clock, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
    return { clock, cpu: user + system };
  });
  const median = (name) =>
    quantile(
      results.map((result) => result[name]),
      0.5,
    );
  return { clock: median("clock"), cpu: median("cpu") };
}

const polysem = (...args) => [process.execPath, "build/dist/cli.js", ...args];
const nltk = (code) => ["python3", "-c", `import sys\nfrom nltk.corpus import wordnet as wn\n${code}`, ALL];
const FIRST_SENSES = `import xml.etree.ElementTree as xml
for word in xml.parse(sys.argv[1]).iter("instance"):
    lemmas = wn.lemmas(word.get("lemma"), {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}[word.get("pos")])
    if lemmas: print(word.get("id"), lemmas[0].key())`;

console.log("| whole process, one core | polysem | NLTK | ratio |\n|---|---|---|---|");
for (const [name, unit, ours, theirs] of [
  [
    "one sentence",
    "clock",
    polysem("tag", "--text", "We fished from the river bank."),
    nltk('print(wn.synsets("bank")[0])'),
  ],
  ["`lookup bank`", "clock", polysem("lookup", "bank"), nltk('print(wn.synsets("bank"))')],
  ["ALL, CPU time", "cpu", polysem("tag", ALL, "--to", "key"), nltk(FIRST_SENSES)],
]) {
  const [a, b] = [time(ours)[unit], time(theirs)[unit]];
  console.log(`| ${name} | ${a.toFixed(2)} s | ${b.toFixed(2)} s | ${(b / a).toFixed(1)} |`);
}
const words = (await readProse(data)).match(/\S+/g).length;
const { cpu } = time(polysem("tag", BACKGROUND, "--threads", "1"), 1);
console.log(
  `| ${words.toLocaleString("en")} words of raw text to JSONL | ${Math.round(words / cpu).toLocaleString("en")} words a CPU second | | |`,
);

const { preprocessor, evidence, inventory } = await loadEngine();
const settings = settingsOf({});
const [{ documents }] = await collect(cutShards(readDocuments([BACKGROUND])));
const analyses = documents.map((document) => analyse(preprocessor, document, settings));
const graph = new VectorGraph(inventory, analyses);
const tokens = tokensOf(preprocessor.types, evidence, analyses, settings, (surroundings) => graph.add(surroundings));
const [found, exact] = [undefined, tokens.length].map(
  (limit) =>
    new Set(graph.link(tokens, settings, limit).edges.map(([a, b]) => Math.min(a, b) * tokens.length + Math.max(a, b))),
);
const recall = [...exact].filter((edge) => found.has(edge)).length / exact.size;
console.log(
  `\nOf the exact graph's edges over a shard of ${tokens.length} tokens, the search finds ${(100 * recall).toFixed(0)}%.`,
);
