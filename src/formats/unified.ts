import type { ReadToken } from "../corpus/pieces.js";
import type { Document } from "../text/document.js";
import { quote, type Source } from "./source.js";
import { XmlCorpus } from "./xml-corpus.js";

/** The format has the twelve universal tags of Petrov, Das and McDonald; these three have other names in UD. */
const UD_TAGS = new Map([
  [".", "PUNCT"],
  ["CONJ", "CCONJ"],
  ["PRT", "PART"],
]);

/** The XML of Raganato, Camacho-Collados and Navigli's evaluation framework. */
export function readUnified(source: Source): AsyncGenerator<Document> {
  const corpus: XmlCorpus = new XmlCorpus(source, "unified");
  let word: ReadToken | undefined;
  return corpus.read({
    elements: ["sentence", "wf", "instance"],
    open(element, attributes) {
      if (word) corpus.fail(`<${element}> stands inside a word`);
      if (element === "sentence") return;
      const { lemma, pos } = attributes;
      const token: ReadToken["token"] =
        element === "instance" ? { id: corpus.idOf(element, attributes), marked: true } : {};
      if (lemma) token.lemma = lemma;
      if (pos) token.tag = UD_TAGS.get(pos.toUpperCase()) ?? pos.toUpperCase();
      word = { form: "", token };
    },
    text(text) {
      if (word) word.form += text;
      else if (/\S/.test(text)) corpus.fail(`${quote(text.trim())} stands outside any <wf> or <instance>`);
    },
    close() {
      if (word) corpus.addToken(word.form, word.token);
      else corpus.endSentence();
      word = undefined;
    },
  });
}
