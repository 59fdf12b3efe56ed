import type { Document } from "../../core/document.js";
import { quote, type Source } from "../../core/source.js";
import type { UnplacedToken } from "./pieces.js";
import { XmlCorpus } from "./xml-corpus.js";

/** Outside `<s>`, a sentence ends at a full stop, or else at this many tokens. */
const LONGEST_GUESSED_SENTENCE = 1000;

/** The all-words XML of Senseval and SemEval: tokens between spaces, some of them `<head>` or `<sat>`. */
export function readSenseval(source: Source): AsyncGenerator<Document> {
  const corpus: XmlCorpus = new XmlCorpus(source, "senseval");
  let inSentence = false;
  let word: UnplacedToken | undefined;
  /** In the open sentence: the heads that name satellites, and each satellite's index. */
  const heads = new Map<UnplacedToken["token"], string[]>();
  const satellites = new Map<string, number>();
  const headIds = new Set<string>();

  const missingSatellite = (): string | undefined =>
    [...heads.values()].flat().find((id) => !satellites.has(id) && !headIds.has(id));
  function endSentence(): void {
    const missing = missingSatellite();
    if (missing) corpus.fail(`the sentence that ends here has no <sat> with the id ${quote(missing)}`);
    const named = new Set([...heads.values()].flat());
    for (const [head, ids] of heads) {
      // A head is an instance of its own, and no satellite. In Senseval-3, some name themselves in place of the next <sat>.
      const at = corpus.sentence.findIndex(({ token }) => token === head);
      const meant = [...satellites].find(([id, index]) => index > at && !named.has(id))?.[1];
      const indices = ids.flatMap((id) => satellites.get(id) ?? (id === head.id ? meant : undefined) ?? []);
      if (indices.length > 0) head.satellites = indices;
    }
    heads.clear();
    headIds.clear();
    satellites.clear();
    corpus.endSentence();
  }

  return corpus.read({
    elements: ["s", "head", "sat", "components", "answer"],
    outside: ["answer"],
    open(element, attributes) {
      if (word) corpus.fail(`<${element}> stands inside a word`);
      if (element === "s") {
        endSentence();
        inSentence = true;
      } else if (element === "head" && attributes.id && attributes.id === corpus.sentence.at(-1)?.token.id) {
        // Senseval-3 has a line twice. An id gets one answer, so the repeat is a plain token.
        word = { form: "", token: {} };
      } else if (element === "head") {
        const id = corpus.idOf(element, attributes);
        headIds.add(id);
        word = { form: "", token: { id, marked: true } };
        if (attributes.lemma) word.token.lemma = attributes.lemma;
        if (attributes.sats?.trim()) heads.set(word.token, attributes.sats.trim().split(/\s+/));
      } else if (element === "sat") {
        word = { form: "", token: {} };
        satellites.set(corpus.idOf(element, attributes), corpus.sentence.length);
      }
    },
    text(text) {
      if (word) word.form += text;
      else {
        for (const form of text.match(/\S+/g) ?? []) {
          corpus.addToken(form, {});
          const ends = /^[.!?]$/.test(form) || corpus.sentence.length >= LONGEST_GUESSED_SENTENCE;
          if (ends && !inSentence && !missingSatellite()) endSentence();
        }
      }
    },
    close(element) {
      if (word) {
        if (!/\S/.test(word.form)) corpus.fail(`<${element}> has no word`);
        corpus.addToken(word.form, word.token);
        word = undefined;
      } else if (element === "s" || element === "text") {
        endSentence();
        inSentence = false;
      }
    },
  });
}
