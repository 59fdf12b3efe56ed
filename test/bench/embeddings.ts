// npx tsx test/bench/embeddings.ts DATA [--times N] [--threads N]
// `polysem embed train` beside gensim (python3 with gensim installed), as whole processes at the same settings.
// Each corpus is repeated N times (default 10) for the timing, and used once for the tree ranking.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { readDocuments } from "../../src/node/files/documents.js";
import { loadInventory } from "../../src/node/load.js";

const options = { times: { type: "string", default: "10" }, threads: { type: "string", default: "1" } } as const;
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [data] = positionals;
const CLI = "build/dist/cli.js";
const EPOCHS = 5;
const SEEDS = ["1", "2", "3"];
const GENSIM = `
import sys, gensim
corpus, output, threads, seed = sys.argv[1:]
model = gensim.models.Word2Vec(corpus_file=corpus, vector_size=200, window=5, epochs=${EPOCHS}, negative=5,
    min_count=5, sample=0.001, alpha=0.025, workers=int(threads), seed=int(seed))
model.wv.save_word2vec_format(output, binary=True)`;

const folder = mkdtempSync(join(tmpdir(), "polysem-bench-"));
const vectors = join(folder, "vectors.bin");
const polysem = (...args) => execFileSync("node", [CLI, ...args], { encoding: "utf8", maxBuffer: 2 ** 30 });
const TRAINERS = {
  polysem: (corpus, seed) => [
    "node",
    CLI,
    "embed",
    "train",
    corpus,
    "-o",
    vectors,
    "--threads",
    values.threads,
    "--seed",
    seed,
  ],
  gensim: (corpus, seed) => ["python3", "-c", GENSIM, corpus, vectors, values.threads, seed],
};

/** Seconds of wall-clock and of CPU time. BLAS gets one thread, or its idle ones would count against gensim. */
function time(command: string[]) {
  const env = { ...process.env, TIMEFORMAT: "%R %U %S", OPENBLAS_NUM_THREADS: "1", LC_ALL: "C.UTF-8" };
  const { status, stderr } = spawnSync("bash", ["-c", 'time "$@"', "bash", ...command], { env, encoding: "utf8" });
  if (status !== 0) throw new Error(stderr);
  const [wall, user, system] = stderr.trim().split("\n").at(-1).split(" ").map(Number);
  return { wall, cpu: user + system };
}

/** SemCor with its labels as synsets. */
async function semcor() {
  const inventory = await loadInventory();
  const stem = join(data, "en/semcor/semcor");
  let lines = "";
  for await (const { text, sentences } of readDocuments([`${stem}.data.xml.gz`], { key: `${stem}.gold.key.txt.gz` })) {
    const toToken = ({ start, end, labels }) => inventory.synsetIdOf(labels?.[0] ?? "") ?? text.slice(start, end);
    for (const sentence of sentences) lines += `${sentence.map(toToken).join(" ")}\n`;
  }
  return lines;
}

const corpora = {
  "BCCWJ-WLSP": polysem("tag", join(data, "ja/bccwj-wlsp/BCCWJ-WLSP.txt.gz"), "--from", "bccwj", "--to", "senses"),
  SemCor: await semcor(),
};

console.log(
  "| corpus | words | trainer | types | wall s | CPU s | M words per CPU s | against gensim | tree rank, 3 seeds | chance |",
);
console.log("|---|---|---|---|---|---|---|---|---|---|");
for (const [name, text] of Object.entries(corpora)) {
  const [once, repeated] = [join(folder, "once.txt"), join(folder, "repeated.txt")];
  writeFileSync(once, text);
  writeFileSync(repeated, text.repeat(Number(values.times)));
  const words = text.match(/\S+/g).length * Number(values.times);
  const runs = Object.entries(TRAINERS).map(([trainer, command]) => {
    const seconds = time(command(repeated, "1"));
    const types = readFileSync(vectors).toString("latin1", 0, 20).split(" ")[0];
    const scores = SEEDS.map(
      (seed) => time(command(once, seed)) && JSON.parse(polysem("embed", "evaluate", vectors, "--json")),
    );
    return { trainer, types, scores, ...seconds };
  });
  for (const { trainer, types, scores, wall, cpu } of runs) {
    const figures = [wall, cpu, (words * EPOCHS) / cpu / 1e6, runs[1].cpu / cpu].map((figure) => figure.toFixed(2));
    const ranks = scores.map(({ rank }) => rank.toFixed(2)).join(", ");
    console.log(`| ${[name, words, trainer, types, ...figures, ranks, scores[0].chance.toFixed(1)].join(" | ")} |`);
  }
}
rmSync(folder, { recursive: true });
