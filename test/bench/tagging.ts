/**
 * The command as a whole process, beside NLTK's first-sense look-up.
 * Needs a build, and python3 with NLTK and its WordNet (NLTK_DATA). Usage: npx tsx test/bench/tagging.ts DATA [RUNS]
 */

import { spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { join } from "node:path";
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
