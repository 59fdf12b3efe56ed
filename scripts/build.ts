import { buildBundles } from "./build-bundles.js";
import { buildPack } from "./build-pack.js";
import { buildWasm } from "./build-wasm.js";

await buildWasm();
await buildPack();
await buildBundles();
