import type { OutputFormat } from "./names.js";
import type { Writer } from "./writer.js";

/** Each writer loads when it is used. */
const WRITERS: Record<OutputFormat, () => Promise<{ writer: Writer }>> = {
  table: () => import("./write-table.js"),
  jsonl: () => import("./write-jsonl.js"),
  conllu: () => import("./write-conllu.js"),
  key: () => import("./write-key.js"),
  html: () => import("./write-html.js"),
  senses: () => import("./write-senses.js"),
};

export async function loadWriter(format: OutputFormat): Promise<Writer> {
  return (await WRITERS[format]()).writer;
}
