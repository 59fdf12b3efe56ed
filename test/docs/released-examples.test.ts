// The examples of 0.1.0's README and docs, word for word, on small files. They must run in every later version.
//
// Other tests hold those that need a service or a download: `worker` and `--queue` (test/cli/queue.test.ts), the
// encoder (test/cli/encoder.test.ts), and the browser's worker.js and main.js (test/web/bundlers.test.ts). Fitting
// and benchmarks need the public data sets, and are not run.
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { CLI, launch } from "../cli/run.js";
import { serve } from "../cli/serving.js";
import { folderWith } from "../helpers.js";
import { EXAMPLE_FILES } from "./example-files.js";

/** Runs the lines in order, in one folder. Each must succeed, and what it prints or its `-o` file must match. */
async function runAll(examples: [command: string, result: RegExp][]) {
  const files = Object.entries(EXAMPLE_FILES).map(([name, text]) => [name, /\.gz$/.test(name) ? gzipSync(text) : text]);
  const cwd = folderWith(Object.fromEntries(files));
  for (const [command, result] of examples) {
    const script = `set -o pipefail; polysem() { "${process.execPath}" "${CLI}" "$@"; }; ${command}`;
    const { status, stdout, stderr } = await launch("bash", ["-c", script], { cwd }).done;
    expect(status, `${command}\n${stderr}`).toBe(0);
    const output = / -o (\S+)/.exec(command)?.[1] ?? (command.includes("--export") && "public/model.json");
    expect(output ? readFileSync(join(cwd, output), "latin1") : stdout, command).toMatch(result);
  }
  return cwd;
}

async function runProgram(cwd: string, program: string) {
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  symlinkSync(resolve("."), join(cwd, "node_modules/polysem"));
  const { stdout, stderr } = await launch(process.execPath, ["--input-type=module", "-e", program], { cwd }).done;
  expect(stderr).toBe("");
  return stdout;
}

const SENSE_KEY = /\w%\d:\d\d:\d\d:/;
const SYNSET = /\d{8}-n/;
const ARTICLE = /\b1\.\d{4}\b/;
const PAGE = /<!doctype html>/i;
const SCORE = /95% interval of F1/;
/** A pack or a domain. */
const STORED = /^POLYSEM[PD]/;
const SLOW = 300_000;

test(
  "tagging, looking up and scoring",
  () =>
    runAll([
      ['polysem tag --to table --text "Exotic plants crowd the river bank."', /^river +river%1:17:00::/m],
      ['polysem tag --text "We fished from the river bank."', SENSE_KEY],
      ["polysem tag articles/ -o senses.jsonl", SENSE_KEY],
      ["cat reviews.txt | polysem tag --from lines --pos noun --min-probability 0.8", /"pos":"noun"/],
      ["polysem tag article.txt -o article.html", PAGE],
      ["polysem tag site/*.html", SENSE_KEY],
      ["polysem tag labelled.jsonl", /"sense":"plant%1:06:01::"/],
      ["polysem lookup geese", /^goose \(noun\)/],
      ['polysem lookup "gave up"', /^give up \(verb\)/],
      ["polysem lookup plant%1:06:01:: --json", /"synset":"03956922-n"/],
      ["polysem score ALL.gold.key.txt answers.key", SCORE],
      ["polysem tag test.xml --to key | polysem score test.key - --json", /"attempted":[1-9]/],
    ]),
  SLOW,
);

