import { buildBundles } from "./build-bundles.js";
import { buildWasm } from "./build-wasm.js";

await buildWasm();
await buildBundles();
