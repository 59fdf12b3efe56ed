import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "assemblyscript/binaryen";

/** The release build, and the one that keeps its assertions, to which vitest.config.ts points the tests. */
const BUILDS = [
  { folder: "build/wasm", flags: ["--noAssert", "--use", "abort="] },
  { folder: "build/wasm/debug", flags: [] },
];

/** Inlines small helpers, loops and all. V8 does not inline across WASM calls, and the linter cannot parse `@inline`. */
function inlineHelpers(module: binaryen.Module): void {
  const { Features } = binaryen;
  const scalar = Features.SignExt | Features.NontrappingFPToInt | Features.MutableGlobals;
  module.setFeatures(scalar | Features.SIMD128 | Features.BulkMemory | Features.BulkMemoryOpt | Features.Atomics);
  binaryen.setAlwaysInlineMaxSize(160);
  module.optimize();
}

type Constants = Record<string, number | Record<string, number>>;

/** Takes the exported constants out of a module. Those named `Name_field` are gathered in an object `Name`. */
function takeConstants(module: binaryen.Module): Constants {
  const constants: Constants = {};
  const exports = Array.from({ length: module.getNumExports() }, (_, at) =>
    binaryen.getExportInfo(module.getExportByIndex(at)),
  );
  for (const { kind, name, value: global } of exports) {
    if (kind !== binaryen.ExternalGlobal) continue;
    const { mutable, init } = binaryen.getGlobalInfo(module.getGlobal(global));
    if (mutable) continue;
    const value = Number((binaryen.getExpressionInfo(init) as binaryen.ConstInfo).value);
    const [, group, field] = /^(\w+?)_([a-z]\w*)$/.exec(name) ?? [];
    if (group) constants[group] = { ...(constants[group] as object), [field]: value };
    else constants[name] = value;
    module.removeExport(name);
  }
  return constants;
}

async function buildModule(target: string, file: string, flags: string[]): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  const options = ["--target", target, "--outFile", `${file}.wasm`, ...flags];
  const { error, stderr } = await asc.main([`assembly/${target}.ts`, ...options]);
  if (error) throw new Error(stderr.toString());
  const module = binaryen.readBinary(await readFile(`${file}.wasm`));
  const constants = Object.entries(takeConstants(module));
  inlineHelpers(module);
  const exported = (form: (name: string, literal: string) => string): string =>
    constants.map(([name, value]) => `export ${form(name, JSON.stringify(value))};\n`).join("");
  const base64 = Buffer.from(module.emitBinary()).toString("base64");
  await writeFile(
    `${file}.js`,
    `export default "${base64}";\n${exported((name, value) => `const ${name} = ${value}`)}`,
  );
  await writeFile(
    `${file}.d.ts`,
    `declare const base64: string;\nexport default base64;\n${exported((name, value) => `declare const ${name}: ${value}`)}`,
  );
}

/**
 * Compiles `assembly/NAME.ts`, for each target of asconfig.json, into the module `#wasm/NAME`, which exports the bytes
 * and the target's constants. The bytes stand inside JavaScript, so that no bundler or server has a file to find.
 */
export async function buildWasm(): Promise<void> {
  const { targets } = JSON.parse(await readFile("asconfig.json", "utf8"));
  for (const target of Object.keys(targets)) {
    for (const { folder, flags } of BUILDS) await buildModule(target, `${folder}/${target}`, flags);
  }
}
