import { digest } from "../inventory/container.js";

/** The file beside the demo that says which model it runs. */
export const MANIFEST = "model.json";

export interface ModelFile {
  /** Relative to the manifest. It changes with the content, so a copy may be kept for good. */
  url: string;
  /** Unpacked. */
  bytes: number;
  gzip: boolean;
}

export interface Manifest {
  inventory: ModelFile;
  domain?: ModelFile;
}

export async function describeFile(path: string, content: Uint8Array, gzip: boolean): Promise<ModelFile> {
  return { url: `${path}?v=${await digest([content])}`, bytes: content.length, gzip };
}
