import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../errors.js";
import { digest } from "../inventory/container.js";
import { fileError, readBytes } from "./files.js";
import { writeWhole } from "./output.js";

const SETTINGS = ["config.json", "tokenizer.json", "tokenizer_config.json"];
/** The first of these that a model has is used. Eight bits are nearly twice as fast. */
const WEIGHTS = { q8: "onnx/model_quantized.onnx", fp32: "onnx/model.onnx" };
/** Written last, with the digest of the other files, so that it marks a whole download. */
const CHECKSUM = "checksum";
const HUB_NAME = /^(\w[\w.-]*\/)?\w[\w.-]*$/;

export interface ModelFiles {
  /** Absolute. */
  folder: string;
  /** A digest of the files. */
  id: string;
  dtype: string;
}

async function inspect(folder: string): Promise<ModelFiles> {
  const [dtype, weights] = Object.entries(WEIGHTS).find(([, file]) => existsSync(join(folder, file))) ?? [];
  if (!dtype || !weights) throw new InputError(`${folder}: not a folder with ${Object.values(WEIGHTS).join(" or ")}`);
  const files = await Promise.all([...SETTINGS, weights].map((file) => readBytes(join(folder, file))));
  return { folder: resolve(folder), id: await digest(files), dtype };
}

/** Whether the hub has the file. It answers alike for a model that is unknown and for one that is private. */
async function download(name: string, file: string, folder: string): Promise<boolean> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = (HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const failed = (cause: string): InputError =>
    new InputError(`${name}: cannot download the model from ${hub} (${cause}); connect, or give --encoder a folder`);
  const unreachable = (error: Error): never => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw failed(code ?? message);
  };
  const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
  const response = await fetch(`${hub}/${name}/resolve/main/${file}`, { headers }).catch(unreachable);
  const bytes = await response.arrayBuffer().catch(unreachable);
  if ([401, 403, 404].includes(response.status)) return false;
  if (!response.ok) throw failed(`status ${response.status}`);
  const path = join(folder, file);
  await mkdir(dirname(path), { recursive: true }).catch((error) => {
    throw fileError(dirname(path), error);
  });
  await writeWhole(path, new Uint8Array(bytes));
  return true;
}

/**
 * A model's files: in the folder `model` if there is one, or else downloaded into `downloads`. The library's own
 * downloads are not used, because it never checks them, and asks the hub again even when it has them.
 */
export async function findModel(
  model: string,
  downloads: string,
  warn: (message: string) => void,
  show: (status: string) => void,
): Promise<ModelFiles> {
  if (existsSync(model)) return inspect(model);
  if (!HUB_NAME.test(model)) throw new InputError(`${model}: no such folder, and not the name of a model`);
  const folder = join(downloads, model.replace("/", "--"));
  const checksum = await readFile(join(folder, CHECKSUM), "utf8").catch(() => undefined);
  if (checksum !== undefined) {
    const kept = await inspect(folder).catch(() => undefined);
    if (kept?.id === checksum) return kept;
    warn(`${folder}: the model is damaged; downloading it again`);
  }
  show(`downloading ${model}`);
  for (const file of SETTINGS) {
    if (await download(model, file, folder)) continue;
    const cause =
      file === SETTINGS[0] ? "no such folder, and no public model of that name" : `the model has no ${file}`;
    throw new InputError(`${model}: ${cause}`);
  }
  if (!(await download(model, WEIGHTS.q8, folder)) && !(await download(model, WEIGHTS.fp32, folder)))
    throw new InputError(`${model}: the model has no ONNX weights (${WEIGHTS.fp32})`);
  const files = await inspect(folder);
  await writeWhole(join(folder, CHECKSUM), files.id);
  return files;
}
