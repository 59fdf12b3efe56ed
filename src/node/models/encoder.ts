import { writeSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { isMainThread } from "node:worker_threads";
import { ALIGNMENT_VERSION } from "../../context/encoder/alignment.js";
import type { EncoderSource } from "../../context/encoder/rows.js";
import { UsageError } from "../../core/errors.js";
import { Encoder, type OpenEncoder } from "../../model/encoder/encoder.js";
import { checkThreads, defaultThreads } from "../threads/count.js";
import { findModel, type ModelFiles } from "./model-files.js";
import { checkInstalled, openTransformer } from "./transformer.js";
import { vectorCache } from "./vector-cache.js";

const DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2";
const CLEAR_LINE = "\r\x1b[K";
const PROGRESS_MS = 200;

export interface EncoderOptions {
  /** A transformer: its folder, its name on Hugging Face, or true for the default. */
  encoder?: string | boolean;
  /** Keeps the encoder's progress and warnings off standard error. */
  quiet?: boolean;
  /** Of the model, where it runs on the main thread. By default, one a core. */
  threads?: number;
}

function cacheFolder(): string {
  const { POLYSEM_CACHE, XDG_CACHE_HOME } = process.env;
  return POLYSEM_CACHE || join(XDG_CACHE_HOME || join(homedir(), ".cache"), "polysem");
}

/** These write to the descriptor, because a busy thread's `process.stderr` holds its text back. */
function reporter(quiet = false): { warn(message: string): void; show(status: string): void } {
  const live = !quiet && isatty(2);
  return {
    warn: (message) => quiet || writeSync(2, `${live ? CLEAR_LINE : ""}polysem: ${message}\n`),
    show: (status) => live && writeSync(2, CLEAR_LINE + status),
  };
}

/** The model's files, downloaded if need be. */
export async function fetchModel({ encoder, quiet }: EncoderOptions): Promise<ModelFiles> {
  const name = encoder === true ? DEFAULT_MODEL : encoder;
  if (typeof name !== "string" || name === "") throw new UsageError("encoder must be a model's name or folder");
  checkInstalled();
  const { warn, show } = reporter(quiet);
  return findModel(name, join(cacheFolder(), "models"), warn, show).finally(() => show(""));
}

export async function loadEncoderSource(options: EncoderOptions): Promise<EncoderSource> {
  const { warn, show } = reporter(options.quiet);
  const files = await fetchModel(options);
  // A pool has a thread for each core already.
  const threads = isMainThread ? checkThreads(options.threads ?? defaultThreads()) : 1;
  let shown = 0;
  return {
    transformer: await openTransformer(files, threads),
    cached: vectorCache(join(cacheFolder(), "vectors", `${files.id}-${ALIGNMENT_VERSION}`), warn),
    onProgress(what, done, total): void {
      if (done < total && Date.now() - shown < PROGRESS_MS) return;
      shown = Date.now();
      show(done < total ? `encoding ${what}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : "");
    },
  };
}

export async function loadEncoder(options: EncoderOptions): Promise<OpenEncoder> {
  const source = await loadEncoderSource(options);
  return (preprocessor) => Encoder.open(source, preprocessor);
}
