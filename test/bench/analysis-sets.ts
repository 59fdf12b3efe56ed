// The measures of the English analyser. Each takes a function that tags raw texts as one corpus.

import { join } from "node:path";
import { text } from "node:stream/consumers";
import { readText } from "../../src/node/files/files.js";
import { answersTo, measure } from "../guard/measure.js";

const POS_OF_TAG = { NOUN: "noun", VERB: "verb", ADJ: "adjective" };
const PARTS = ["noun", "verb", "adjective"];

/** The treebank's sentences as they were written, with each token's place. */
export async function readTreebank(data, part) {
  const file = await text(readText(join(data, `en/ud/en_ewt-ud-${part}.conllu.gz`)));
  return file
    .trim()
    .split("\n\n")
    .map((block) => {
      const text = /^# text = (.*)$/m.exec(block)[1];
      let end = 0;
      const tokens = block
        .split("\n")
        .filter((line) => /^\d+\t/.test(line))
        .map((line) => {
          const [, form, lemma, tag, , , head, relation] = line.split("\t");
          const start = Math.max(end, text.indexOf(form, end));
          end = start + form.length;
          return { start, end, form, lemma: lemma.toLowerCase(), tag, head: head - 1, relation };
        });
      return { text, tokens };
    });
}

/** Each sentence alone. A word without a sense is wrong, and one in an expression is left out. */
export async function treebankFigures(inventory, sentences, tagTexts, onMiss?) {
  const lists = (lemma, pos) => inventory.entryOf(inventory.words.find(lemma), PARTS.indexOf(pos)) >= 0;
  const tally = { partOfSpeech: [], particleVerbs: [] };
  for (const { text, tokens } of sentences) {
    const words = await tagTexts([{ id: "1", text }]);
    const wordAt = ({ start, end }) => words.find((word) => word.start < end && word.end > start);
    const count = (name, token, right) => {
      tally[name].push(right);
      if (!right) onMiss?.(name, text, token, wordAt(token));
    };
    for (const token of tokens) {
      const [pos, word] = [POS_OF_TAG[token.tag], wordAt(token)];
      const inExpression = word && (word.particle || word.end - word.start > token.end - token.start);
      if (pos && lists(token.lemma, pos) && !inExpression) count("partOfSpeech", token, word?.pos === pos);
      if (token.relation !== "compound:prt") continue;
      const verb = tokens[token.head];
      const lemma = `${verb.lemma}_${token.lemma}`;
      if (lists(lemma, "verb")) count("particleVerbs", verb, wordAt(verb)?.lemma.startsWith(lemma) ?? false);
    }
  }
  const share = (marks) => marks.filter(Boolean).length / marks.length;
  return { partOfSpeech: share(tally.partOfSpeech), particleVerbs: share(tally.particleVerbs) };
}

const isExpression = (lemma) => lemma.includes("_");

/**
 * A labelled set as plain text: the tagger sees only the tokens joined by spaces. An expression is right if the corpus
 * has the same one there, and counts only if the corpus has that or labels one of its words otherwise.
 */
export async function plainFigures(engine, { documents, gold }, tagTexts, onAnswer?) {
  const words = await tagTexts(documents.map(({ id, text, offset }) => ({ id, text, offset })));
  const lemmas = new Map(gold.lines.map(({ id, senses }) => [id, senses[0].split("%")[0]]));
  const [found, right] = [new Set(), new Set()];
  const answers = documents.flatMap(({ id, text, sentences, offset = 0 }) => {
    const instances = sentences.flat().map(({ id, start, end }) => ({ id, start: start + offset, end: end + offset }));
    const own = words.filter(({ document }) => document === id);
    const answers = answersTo(instances, own);
    for (const { id: instance, start, lemma } of answers) {
      if (!isExpression(lemma) || !lemmas.has(instance)) continue;
      found.add(`${id} ${start}`);
      if (lemmas.get(instance) === lemma) right.add(`${id} ${start}`);
    }
    onAnswer?.(text, offset, instances, answers);
    return answers;
  });
  return {
    ...measure(engine, gold, answers),
    expressionPrecision: right.size / found.size,
    expressionRecall: right.size / [...lemmas.values()].filter(isExpression).length,
  };
}
