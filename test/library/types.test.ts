import { cpSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { folderWith } from "../helpers.js";

const PROGRAMS = {
  node: `import { createTagger, readVectors, type TaggerOptions } from "polysem";
    const options: TaggerOptions = { threads: 2, encoder: true, labelled: "a.jsonl", background: ["texts"] };
    await createTagger({ ...options, inventory: new URL("a.pack", import.meta.url) });
    await readVectors("a.bin");
    await readVectors(new URL("a.bin", import.meta.url));`,
  browser: `import { createTagger, type Resource, type TaggerOptions } from "polysem";
    const inventory: Resource = new Uint8Array();
    interface Mine extends TaggerOptions { name?: string }
    const options: Mine = { inventory, labelled: [{ text: "a", labels: [] }], background: ["a"] };
    await createTagger(options);`,
  mistaken: `import { createTagger } from "polysem";
    await createTagger({ inventory: 3 });`,
};

test.each([
  ["nodenext", { module: "nodenext" }, ["node"]],
  ["bundler", { module: "esnext", moduleResolution: "bundler" }, ["node", "browser"]],
  ["bundler for Node", { module: "esnext", moduleResolution: "bundler", customConditions: ["node"] }, ["node"]],
  [
    "bundler for browsers",
    { module: "esnext", moduleResolution: "bundler", customConditions: ["browser"] },
    ["browser"],
  ],
])("the published types under %s admit the right programs, and need no others", (_, settings, admitted) => {
  const files = Object.entries(PROGRAMS).map(([name, text]) => [`${name}.mts`, text]);
  const root = folderWith(Object.fromEntries(files));
  for (const path of ["package.json", "build/types"]) {
    cpSync(path, join(root, "node_modules/polysem", path), { recursive: true });
  }
  const json = { ...settings, target: "es2022", strict: true, types: [], skipDefaultLibCheck: true };
  const { options } = ts.convertCompilerOptionsFromJson(json, root);
  const program = ts.createProgram(
    files.map(([name]) => join(root, name)),
    options,
  );
  const faulty = ts.getPreEmitDiagnostics(program).map(({ file }) => file?.fileName.slice(root.length + 1));
  const refused = Object.keys(PROGRAMS).filter((name) => !admitted.includes(name));
  expect(new Set(faulty)).toEqual(new Set(refused.map((name) => `${name}.mts`)));
});
