/**
 * The accuracy figures of docs/paper.md, from the built command. Writes the experiment's report to build/paper.html.
 * Usage: npx tsx test/bench/paper.ts DATA
 */

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const built = (name) => fileURLToPath(new URL(`../../build/${name}`, import.meta.url));
const data = (name) => join(process.argv[2], "en", name);
const polysem = (args, input?) =>
  execFileSync(process.execPath, [built("dist/cli.js"), ...args], { encoding: "utf8", input, maxBuffer: 2 ** 28 });
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const heading = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n${"|---".repeat(cells.length)}|`);
const fixed = (value) => value.toFixed(3);

const [corpus, key] = ["xml", "key"].map((ending) => data(`semeval2010/EnglishAW.test.${ending}`));
const background = ["--background", data("background")];
const semcor = [
  "--labelled",
  data("semcor/semcor.data.xml.gz"),
  "--labelled-key",
  data("semcor/semcor.gold.key.txt.gz"),
];

heading("`polysem tag --preset paper`", "recall", "95% interval", "nouns", "verbs");
for (const [name, flags] of [
  ...[1, 2, 3, 4, 5].map((seed) => [`with the background, seed ${seed}`, [...background, "--seed", `${seed}`]]),
  ["without a background", []],
  ["with Pedersen's information content", [...background, "--information-content", data("published/ic-semcor.dat.gz")]],
  ["with SemCor as `--labelled`", [...background, ...semcor]],
]) {
  const answers = polysem(["tag", corpus, "--preset", "paper", "--to", "key", ...flags]);
  const { recall, interval, byPos } = JSON.parse(polysem(["score", key, "-", "--json"], answers));
  row(name, fixed(recall), interval.map(fixed).join(" to "), fixed(byPos.noun.recall), fixed(byPos.verb.recall));
}

const numbers = JSON.parse(
  polysem(["experiment", "wsd", corpus, key, "-o", built("paper.html"), "--json", ...background]),
);
const { variants, alphas, parts, growth, ambiguity } = numbers;
heading("model", "median recall", "range", "the hierarchical model's lead", "its 95% interval");
for (const { name, median, lowest, highest, lead } of variants)
  row(
    name,
    fixed(median),
    `${fixed(lowest)} to ${fixed(highest)}`,
    fixed(lead.value),
    lead.interval.map(fixed).join(" to "),
  );
heading("alpha", "recall", "seeds alike", "recall, one-token moves", "seeds alike, one-token moves");
for (const { alpha, recall, agreement, oneToken } of alphas) {
  row(alpha, ...[recall.value, agreement, oneToken.recall, oneToken.agreement].map(fixed));
}
heading("parts", "alpha 0.01", "alpha 0.1", "alpha 1");
for (const count of [1, 2, 5, 10])
  row(count, ...parts.filter((point) => point.parts === count).map(({ recall }) => fixed(recall)));
heading("background words", "tokens in the graph", "recall", "shuffled");
for (const { words, tokens, recall, shuffled } of growth) row(words, tokens, fixed(recall), fixed(shuffled));
heading("gold perplexity", "candidates' perplexity", "mean candidates", "one sense");
row(...[ambiguity.gold.overall, ambiguity.candidates.overall, ambiguity.meanCandidates, ambiguity.oneSense].map(fixed));
