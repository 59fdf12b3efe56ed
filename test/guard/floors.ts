/**
 * Fails if the default model falls below its floors on two public sets on which settings may be chosen.
 * Usage: npx tsx test/guard/floors.ts DATA
 */

import { loadEngine } from "../../src/node/load.js";
import { measureOverSeeds, readSet, tag } from "./measure.js";

/** Each lies a little beyond what the model scores, by more than other seeds would move it. Tighten them as it improves. */
const LIMITS = {
  "SemEval-2007": { recall: 0.68, calibrationError: 0.075, logLoss: 0.9 },
  Sports: { recall: 0.725, calibrationError: 0.055, logLoss: 0.745 },
};

const [data] = process.argv.slice(2);
if (!data) throw new Error("usage: npx tsx test/guard/floors.ts DATA");
const engine = await loadEngine();
for (const [set, limits] of Object.entries(LIMITS)) {
  const { documents, gold } = await readSet(data, set);
  const figures = await measureOverSeeds(engine, gold, (seed) => tag(engine, documents, { seed }));
  for (const [name, limit] of Object.entries(limits)) {
    const [holds, bound] = name === "recall" ? [figures[name] >= limit, "least"] : [figures[name] <= limit, "most"];
    console.log(`${holds ? "ok" : "FAILED"}: ${set}, ${name} ${figures[name].toFixed(3)} (at ${bound} ${limit})`);
    if (!holds) process.exitCode = 1;
  }
}
