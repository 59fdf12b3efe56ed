/**
 * Time and memory of `polysem tag --encoder`, with an empty cache of sense vectors and then a warm one. Times are the
 * whole command's, without the model's download. Needs a build and @huggingface/transformers.
 * Usage: npx tsx test/bench/encoder.ts DATA [WORDS] [MODEL]
 */

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { fetchModel } from "../../src/node/models/encoder.js";
import { readProse } from "./prose.js";

const [data, size = "20000", encoder = true] = process.argv.slice(2);
const CLI = fileURLToPath(new URL("../../build/dist/cli.js", import.meta.url));
const REPORT = 'data:text/javascript,process.on("exit",()=>console.error(JSON.stringify(process.resourceUsage())))';
const prose = (await readProse(data)).match(/\S+\s*/g).slice(0, Number(size));
const sentence = "Exotic plants crowd out native trees.".match(/\S+\s*/g);
const { folder } = await fetchModel({ encoder });
const caches = mkdtempSync(join(tmpdir(), "polysem-bench-"));

function tag(name, words, args) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ["--import", REPORT, CLI, "tag", ...args], {
    input: words.join(""),
    encoding: "utf8",
    maxBuffer: 2 ** 29,
    env: { ...process.env, POLYSEM_CACHE: join(caches, `${words.length}`) },
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(stderr);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stderr.trim().split("\n").at(-1));
  const times = [seconds, (userCPUTime + systemCPUTime) / 1e6].map((time) => time.toFixed(1));
  const figures = [...times, Math.round(words.length / seconds), Math.round(maxRSS / 1024)];
  console.log(`| ${[name, words.length, ...figures].join(" | ")} |`);
  return stdout;
}

try {
  console.log("| run | words | seconds | CPU seconds | words a second | peak MB |\n|---|---|---|---|---|---|");
  for (const words of [sentence, prose]) {
    tag("no encoder", words, []);
    const cold = tag("cold cache", words, ["--encoder", folder]);
    if (tag("warm cache", words, ["--encoder", folder]) !== cold) throw new Error("the cache changed the output");
  }
} finally {
  rmSync(caches, { recursive: true });
}
