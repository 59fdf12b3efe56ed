// Refits the committed weights on SemCor: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder
// The pack is read with the analyser's weights, so the order is: english, npm run build, evidence, npm run build, encoder.
import type { Inventory } from "../src/inventory/inventory.js";
import { loadInventory } from "../src/node/load.js";
import type { Document } from "../src/text/document.js";
import { PACK_FILE } from "./build-pack.js";
import { fitEncoder } from "./fit/encoder.js";
import { fitEnglish } from "./fit/english.js";
import { collectCases, fitLevel } from "./fit/evidence.js";
import { fitMemory } from "./fit/memory.js";
import { named, saveWeights } from "./fit/optimiser.js";
import { readSemCor } from "./fit/semcor.js";

/** The base, the model in context, and the weight of labelled examples. */
async function fitEvidence(whole: Inventory, semcor: Document[]): Promise<object> {
  const cases = await collectCases(whole, semcor);
  const [dictionary, token] = [fitLevel("dictionary", cases), fitLevel("token", cases)];
  const fitted = {
    dictionary: dictionary.weights,
    token: token.weights,
    examples: await fitMemory(whole, semcor, [dictionary, token]),
  };
  return Object.fromEntries(
    Object.entries(fitted).map(([name, { names, values }]) => [name, named(names, values, 0.02)]),
  );
}

const [data, what] = process.argv.slice(2);
const fit = new Map([
  ["english", { run: fitEnglish, file: "src/text/english/english.weights.json" }],
  ["evidence", { run: fitEvidence, file: "src/evidence/evidence.weights.json" }],
  ["encoder", { run: fitEncoder, file: "src/encoder/encoder.weights.json" }],
]).get(what);
if (!fit) throw new Error("usage: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder");
await saveWeights(fit.file, await fit.run(await loadInventory(PACK_FILE), await readSemCor(data)));
