import type { Document } from "../../core/document.js";
import { InputError } from "../../core/errors.js";
import { peek } from "../../core/peek.js";
import type { Source } from "../../core/source.js";
import type { InputFormat } from "../names.js";
import { readBccwj } from "./bccwj.js";
import { type ConlluOptions, readConllu } from "./conllu.js";
import { readJsonl } from "./jsonl.js";
import { withMarkup } from "./markup/pieces.js";
import { firstUncommented, openingFormatOf } from "./recognise.js";
import { readPlainText, readTextLines } from "./text.js";

type ReadDocuments = (source: Source, options: ConlluOptions) => AsyncIterable<Document>;

/** An element that only one of the two XML formats has. */
const TELLING_ELEMENT = /<(?:(sentence|wf|instance)|s|head|sat)[\s>]/;

async function* readXml({ name, chunks }: Source): AsyncGenerator<Document> {
  const { head, all } = await peek(chunks, (head) => {
    const text = head.join("");
    return text.length > 1_000_000 || TELLING_ELEMENT.test(text);
  });
  const start = head.join("");
  if (/\S/.test(start) && !/<(corpus|text)[\s>/]/.test(start)) {
    await all.next().finally(() => all.return(undefined));
    throw new InputError(
      `${name ?? "standard input"}: neither Senseval nor unified XML, as it has no <corpus>; --from text reads any text`,
    );
  }
  yield* READERS[TELLING_ELEMENT.exec(start)?.[1] ? "unified" : "senseval"]({ name, chunks: all }, {});
}

/** Input without a telling name, such as standard input, is text unless it opens as another format. */
async function* readUnnamed({ name, chunks }: Source, options: ConlluOptions): AsyncGenerator<Document> {
  const { head, all } = await peek(chunks, (head) => {
    const text = head.join("");
    const line = firstUncommented(text);
    return text.length > 1_000_000 || (line !== undefined && text.length - text.lastIndexOf(line) > 2000);
  });
  yield* READERS[openingFormatOf(head.join(""))]({ name, chunks: all }, options);
}

/** The XML parser loads only when it is needed. */
const READERS: Record<InputFormat | "xml", ReadDocuments> = {
  text: readPlainText,
  lines: readTextLines,
  jsonl: readJsonl,
  conllu: readConllu,
  bccwj: readBccwj,
  xml: readXml,
  async *senseval(source) {
    yield* (await import("./senseval.js")).readSenseval(source);
  },
  async *unified(source) {
    yield* (await import("./unified.js")).readUnified(source);
  },
};

/** The documents of one input, long ones in pieces. `xml` is whichever format the elements show. */
export function readSource(
  source: Source,
  format: InputFormat | "xml" | undefined,
  options: ConlluOptions = {},
): AsyncIterable<Document> {
  return withMarkup(format === undefined ? readUnnamed(source, options) : READERS[format](source, options));
}
