import { fileURLToPath } from "node:url";
import { UsageError } from "./core/errors.js";
import { checkNames, checkOptions, type ModelOptions } from "./model/options.js";
import { type EngineSources, loadEngine } from "./node/load.js";
import { inlineRunner } from "./pipeline/jobs.js";
import { type Tagger, taggerOn } from "./pipeline/tagger.js";

export * from "./node/library.js";
export * from "./shared-exports.js";

const FILES = ["inventory", "domain", "labelled", "labelledKey", "informationContent"] as const;

export interface TaggerOptions extends ModelOptions, EngineSources {
  /** Work on this many worker threads, which keeps the event loop free. By default, on the calling thread. */
  threads?: number;
}

/** Each file may be named by a `file:` URL too. */
type OptionsWithUrls = {
  [Name in keyof TaggerOptions]: Name extends "background"
    ? (string | URL)[]
    : TaggerOptions[Name] | (Name extends (typeof FILES)[number] | "encoder" ? URL : never);
};

/** A URL may come as a string, as it does from `import.meta.resolve`. */
function pathOf(name: string, file: unknown): string {
  if (typeof file === "string" && !/^(file|https?):\/\//i.test(file)) return file;
  try {
    return fileURLToPath(file as string | URL);
  } catch (cause) {
    throw new UsageError(`${name} must be a file's path or a file: URL`, { cause });
  }
}

/** Everything further in takes paths alone: a URL cannot be sent to a thread. */
function sourcesOf(options: OptionsWithUrls): EngineSources {
  const { background = [], encoder, encoding, quiet, threads } = options;
  if (!Array.isArray(background)) throw new UsageError("background must be an array of paths");
  const sources: EngineSources = { encoding, quiet, threads };
  for (const name of FILES) if (options[name] !== undefined) sources[name] = pathOf(name, options[name]);
  sources.background = background.map((file) => pathOf("each item of background", file));
  sources.encoder = encoder && encoder !== true ? pathOf("encoder", encoder) : encoder;
  return sources;
}

/** Loads the model. Create one tagger and call it often. */
export async function createTagger(options: OptionsWithUrls = {}): Promise<Tagger> {
  checkNames(options, [...FILES, "background", "encoding", "encoder", "threads", "quiet"]);
  const sources = sourcesOf(options);
  checkOptions(options);
  const { threads } = options;
  if (threads === undefined) return taggerOn(inlineRunner(await loadEngine(sources)), options);
  const { startPool } = await import("./node/threads/pool.js");
  return taggerOn(await startPool(sources, threads), options);
}
