// npx tsx test/bench/japanese.ts DATA PACK [--every N]
// Three checks of Japanese tagging, which has no public gold text. PACK is WLSP, imported with --corpus.
// The last two read every Nth document (default 10) of the raw corpora.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { loadTokeniser } from "../../src/analysis/japanese/tokeniser.js";
import { train } from "../../src/embedding/train.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { packWith } from "../../src/import/network/attach.js";
import { networkFromCorpus } from "../../src/import/network/from-corpus.js";
import { linesOf } from "../../src/import/read/rows.js";
import { readWlsp } from "../../src/import/read/wlsp.js";
import { createTagger } from "../../src/index.js";
import { Inventory } from "../../src/inventory/inventory.js";
import { createEngine } from "../../src/model/create.js";
import { sourceOf } from "../../src/node/files/files.js";
import { cutShards } from "../../src/pipeline/shards.js";
import { choosePairs, hideWords, mergeEntries } from "./pseudo-words.js";

const { values, positionals } = parseArgs({
  options: { every: { type: "string", default: "10" } },
  allowPositionals: true,
});
const [data, inventory] = positionals;
const lines = (path: string) => linesOf(sourceOf(join(data, "ja", path)));
const percent = (part: number, whole: number) => `${((100 * part) / whole).toFixed(1)}%`;
const mean = (numbers: number[]) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
const count = (counts: Map<string, number>, key: string, by = 1) => counts.set(key, (counts.get(key) ?? 0) + by);
const commonest = (counts: Map<string, number>) => [...counts].sort((a, b) => b[1] - a[1])[0][0];
const tagger = await createTagger({ inventory });

