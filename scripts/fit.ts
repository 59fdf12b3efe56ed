// Refits the committed weights on SemCor: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder
// The pack is read with the analyser's weights, so the order is: english, npm run build, evidence, npm run build, encoder.
import { loadInventory } from "../src/node/load.js";
import { PACK_FILE } from "./build-pack.js";
import { fitEncoder } from "./fit/encoder.js";
import { fitEnglish } from "./fit/english.js";
import { fitEvidence } from "./fit/evidence.js";
import { saveWeights } from "./fit/optimiser.js";
import { readSemCor } from "./fit/semcor.js";

const [data, what] = process.argv.slice(2);
const fit = new Map([
  ["english", { run: fitEnglish, file: "src/text/english/english.weights.json" }],
  ["evidence", { run: fitEvidence, file: "src/evidence/evidence.weights.json" }],
  ["encoder", { run: fitEncoder, file: "src/encoder/encoder.weights.json" }],
]).get(what);
if (!fit) throw new Error("usage: npx tsx scripts/fit.ts DATA_FOLDER english|evidence|encoder");
await saveWeights(fit.file, await fit.run(await loadInventory(PACK_FILE), await readSemCor(data)));
