import { mkdir, readFile, writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

/** Inlines small helpers, loops and all. V8 does not inline across WASM calls, and the linter cannot parse `@inline`. */
function inlineHelpers(bytes: Uint8Array): Uint8Array {
  const module = binaryen.readBinary(bytes);
  const { Features } = binaryen;
  const scalar = Features.SignExt | Features.NontrappingFPToInt | Features.MutableGlobals;
  module.setFeatures(scalar | Features.SIMD128 | Features.BulkMemory | Features.BulkMemoryOpt | Features.Atomics);
  binaryen.setAlwaysInlineMaxSize(160);
  module.optimize();
  return module.emitBinary();
}

/**
 * Compiles `assembly/NAME.ts`, for each target of asconfig.json, into the module `#wasm/NAME`.
 * The bytes stand inside JavaScript, so that no bundler or server has a file to find.
 */
export async function buildWasm(): Promise<void> {
  const { targets } = JSON.parse(await readFile("asconfig.json", "utf8"));
  await mkdir("build/wasm", { recursive: true });
  for (const name of Object.keys(targets)) {
    const file = `build/wasm/${name}`;
    const { error, stderr } = await asc.main([`assembly/${name}.ts`, "--target", name, "--outFile", `${file}.wasm`]);
    if (error) throw new Error(stderr.toString());
    const base64 = Buffer.from(inlineHelpers(await readFile(`${file}.wasm`))).toString("base64");
    await writeFile(`${file}.js`, `export default "${base64}";\n`);
    await writeFile(`${file}.d.ts`, "declare const base64: string;\nexport default base64;\n");
  }
}
