import { inlineRunner } from "../corpus/jobs.js";
import { type Tagger, taggerOn } from "../library/tagger.js";
import { checkOptions, type ModelOptions } from "../model/options.js";
import { loadEngine, type Sources } from "./load.js";

export * from "../library/shared.js";
export * from "./embedding-library.js";

export interface TaggerOptions extends ModelOptions, Sources {
  /** Work on this many worker threads, which keeps the event loop free. By default, on the calling thread. */
  threads?: number;
}

/** Loads the model. Create one tagger and call it often. */
export async function createTagger(options: TaggerOptions = {}): Promise<Tagger> {
  checkOptions(options);
  const { threads } = options;
  if (threads === undefined) return taggerOn(inlineRunner(await loadEngine(options)), options);
  const { startPool } = await import("./pool.js");
  return taggerOn(await startPool(options, threads), options);
}
