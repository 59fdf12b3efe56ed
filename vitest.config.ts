import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const debugKernels = fileURLToPath(new URL("build/wasm/debug", import.meta.url));

export default defineConfig({
  // Tests that import the sources run the kernels with their assertions. Those that run the bundles get the release.
  resolve: { alias: [{ find: /^#wasm\/(.+)$/, replacement: `${debugKernels}/$1.js` }] },
  test: { include: ["test/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 },
});
