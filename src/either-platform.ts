/**
 * The package's types for a compiler that does not say where the code will run. Under `moduleResolution: bundler`,
 * TypeScript matches neither the `node` nor the `browser` condition, so these admit the programs of both.
 */

import type { TaggerOptions as BrowserOptions } from "./browser.js";
import type { createTagger as createInNode, Tagger } from "./index.js";

export type { Resource } from "./browser.js";
export * from "./index.js";

type NodeOptions = NonNullable<Parameters<typeof createInNode>[0]>;
type EitherOptions = {
  [Name in keyof NodeOptions]: NodeOptions[Name] | (Name extends keyof BrowserOptions ? BrowserOptions[Name] : never);
};

/** Files are paths in Node. In a browser they are URLs or bytes, and `labelled` and `background` are texts. */
export interface TaggerOptions extends EitherOptions {}

/** Loads the model. Create one tagger and call it often. */
export declare function createTagger(options?: TaggerOptions): Promise<Tagger>;
