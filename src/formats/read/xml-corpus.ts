import { SaxesParser } from "saxes";
import type { Document } from "../../core/document.js";
import { errorAt, quote, type Source } from "../../core/source.js";
import { MAX_SENTENCE_TOKENS, SentenceJoiner, type UnplacedToken } from "./pieces.js";

export type Attributes = Record<string, string | undefined>;

/** What a format does with the elements and text inside `<text>`. */
export interface XmlHandlers {
  /** Each element that the format has there. */
  elements: string[];
  /** Those that may also stand between texts, and say nothing there. */
  outside?: string[];
  open(element: string, attributes: Attributes): void;
  text(text: string): void;
  /** Also called for `</text>`. */
  close(element: string): void;
}

/** What Senseval's XML and the unified format share: a `<corpus>` of `<text>` documents, with marked words in them. */
export class XmlCorpus {
  sentence: UnplacedToken[] = [];
  private readonly parser = new SaxesParser();
  private readonly joiner: SentenceJoiner;
  private readonly ids = new Set<string>();
  private documents = 0;
  private inText = false;

  constructor(
    private readonly source: Source,
    private readonly format: "senseval" | "unified",
  ) {
    this.joiner = new SentenceJoiner(format);
  }

  fail(cause: string): never {
    throw errorAt(this.source.name, this.parser.line, cause);
  }

  /** The id of a word, which must be there, be one field of a key, and be new in its document. */
  idOf(element: string, { id }: Attributes): string {
    if (!id || /\s/.test(id)) this.fail(`<${element}> needs an id without spaces`);
    if (this.ids.has(id)) this.fail(`the id ${quote(id)} is used twice`);
    this.ids.add(id);
    return id;
  }

  addToken(text: string, token: UnplacedToken["token"]): void {
    const form = text.trim().replace(/\s+/g, " ") || token.lemma;
    if (!form && token.marked) this.fail(`the instance ${quote(token.id ?? "")} has no word`);
    if (form && this.sentence.push({ form, token }) > MAX_SENTENCE_TOKENS) {
      this.fail(`the sentence has more than ${MAX_SENTENCE_TOKENS} tokens`);
    }
  }

  endSentence(): void {
    this.joiner.add(this.sentence);
    this.sentence = [];
  }

  async *read(handlers: XmlHandlers): AsyncGenerator<Document> {
    const { parser, joiner } = this;
    const onText = (text: string): void => {
      if (this.inText) handlers.text(text);
      else if (/\S/.test(text)) this.fail(`${quote(text.trim())} stands outside any <text>`);
    };
    parser.on("error", ({ message }) => this.fail(`malformed XML: ${message.replace(/^\d+:\d+: |\.$/g, "")}`));
    parser.on("text", onText);
    parser.on("cdata", onText);
    parser.on("opentag", ({ name, attributes }) => {
      if (!(this.inText ? handlers.elements : ["corpus", "text", ...(handlers.outside ?? [])]).includes(name)) {
        this.fail(`the ${this.format} format has no <${name}> ${this.inText ? "inside" : "outside"} <text>`);
      }
      if (this.inText) handlers.open(name, attributes);
      else if (name === "text") this.startDocument(attributes);
    });
    parser.on("closetag", ({ name }) => {
      if (this.inText) handlers.close(name);
      if (name !== "text") return;
      this.endSentence();
      joiner.endDocument();
      this.inText = false;
    });
    let started = false;
    for await (const chunk of this.source.chunks) {
      started ||= /\S/.test(chunk);
      parser.write(chunk);
      yield* joiner.take();
    }
    if (started) parser.close();
  }

  private startDocument({ id }: Attributes): void {
    const { name } = this.source;
    this.documents++;
    this.joiner.startDocument(id || (name === undefined ? `${this.documents}` : `${name}:${this.parser.line}`));
    this.ids.clear();
    this.inText = true;
  }
}
