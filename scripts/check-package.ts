// Installs the package outside the checkout, from its tarball and with --git from its git URL too, and tags a sentence.
// Usage, after a build: npx tsx scripts/check-package.ts [--git]
import { strictEqual } from "node:assert";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import manifest from "../package.json" with { type: "json" };

const LARGEST = 32e6;
const TEXT = "We fished from the river bank.";
const PROGRAM = `import { createTagger } from "polysem";
for (const word of await (await createTagger()).tag(${JSON.stringify(TEXT)})) console.log(JSON.stringify(word));`;

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: "utf8" });

const folder = mkdtempSync(join(tmpdir(), "polysem-package-"));
try {
  run(".", "npm", "pack", "--silent", "--ignore-scripts", "--pack-destination", folder);
  const tarball = join(folder, `polysem-${manifest.version}.tgz`);
  const { size } = statSync(tarball);
  console.log(`tarball: ${(size / 1e6).toFixed(1)} MB`);
  strictEqual(size <= LARGEST, true, "the tarball is too large");

  const commit = run(".", "git", "rev-parse", "HEAD").trim();
  const sources = { tarball, ...(process.argv.includes("--git") && { git: `git+${pathToFileURL(".")}#${commit}` }) };
  for (const [name, source] of Object.entries(sources)) {
    const project = join(folder, name);
    mkdirSync(project);
    writeFileSync(join(project, "package.json"), "{}");
    writeFileSync(join(project, "main.mjs"), PROGRAM);
    run(project, "npm", "install", "--silent", source);
    const printed = run(project, join("node_modules", ".bin", "polysem"), "tag", "--text", TEXT);
    strictEqual(run(project, process.execPath, "main.mjs"), printed);
    strictEqual(JSON.parse(printed.trim().split("\n")[2]).sense, "bank%1:17:01::");
    console.log(`${name}: the command and the library agree`);
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
