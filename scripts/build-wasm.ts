import { mkdir, readFile, writeFile } from "node:fs/promises";
import asc from "assemblyscript/asc";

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
    await writeFile(`${file}.js`, `export default "${await readFile(`${file}.wasm`, "base64")}";\n`);
    await writeFile(`${file}.d.ts`, "declare const base64: string;\nexport default base64;\n");
  }
}
