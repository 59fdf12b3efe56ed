import { join } from "node:path";
import { readDocuments } from "../../src/node/files/documents.js";

/** The text of the data's English background corpus. */
export async function readProse(data: string): Promise<string> {
  let prose = "";
  for await (const { text } of readDocuments([join(data, "en/background")])) prose += text;
  return prose;
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))];
}

export async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
