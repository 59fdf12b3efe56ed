import { readFile, rm, writeFile } from "node:fs/promises";
import { type BuildOptions, build } from "esbuild";
import { describeFile, MANIFEST, type Manifest } from "../src/web/manifest.js";
import { PACK_FILE } from "./build-pack.js";

const DEMO = "build/dist/demo";

/** Naming browsers makes esbuild rewrite the CSS that they lack. These are the first with all that the demo needs. */
const SHARED: BuildOptions = { bundle: true, minify: true, target: ["chrome111", "firefox121", "safari16.4"] };

/** Makes the module `#report`: the script and the style that `--to html` puts into its page. */
async function buildReport(): Promise<void> {
  const [script, style] = await Promise.all(
    ["src/web/report.ts", "src/web/view.css"].map(async (entry) => {
      const { outputFiles } = await build({ ...SHARED, entryPoints: [entry], write: false });
      return JSON.stringify(outputFiles[0].text);
    }),
  );
  await writeFile("build/report.js", `export const script = ${script};\nexport const style = ${style};\n`);
}

/** The demo's static files. Their manifest names the package's own pack, which `serve` replaces by a gzipped one. */
async function buildDemo(): Promise<void> {
  await rm(DEMO, { recursive: true, force: true });
  await build({
    ...SHARED,
    entryPoints: ["index.html", "icon.svg", "demo.css", "demo.ts", "worker.ts"].map((name) => `src/web/${name}`),
    loader: { ".html": "copy", ".svg": "copy" },
    outdir: DEMO,
    splitting: true,
    format: "esm",
  });
  const manifest: Manifest = { inventory: await describeFile("../english.pack", await readFile(PACK_FILE), false) };
  await writeFile(`${DEMO}/${MANIFEST}`, JSON.stringify(manifest));
}

export async function buildWeb(): Promise<void> {
  await buildReport();
  await buildDemo();
}
