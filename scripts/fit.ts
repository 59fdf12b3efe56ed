// Refits the committed weights on SemCor: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder
// The pack is read with the analyser's weights, so the order is: english, npm run build, evidence, npm run build, encoder.

import type { Document } from "../src/core/document.js";
import type { Inventory } from "../src/inventory/inventory.js";
import { loadInventory } from "../src/node/load.js";
import { PACK_FILE } from "./build-pack.js";
import { fitEncoder } from "./fit/encoder.js";
import { fitEnglish } from "./fit/english.js";
import { collectCases, fitLevel } from "./fit/evidence.js";
import { fitMemory } from "./fit/memory.js";
import { readSemCor, SEMCOR_FILES } from "./fit/semcor.js";
import { type FittedModels, provenanceOf, saveWeights } from "./fit/weights-file.js";

/** The base, the model in context, and the weight of labelled examples. */
async function fitEvidence(whole: Inventory, semcor: Document[]): Promise<FittedModels> {
  const cases = await collectCases(whole, semcor);
  const [dictionary, token] = [fitLevel("dictionary", cases), fitLevel("token", cases)];
  return {
    dictionary: dictionary.weights,
    token: token.weights,
    examples: await fitMemory(whole, semcor, [dictionary, token]),
  };
}

const [data, what] = process.argv.slice(2);
// Weights below `least` are stored as 0.
const fit = new Map([
  ["english", { run: fitEnglish, file: "src/analysis/english/english.weights.json", least: 0.2 }],
  ["evidence", { run: fitEvidence, file: "src/model/evidence/evidence.weights.json", least: 0.02 }],
  ["encoder", { run: fitEncoder, file: "src/model/encoder/encoder.weights.json", least: 0.01 }],
]).get(what);
if (!fit) throw new Error("usage: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder");
const inventory = await loadInventory(PACK_FILE);
const provenance = await provenanceOf(`scripts/fit.ts DATA ${what}`, data, SEMCOR_FILES, inventory);
await saveWeights(fit.file, provenance, await fit.run(inventory, await readSemCor(data)), fit.least);
