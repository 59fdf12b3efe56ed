import { existsSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { digest } from "../../core/container.js";
import { InputError } from "../../core/errors.js";
import { fileError, readBytes } from "../files/files.js";
import { writeWhole } from "../files/output.js";
import { fetchFile } from "./hub.js";
import { faultOf } from "./model-checks.js";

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
  const names = [...SETTINGS, weights];
  const files = await Promise.all(names.map((file) => readBytes(join(folder, file))));
  names.forEach((file, index) => {
    const fault = faultOf(file, files[index]);
    if (fault) throw new InputError(`${join(folder, file)}: ${fault}`);
  });
  return { folder: resolve(folder), id: await digest(files), dtype };
}

async function store(path: string, bytes: Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error) => {
    throw fileError(dirname(path), error);
  });
  await writeWhole(path, bytes);
}

/** Downloads the first of `choices` that the hub gives, or else says why it gave none. */
async function download(
  model: string,
  choices: string[],
  folder: string,
  warn: (message: string) => void,
): Promise<void> {
  let denial: number | undefined;
  for (const file of choices) {
    const answer = await fetchFile(model, file, warn);
    if (typeof answer !== "number") return store(join(folder, file), answer);
    // Some mirrors deny what they do not have, so the next choice is still tried.
    if (answer !== 404) denial = answer;
    // A damaged copy would be taken in place of the next choice.
    await rm(join(folder, file), { force: true });
  }
  const last = choices[choices.length - 1];
  const token = process.env.HF_TOKEN ? "check that HF_TOKEN is" : "set HF_TOKEN to";
  const advice = `if the model is gated or private, ask for access on its page and ${token} a token that may read it`;
  // The hub answers 401 alike for a model that is unknown and for one that is private.
  const unknown = "no such folder, and no public model of that name";
  if (last === SETTINGS[0] && denial !== 403) throw new InputError(`${model}: ${unknown}; ${advice}`);
  if (denial) throw new InputError(`${model}: access to ${last} is denied (status ${denial}); ${advice}`);
  throw new InputError(`${model}: the model has no ${last === WEIGHTS.fp32 ? `ONNX weights (${last})` : last}`);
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
  for (const file of SETTINGS) await download(model, [file], folder, warn);
  await download(model, Object.values(WEIGHTS), folder, warn);
  const files = await inspect(folder);
  await writeWhole(join(folder, CHECKSUM), files.id);
  return files;
}
