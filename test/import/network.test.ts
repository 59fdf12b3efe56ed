import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { BARE_PACK } from "../../scripts/build-pack.js";
import { NETWORK_FILE, packWithFile } from "../../scripts/english/network-file.js";
import { ContextModel } from "../../src/context/learnt/context-model.js";
import { createEngine } from "../../src/model/create.js";
import { settingsOf } from "../../src/model/settings.js";
import { importInventory } from "../../src/node/import.js";
import { loadInventory } from "../../src/node/load.js";
import { folderWith } from "../helpers.js";

const FIRM = "bank%1:14:00::";
const GLOSSARY = `id\tword\tdefinition
${FIRM}\tbank\tsee the handbook
machine\tcrane\ta machine that lifts and moves heavy loads
bird\tcrane\ta large wading bird with long legs
`;

test("an English inventory gets the bundled context model, by its sense keys and by its definitions", async () => {
  const engine = await createEngine({
    pack: await importInventory("tsv", join(folderWith({ "g.tsv": GLOSSARY }), "g.tsv")),
  });
  const [own, bundled] = [engine.inventory, await loadInventory()].map((inventory) => {
    const model = ContextModel.of(inventory);
    return model.senseSpace.read(model.senseRow(inventory.synsetOf(FIRM)), 1);
  });
  expect(own).toEqual(bundled);

  const settings = { powers: { ...settingsOf({}).powers, dictionary: 0, surroundings: 0 } };
  for (const [text, sense] of [
    ["The crane nests in the marsh and lays two eggs.", "bird"],
    ["They hired a crane to hoist the steel onto the roof.", "machine"],
  ]) {
    const [[word]] = await engine.tag([{ id: "1", text }], { settings });
    expect(word.sense).toBe(sense);
    expect(word.probability).toBeGreaterThan(0.55);
  }
});

test("damaged weights stop the build with the file's name and the cause", async () => {
  const packed = readFileSync(NETWORK_FILE);
  const changed = gunzipSync(packed);
  changed[5000] ^= 1;
  const folder = folderWith({ changed: gzipSync(changed, { level: 0 }), cut: packed.subarray(0, 1000) });
  const bare = readFileSync(BARE_PACK);
  await expect(packWithFile(bare, join(folder, "changed"))).rejects.toThrow(
    /changed: the file of network weights is damaged/,
  );
  await expect(packWithFile(bare, join(folder, "cut"))).rejects.toThrow(/cut: .*(cut short|damaged|end of file)/);
});
