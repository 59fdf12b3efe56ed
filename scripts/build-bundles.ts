import { build } from "esbuild";

/** Bundles the command and the library. Dependencies stay outside, and each command's code loads when it runs. */
export async function buildBundles(): Promise<void> {
  await build({
    entryPoints: { cli: "src/cli/main.ts" },
    outdir: "build/dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
  });
}
