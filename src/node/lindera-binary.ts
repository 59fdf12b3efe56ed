import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

/** lindera would fetch its module, and Node fetches no files. */
export function linderaBinary(): Promise<Uint8Array | undefined> {
  return readFile(createRequire(import.meta.url).resolve("lindera-wasm-ipadic/lindera_wasm_bg.wasm"));
}
