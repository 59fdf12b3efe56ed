// Refits the committed weights on SemCor: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder
// The pack is read with the analyser's weights, so the order is: english, npm run build, evidence, npm run build, encoder.

import { loadInventory } from "../src/node/load.js";
import { BARE_PACK } from "./build-pack.js";
import { GLOSSES_FILE } from "./english/lessons.js";
import { fitEncoder } from "./fit/encoder.js";
import { fitEnglish } from "./fit/english.js";
import { fitEvidence } from "./fit/evidence.js";
import { readSemCor, SEMCOR_FILES } from "./fit/semcor.js";
import { provenanceOf, saveWeights } from "./fit/weights-file.js";

const [data, what] = process.argv.slice(2);
// Weights below `least` are stored as 0.
const fit = new Map([
  ["english", { run: fitEnglish, file: "src/analysis/english/english.weights.json", least: 0.05 }],
  ["evidence", { run: fitEvidence, file: "src/model/evidence/evidence.weights.json", least: 0.02 }],
  ["encoder", { run: fitEncoder, file: "src/model/encoder/encoder.weights.json", least: 0.01 }],
]).get(what);
if (!fit) throw new Error("usage: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder");
const inventory = await loadInventory(BARE_PACK);
const files = what === "english" ? [...SEMCOR_FILES, GLOSSES_FILE] : SEMCOR_FILES;
const provenance = await provenanceOf(`scripts/fit.ts DATA ${what}`, data, files, inventory);
await saveWeights(fit.file, provenance, await fit.run(inventory, await readSemCor(data), data), fit.least);
