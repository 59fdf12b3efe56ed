export const INPUT_FORMATS = ["text", "lines", "jsonl", "conllu", "senseval", "unified", "bccwj"] as const;
export type InputFormat = (typeof INPUT_FORMATS)[number];

const INPUT_EXTENSIONS = new Map<string, InputFormat | "xml">([
  ["", "text"],
  ["txt", "text"],
  ["text", "text"],
  ["md", "text"],
  ["markdown", "text"],
  ["rst", "text"],
  ["jsonl", "jsonl"],
  ["ndjson", "jsonl"],
  ["conllu", "conllu"],
  ["xml", "xml"],
]);

/** In lower case, without its dot or a `.gz` after it. A number, as in `part.001`, is no extension. */
export function extensionOf(name: string): string {
  return /\.(\d*[a-z][a-z\d]*)$/.exec(name.toLowerCase().replace(/\.gz$/, ""))?.[1] ?? "";
}

/** The format that a file's name stands for, if any. */
export function inputFormatOf(name: string): InputFormat | "xml" | undefined {
  return INPUT_EXTENSIONS.get(extensionOf(name));
}

export const OUTPUT_FORMATS = ["table", "jsonl", "conllu", "key", "html", "senses"] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** The format that an output's name asks for, if any: `out.conllu`, `answers.key.txt`. */
export function outputFormatOf(name: string): OutputFormat | undefined {
  const extension = extensionOf(name.replace(/\.txt(\.gz)?$/i, ""));
  return OUTPUT_FORMATS.find((format) => format === (extension === "htm" ? "html" : extension));
}
