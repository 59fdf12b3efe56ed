import type { Document, Span } from "../../core/document.js";
import type { SurfaceToken } from "../../model/word.js";
import { attribute, escapeSense, WORD_LINE } from "../read/conllu.js";
import { type AlignedToken, alignWords, type Writer } from "./writer.js";

const UD_TAG_OF_POS = { noun: "NOUN", verb: "VERB", adjective: "ADJ", adverb: "ADV" };
const UD_TAG = /^(ADJ|ADP|ADV|AUX|CCONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SCONJ|SYM|VERB|X)$/;

/** The MISC attributes that a run writes, and that a later run replaces. */
const OUR_ATTRIBUTE = /^\s*(Sense|Synset|SenseProb|SenseWords)\s*=/;

/** Python, in which UD's tools are written, takes some control characters for white space. */
const UNSPACED = /[^\s\p{Cc}]+/gu;

/** Text as CoNLL-U has it: on one line, and in NFC. */
function oneLine(text: string): string {
  return (text.match(UNSPACED) ?? []).join(" ").normalize();
}

function senseAttributes(sentence: AlignedToken[], index: number, senses?: string): string[] {
  const { token, word, heads, labelled } = sentence[index];
  if (!word || !heads) return [];
  const attributes = [`Sense=${senses ?? escapeSense(word.sense)}`, `Synset=${escapeSense(word.synset)}`];
  // Its absence is what tells a known sense from a guess.
  if (!labelled) attributes.push(`SenseProb=${word.probability.toFixed(3)}`);
  if (word.end - word.start > token.end - token.start || token.satellites || word.particle) {
    const ids = sentence.flatMap((part, i) => (part.word === word ? i + 1 : []));
    if (ids.length > 1) attributes.push(`SenseWords=${ids.join(",")}`);
  }
  return attributes;
}

/** The input's own lines, with only MISC changed. */
function annotate(source: string, sentences: AlignedToken[][]): string {
  const places = sentences.flatMap((sentence) => sentence.map((_, index) => ({ sentence, index })));
  let next = 0;
  const lines = source.split("\n").map((line) => {
    if (!WORD_LINE.test(line)) return line;
    const { sentence, index } = places[next++];
    const { token, word, labelled } = sentence[index];
    const columns = line.trim().split("\t");
    const misc = columns[9];
    // A label stays as it was typed. Only what an earlier run wrote beside it is brought up to date.
    const labels = token.labels?.map(escapeSense).join(",");
    const synset = attribute(misc, "Synset");
    const agrees = attribute(misc, "Sense") === labels && (!synset || synset === escapeSense(word?.synset ?? ""));
    if (labels && (!labelled || (agrees && !attribute(misc, "SenseProb")))) return line;
    const kept = misc.split("|").filter((attribute) => attribute !== "_" && !OUR_ATTRIBUTE.test(attribute));
    return columns.with(9, [...kept, ...senseAttributes(sentence, index, labels)].join("|") || "_").join("\t");
  });
  return lines.join("\n");
}

/** A FORM has no spaces, so an expression has a row for each of its parts. */
function splitToken(text: string, aligned: AlignedToken): AlignedToken[] {
  const { token } = aligned;
  const spans = (token.parts ?? [token]).flatMap(({ start, end }) =>
    Array.from(text.slice(start, end).matchAll(UNSPACED), ({ 0: { length }, index }) => ({
      start: start + index,
      end: start + index + length,
    })),
  );
  if (spans.length === 1) return [aligned];
  return spans.map((span, at) => ({
    ...aligned,
    token: { ...span, tag: token.tag },
    heads: aligned.heads && at === 0,
  }));
}

function tagOf(form: string, token: SurfaceToken, word: AlignedToken["word"], isInputToken: boolean): string {
  const own = token.tag && UD_TAG.test(token.tag) ? token.tag : undefined;
  if (own && isInputToken) return own;
  if (/^[\p{P}`]+$/u.test(form)) return /^[%#&@§]$/.test(form) ? "SYM" : "PUNCT";
  if (word) return own === "PROPN" && word.pos === "noun" ? own : UD_TAG_OF_POS[word.pos];
  return own ?? (/^\p{S}+$/u.test(form) ? "SYM" : "X");
}

/** Markup between two tokens counts as a space, unless it has none and one of them is punctuation. */
function touches(text: string, { end }: Span, next?: Span): boolean {
  if (!next || next.start <= end) return next?.start === end;
  return !/\s/.test(text.slice(end, next.start)) && /\p{P}/u.test(text[end - 1] + text[next.start]);
}

/** Lines for input that had none: the tokens, with what is known of them and no syntax. */
function compose({ id, text, offset = 0, sentences: inputTokens }: Document, sentences: AlignedToken[][]): string {
  // In a sentence's id, UD keeps the slash for parallel treebanks.
  const stem = id.replace(/[\s\p{Cc}/%]/gu, encodeURIComponent).normalize();
  const blocks = sentences
    .map((sentence) => sentence.flatMap((token) => splitToken(text, token)))
    .filter((sentence) => sentence.length > 0)
    .map((sentence) => {
      let written = "";
      const rows = sentence.map(({ token, word }, index) => {
        const whole = word && !word.particle && word.end - word.start === token.end - token.start ? word : undefined;
        const misc = senseAttributes(sentence, index);
        const joined = touches(text, token, sentence[index + 1]?.token);
        if (joined) misc.push("SpaceAfter=No");
        const form = oneLine(text.slice(token.start, token.end));
        written += joined ? form : `${form} `;
        const lemma = oneLine(token.lemma ?? whole?.lemma ?? "").replaceAll(" ", "_");
        const known = [form, lemma, tagOf(form, token, word, inputTokens !== undefined)];
        const columns = [`${index + 1}`, ...known, "", "", "", "", "", misc.join("|")];
        return `${columns.map((column) => column || "_").join("\t")}\n`;
      });
      return `# sent_id = ${stem}-${offset + sentence[0].token.start}\n# text = ${written.trimEnd()}\n${rows.join("")}\n`;
    });
  return (offset === 0 && blocks.length > 0 ? `# newdoc id = ${oneLine(id)}\n` : "") + blocks.join("");
}

/** CoNLL-U, with each word's sense in MISC. */
export const writer: Writer = {
  needs: () => ({ tokens: true }),
  write({ pieces }) {
    const written = pieces.map((piece) => {
      const { document } = piece;
      const sentences = alignWords(piece);
      return document.source === undefined ? compose(document, sentences) : annotate(document.source, sentences);
    });
    return written.join("");
  },
};