/** The treebank's content words in its raw sentences: those inside or around a tagged word, and those cut alike. */
async function coverage() {
  const blocks = (await lines("ud-gsd/ja_gsd-ud-test.conllu.gz")).join("\n").trim().split("\n\n");
  const texts = blocks.map((block) => /^# text = (.*)/m.exec(block)[1]);
  const tagged = await tagger.tagCorpus(texts);
  const tokens = blocks.flatMap((block, index) => {
    let end = 0;
    return Array.from(block.matchAll(/^\d+\t([^\t]*)\t[^\t]*\t(\w+)/gm), ([, form, tag]) => {
      const start = texts[index].indexOf(form, end);
      end = start + form.length;
      const word = tagged[index].find((other) => other.start < end && other.end > start);
      return { tag, covered: word !== undefined, alike: word?.start === start && word.end === end };
    });
  });
  for (const [name, tags] of [
    ["NOUN, VERB, ADJ and ADV", /^(NOUN|VERB|ADJ|ADV)$/],
    ["with PROPN", /^(NOUN|VERB|ADJ|ADV|PROPN)$/],
  ] as const) {
    const words = tokens.filter(({ tag }) => tags.test(tag));
    const share = (key: string) => percent(words.filter((word) => word[key]).length, words.length);
    console.log(
      `| coverage, ${name} | ${words.length} tokens | ${share("covered")} | | ${share("alike")} with the same bounds |`,
    );
  }
}

/** Whether a lemma's most frequent sense is also that of another system's tags on another corpus. */
async function mainSenses(texts: string[]) {
  const theirs = new Map<string, Map<string, number>>();
  for (const file of readdirSync(join(data, "ja/bccwj-wsd-frequency")).filter((name) => name.endsWith(".gz"))) {
    for (const line of await lines(`bccwj-wsd-frequency/${file}`)) {
      const cells = line.split("\t");
      if (/^\d\.\d{4}$/.test(cells[6]))
        theirs.set(cells[2], count(theirs.get(cells[2]) ?? new Map(), cells[6], Number(cells[11])));
    }
  }
  const ours = new Map<
    string,
    { senses: Map<string, number>; tokens: number; chance: number; first: Map<string, number> }
  >();
  for (const { lemma, sense, candidates } of (await tagger.tagCorpus(texts)).flat()) {
    if (candidates.length < 2 || !theirs.has(lemma)) continue;
    const seen = ours.get(lemma) ?? { senses: new Map(), tokens: 0, chance: 0, first: new Map() };
    const numbers = candidates.map((candidate) => candidate.sense).sort();
    count(seen.senses, sense);
    count(seen.first, numbers[0]);
    seen.tokens++;
    seen.chance += 1 / numbers.length;
    ours.set(lemma, seen);
  }
  const top = [...ours].sort((a, b) => b[1].tokens - a[1].tokens).slice(0, 1000);
  const agreement = (key: string) =>
    percent(top.filter(([lemma, seen]) => commonest(seen[key]) === commonest(theirs.get(lemma))).length, top.length);
  const chance = percent(mean(top.map(([, seen]) => seen.chance / seen.tokens)), 1);
  console.log(
    `| main sense | ${top.length} lemmas | ${agreement("senses")} | ${chance} | the first article: ${agreement("first")} |`,
  );
}

/** Vectors and pack are made anew from the merged text, so nothing knows the words apart. */
async function pseudoWords(texts: string[]) {
  const tokenise = await loadTokeniser();
  const tokenised = texts.map(tokenise);
  const counts = new Map<string, number>();
  for (const { lemma } of tokenised.flat(2)) count(counts, lemma);
  const dictionary = await readWlsp(sourceOf(join(data, "ja/wlsp/bunruidb-standin.txt"), "shift_jis"));
  const pairs = choosePairs(dictionary, counts);
  const hidden = new Map(pairs.flatMap(({ name, words }) => words.map(([word, article]) => [word, [name, article]])));
  const documents = tokenised.map((sentences, index) => hideWords(`${index}`, sentences, hidden));
  const lemmas = documents.flatMap(({ sentences }) => sentences.map((sentence) => sentence.map(({ lemma }) => lemma)));
  const vectors = await train(lemmas, { dimensions: 100, withContexts: true });
  const merged = mergeEntries(dictionary, pairs);
  const bare = await Inventory.open(await compileInventory(merged, vectors));
  const engine = await createEngine({
    pack: await packWith(bare, await networkFromCorpus(bare, merged, documents, {})),
  });
  for (const learnt of [true, false]) await scorePseudoWords(engine, documents, pairs, learnt);
}

async function scorePseudoWords(engine, documents, pairs, learnt) {
  const words = [];
  for await (const shard of cutShards(documents.filter((_, index) => index % 3 === 0))) {
    words.push(...(await engine.tag(shard.documents, { settings: { learnt } })).flat().filter(({ id }) => id));
  }
  const right = (some) => mean(some.map(({ id, sense }) => Number(id === sense)));
  const byPair = pairs
    .map(({ name }) => words.filter(({ lemma }) => lemma === name))
    .filter(({ length }) => length > 0);
  const majority = mean(
    byPair
      .map((some) => mean(some.map(({ id }) => Number(id === some[0].id))))
      .map((share) => Math.max(share, 1 - share)),
  );
  const note = `${percent(right(words), 1)} of ${words.length} tokens; knowing the commoner word: ${percent(majority, 1)}`;
  console.log(
    `| pseudo-words${learnt ? "" : ", without the context model"} | ${byPair.length} pairs | ${percent(mean(byPair.map(right)), 1)} | 50.0% | ${note} |`,
  );
}

const texts = [];
for (const name of ["wiki-kyoto", "aozora"]) {
  const documents = (await lines(`${name}/${name}.txt.gz`)).join("\n").split("\n\n");
  texts.push(...documents.filter((_, index) => index % Number(values.every) === 0));
}
console.log("| check | on | result | chance | notes |\n|---|---|---|---|---|");
await coverage();
await mainSenses(texts.filter((_, index) => index % 2 === 0));
await pseudoWords(texts);