test(
  "domains, inventories and the exported demo",
  () =>
    runAll([
      ["polysem adapt match-reports/ -o sport.domain", STORED],
      ['polysem tag --domain sport.domain --text "The coach praised his side."', /"sense":"coach%/],
      ["polysem tag notes/ --labelled corrections.jsonl", /"sense":"crane%1:05:00::"/],
      ["polysem adapt --labelled semcor.data.xml --labelled-key semcor.gold.key.txt -o semcor.domain", STORED],
      ["polysem import tsv glossary.tsv -o glossary.pack", STORED],
      ["polysem tag --inventory glossary.pack notes.txt", /"synset":"snake"/],
      ["polysem import lmf english-wordnet.xml.gz -o oewn.pack", STORED],
      ["polysem import lmf omw-es.xml omw-en.xml --language es --vectors spanish.vec -o spanish.pack", STORED],
      ["polysem serve --export public/", /"inventory"/],
      ["cp glossary.pack terms.pack; polysem adapt notes.txt --inventory terms.pack -o sports.domain", STORED],
      ["polysem serve --export public/ --inventory terms.pack --domain sports.domain", /"domain"/],
    ]),
  SLOW,
);

test(
  "the hierarchical model's paper",
  () =>
    runAll([
      [
        "polysem tag EnglishAW.test.xml --preset paper --background background/ --to key | polysem score EnglishAW.test.key -",
        SCORE,
      ],
      ["polysem experiment wsd EnglishAW.test.xml EnglishAW.test.key --background background/ -o report.html", PAGE],
    ]),
  SLOW,
);

test(
  "Japanese, and embeddings by the command and the library",
  async () => {
    const cwd = await runAll([
      ["polysem import wlsp bunruidb.txt --corpus japanese-texts/ -o wlsp.pack", STORED],
      ['polysem tag --inventory wlsp.pack --text "モノでなく心ではないのか"', /"synset":"1.3000"/],
      ["polysem import wlsp bunruidb.txt --corpus wiki-kyoto.txt.gz aozora.txt.gz -o wlsp.pack", STORED],
      ["polysem tag wiki-kyoto.txt.gz aozora.txt.gz --inventory wlsp.pack --to senses -o automatic.txt", ARTICLE],
      ["polysem tag BCCWJ-WLSP.txt --from bccwj --to senses -o human-ja.txt", ARTICLE],
      ["polysem tag BCCWJ-WLSP.txt.gz --from bccwj --to senses -o human.txt", ARTICLE],
      [
        "polysem experiment embeddings --automatic automatic.txt --human human.txt --inventory wlsp.pack -o japanese.html",
        PAGE,
      ],
      ["polysem embed train automatic.txt -o old.bin", ARTICLE],
    ]);
    const program = `import { evaluateVectors, readVectors, similarSenses, trainVectors, writeVectors } from "polysem";
    const sentences = Array(9).fill("1.2000 1.2590 1.5270 1.5501 bank 09213565-n");
    const [signal, onProgress] = [new AbortController().signal, () => {}];

    const vectors = await trainVectors(sentences, { epochs: 10, init: await readVectors("old.bin"), signal, onProgress });
    await writeVectors("new.bin", vectors);
    const [{ word }] = await similarSenses(vectors, "bank", { top: 5, senses: true });
    const { senses } = await evaluateVectors(vectors, { inventory: "wlsp.pack", level: "division" });
    console.log(word, senses);`;
    expect(await runProgram(cwd, program)).toMatch(/^bank [1-9]/);
  },
  SLOW,
);

test(
  "English embeddings",
  () =>
    runAll([
      ["polysem tag articles/ --to senses -o senses.txt", SYNSET],
      ["polysem embed train senses.txt -o senses.vec", SYNSET],
      ["polysem embed similar senses.vec bank", SYNSET],
      ["polysem embed evaluate senses.vec", /mean rank/],
      [
        "polysem tag gutenberg/*.txt reuters/training reuters/test --encoding windows-1252 --to senses -o automatic.txt",
        SYNSET,
      ],
      ["polysem tag semcor.data.xml --labelled-key semcor.gold.key.txt --to senses -o human.txt", SYNSET],
      ["polysem tag semcor.data.xml.gz --labelled-key semcor.gold.key.txt.gz --to senses -o human.txt", SYNSET],
      ["polysem experiment embeddings --automatic automatic.txt --human human.txt -o english.html", PAGE],
    ]),
  SLOW,
);

test("the tagger and the sampler in a program", async () => {
  const program = `import { createTagger, sample } from "polysem";
    const tagger = await createTagger();
    const [, , loan] = await tagger.tag("The bank approved my loan.");
    const words = await tagger.tag("Exotic plants crowd out native trees.");
    const labelled = await tagger.tag({
      text: "The plant is old. The plant is big.",
      labels: [{ start: 4, end: 9, sense: "plant%1:06:01::" }],
    });

    const threaded = await createTagger({ threads: 2 });
    const book = await threaded.tag("A long book.", { signal: AbortSignal.timeout(60_000) });
    await threaded.close();

    const { marginals, convergence } = await sample(
      { candidates: [[0, 1], [2]], types: [0, 0, 1], edges: [[0, 2, 0.8]], senseKernel: (a, b) => (a === 0 ? 0.9 : 0.1) },
      { alpha: 0.08, sweeps: 1000, seed: 1, chains: 4 },
    );
    const shown = [loan, words[1], labelled[0], book[1]].map(({ text, sense }) => \`\${text} \${sense}\`);
    console.log(JSON.stringify({ shown, marginals: marginals.map((row) => row[0]), convergence }));`;
  expect(JSON.parse(await runProgram(folderWith(), program))).toEqual({
    shown: [/^loan loan%/, /^plants plant%/, /^plant plant%1:06:01::$/, /^book book%/].map((word) =>
      expect.stringMatching(word),
    ),
    marginals: [0.99, 0.95, 1].map((probability) => expect.closeTo(probability, 1)),
    convergence: expect.any(Object),
  });
});

test("the server, on a free port in place of 8080", async () => {
  const { url, stop } = await serve();
  onTestFinished(stop);
  // This is the type that curl gives the data of -d.
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const post = async (body) => (await (await fetch(`${url}/tag`, { method: "POST", headers, body })).json()).words;
  expect((await post('{"text": "Exotic plants crowd out native trees."}'))[1].sense).toMatch(/^plant%/);
  const words = await post(`{
    "text": "The plant is old. The plant is big.",
    "labels": [{ "start": 4, "end": 9, "sense": "plant%1:06:01::" }],
    "options": { "pos": ["noun"], "explain": true }
  }`);
  expect(words).toMatchObject([{ sense: "plant%1:06:01::" }, { lemma: "plant", explanation: expect.any(Object) }]);
});
