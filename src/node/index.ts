import { inlineRunner } from "../corpus/jobs.js";
import { UsageError } from "../errors.js";
import { type Tagger, taggerOn } from "../library/tagger.js";
import { checkNames, checkOptions, type ModelOptions } from "../model/options.js";
import { loadEngine, type Sources } from "./load.js";

export * from "../library/shared.js";
export * from "./embedding-library.js";

export interface TaggerOptions extends ModelOptions, Sources {
  /** Work on this many worker threads, which keeps the event loop free. By default, on the calling thread. */
  threads?: number;
}

const FILES = ["inventory", "domain", "labelled", "labelledKey", "informationContent"] as const;
const isPath = (value: unknown): boolean => typeof value === "string" || value instanceof URL;

function checkSources(sources: Sources): void {
  for (const name of FILES) {
    if (sources[name] !== undefined && !isPath(sources[name])) throw new UsageError(`${name} must be a file's path`);
  }
  const { background = [] } = sources;
  if (!Array.isArray(background) || !background.every(isPath))
    throw new UsageError("background must be an array of paths");
}

/** Loads the model. Create one tagger and call it often. */
export async function createTagger(options: TaggerOptions = {}): Promise<Tagger> {
  checkNames(options, [...FILES, "background", "encoding", "encoder", "threads", "quiet"]);
  checkSources(options);
  checkOptions(options);
  const { threads } = options;
  if (threads === undefined) return taggerOn(inlineRunner(await loadEngine(options)), options);
  const { startPool } = await import("./pool.js");
  return taggerOn(await startPool(options, threads), options);
}
