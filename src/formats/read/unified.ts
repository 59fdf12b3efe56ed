import type { Document } from "../../core/document.js";
import { quote, type Source } from "../../core/source.js";
import type { UnplacedToken } from "./pieces.js";
import { XmlCorpus } from "./xml-corpus.js";

/** The format has the twelve universal tags of Petrov, Das and McDonald; three have other names in UD. Task 7 has WordNet's letters. */
const UD_TAGS = new Map([
  [".", "PUNCT"],
  ["CONJ", "CCONJ"],
  ["PRT", "PART"],
  ["N", "NOUN"],
  ["V", "VERB"],
  ["A", "ADJ"],
  ["R", "ADV"],
]);

/** The XML of Raganato, Camacho-Collados and Navigli's evaluation framework, and of SemEval-2007's task 7. */
export function readUnified(source: Source): AsyncGenerator<Document> {
  const corpus: XmlCorpus = new XmlCorpus(source, "unified");
  let word: UnplacedToken | undefined;
  let inSentence = false;
  return corpus.read({
    elements: ["sentence", "wf", "instance"],
    open(element, attributes) {
      if (word) corpus.fail(`<${element}> stands inside a word`);
      inSentence ||= element === "sentence";
      if (element === "sentence") return;
      const { lemma, pos } = attributes;
      const token: UnplacedToken["token"] =
        element === "instance" ? { id: corpus.idOf(element, attributes), marked: true } : {};
      if (lemma) token.lemma = lemma;
      if (pos) token.tag = UD_TAGS.get(pos.toUpperCase()) ?? pos.toUpperCase();
      word = { form: "", token };
    },
    text(text) {
      if (word) word.form += text;
      // Task 7 has no <wf>: the words that it does not ask for are bare.
      else if (inSentence) for (const form of text.match(/\S+/g) ?? []) corpus.addToken(form, {});
      else if (/\S/.test(text)) corpus.fail(`${quote(text.trim())} stands outside any <sentence>`);
    },
    close() {
      if (word) corpus.addToken(word.form, word.token);
      else corpus.endSentence();
      inSentence &&= word !== undefined;
      word = undefined;
    },
  });
}
