import type { Document } from "../text/document.js";
import { escapeSense, WORD_LINE } from "./conllu.js";
import { type AlignedToken, alignWords, type Writer } from "./writer.js";

const UD_TAGS = { noun: "NOUN", verb: "VERB", adjective: "ADJ", adverb: "ADV" };

/** The MISC attributes that a run writes, and that a later run replaces. */
const OUR_ATTRIBUTE = /^(Sense|Synset|SenseProb|SenseWords)=/;

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

function senseAttributes(sentence: AlignedToken[], index: number): string[] {
  const { token, word, heads } = sentence[index];
  if (!word || !heads) return [];
  const attributes = [`Sense=${escapeSense(word.sense)}`, `Synset=${escapeSense(word.synset)}`];
  // Its absence is what tells a known sense from a guess.
  if (!token.labels) attributes.push(`SenseProb=${word.probability.toFixed(3)}`);
  if (word.end - word.start > token.end - token.start || token.satellites) {
    attributes.push(`SenseWords=${sentence.flatMap((part, i) => (part.word === word ? i + 1 : [])).join(",")}`);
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
    if (sentence[index].token.labels) return line;
    const columns = line.trim().split("\t");
    const kept = columns[9].split("|").filter((attribute) => attribute !== "_" && !OUR_ATTRIBUTE.test(attribute));
    return columns.with(9, [...kept, ...senseAttributes(sentence, index)].join("|") || "_").join("\t");
  });
  return lines.join("\n");
}

/** Lines for input that had none: the tokens, with what is known of them and no syntax. */
function compose({ id, text, offset = 0 }: Document, sentences: AlignedToken[][]): string {
  const blocks = sentences
    .filter((sentence) => sentence.length > 0)
    .map((sentence) => {
      const { start } = sentence[0].token;
      const rows = sentence.map(({ token, word }, index) => {
        const whole = word && word.end - word.start === token.end - token.start ? word : undefined;
        const misc = senseAttributes(sentence, index);
        if (sentence[index + 1]?.token.start === token.end) misc.push("SpaceAfter=No");
        const form = text.slice(token.start, token.end);
        const known = [form, token.lemma ?? whole?.lemma, token.tag ?? (whole && UD_TAGS[whole.pos])];
        const columns = [`${index + 1}`, ...known, "", "", "", "", "", misc.join("|")];
        return `${columns.map((column) => oneLine(column ?? "") || "_").join("\t")}\n`;
      });
      const sentenceId = `${id.replace(/\s/g, "_")}-${offset + start}`;
      const written = oneLine(text.slice(start, sentence[sentence.length - 1].token.end));
      return `# sent_id = ${sentenceId}\n# text = ${written}\n${rows.join("")}\n`;
    });
  return (offset === 0 && blocks.length > 0 ? `# newdoc id = ${oneLine(id)}\n` : "") + blocks.join("");
}

/** CoNLL-U, with each word's sense in MISC. */
export const writer: Writer = {
  write(pieces, { engine }) {
    const written = pieces.map((piece) => {
      const { document } = piece;
      const sentences = alignWords(piece, engine);
      return document.source === undefined ? compose(document, sentences) : annotate(document.source, sentences);
    });
    return written.join("");
  },
};
