// Labelled sentences as lattices, each with the arcs that agree with its labels.

import { isContent, isNominal, isVerbal, PART_OF_TAG, Part, ROLES, Role } from "../../src/analysis/analysis.js";
import { type ArcMaker, lengthOf } from "../../src/analysis/english/arcs.js";
import { isWord, Shape, uncase } from "../../src/analysis/english/capitals.js";
import { tokensOf } from "../../src/analysis/english/english.js";
import { ACRONYMS, FUNCTION_PHRASES, FUNCTION_WORDS } from "../../src/analysis/english/function-words.js";
import { allowsSense, type Hypothesis } from "../../src/analysis/english/hypotheses.js";
import type { Arc, SentenceLattice } from "../../src/analysis/english/lattice.js";
import { type TextToken, tokenise } from "../../src/analysis/english/tokeniser.js";
import type { Document, InputToken } from "../../src/core/document.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import type { Gloss } from "../english/lessons.js";
import { labelsAllWords } from "./semcor.js";

export interface Example extends SentenceLattice {
  /** Those of `starting` that agree with the labels. */
  right: Arc[][];
  /** Whether it teaches only what goes with what, and nothing of how common a reading is. */
  biased?: boolean;
}

/** The number of WordNet's lexicographer file noun.person. */
const PERSON = 18;

const PERSONAL = /^(?:Mrs?|Miss|Dr)\b| [A-Z]\. /;
const ACRONYM = /^[A-Z]{2,4}$/;
/** A word with this count in the dictionary is a common one. */
const COMMON = 2;
/** One that is this typical of people's names, as Baker and Rose are, may still be one. */
const NAMELIKE = 0.8;

const ROLES_OF_TAG: Record<string, string[]> = {
  DET: ["article", "determiner", "pronoun", "wh", "there", "that"],
  ADP: ["preposition", "of", "if", "that", "particle"],
  PART: ["to", "preposition", "genitive"],
  PRON: ["possessive", "subject", "subjectS", "object", "it", "pronoun", "wh"],
  VERB: ["modal", "be", "have", "do"],
};

/** A token of SemCor, or a labelled span of a gloss. */
type Gold = Pick<InputToken, "start" | "end" | "tag" | "labels">;

/** One sentence in so many is rewritten in each of the ways that the corpora lack. */
const RESTYLED = { uncased: 7, telegraphic: 11, stressed: 31 };

/** Rewrites some sentences as people write chat, headlines, recipes and stressed words. */
function restyled(tokens: TextToken[], number: number): TextToken[] {
  if (number % RESTYLED.stressed === 0) {
    const token = tokens[number % tokens.length];
    if (token.shape === Shape.lower && isWord(token) && token.form.length > 1 && !ACRONYMS.has(token.form))
      token.shape = Shape.acronym;
  }
  if (number % RESTYLED.uncased === 0) uncase(tokens);
  if (number % RESTYLED.telegraphic !== 0) return tokens;
  const kept = tokens.filter(({ form }) => !/^(?:an?|the)$/.test(form));
  if (kept[0]?.shape === Shape.lower || kept[0]?.shape === Shape.uncased) kept[0].shape = Shape.initial;
  return kept;
}

export class ExampleMaker {
  private sentences = 0;

  constructor(
    private readonly inventory: Inventory,
    private readonly arcs: ArcMaker,
  ) {}

  *ofSemCor(document: Document): Generator<Example> {
    const golds = document.sentences?.flat() ?? [];
    let next = 0;
    for (const tokens of tokensOf({ text: document.text })) {
      const goldOf = new Map<TextToken, Gold>();
      for (const token of tokens) {
        while (golds[next].end <= token.start) next++;
        goldOf.set(token, golds[next]);
      }
      yield this.exampleOf(tokens, goldOf, document.text, labelsAllWords(document));
    }
  }

  /** A gloss is read as a sentence, with a capital and a full stop. Its unlabelled words may be anything. */
  *ofGloss({ text, labels }: Gloss): Generator<Example> {
    const written = text[0].toUpperCase() + text.slice(1).replace(/;$/, ".");
    for (const tokens of tokenise(written)) {
      const goldOf = new Map<TextToken, Gold>();
      for (const token of tokens) {
        const label = labels.find(({ start, end }) => start <= token.start && token.end <= end);
        // The corpus's software took any run of words for the expression that it spells.
        if (label && (label.by === "man" || label.end - label.start === token.end - token.start))
          goldOf.set(token, { start: label.start, end: label.end, labels: [label.sense] });
      }
      if (goldOf.size > 0) yield { ...this.exampleOf(tokens, goldOf, written, false), biased: true };
    }
  }

  /** Where not all words are labelled, an expression that no label contradicts may be right. */
  private exampleOf(written: TextToken[], goldOf: Map<TextToken, Gold>, text: string, complete: boolean): Example {
    const tokens = restyled(written, ++this.sentences);
    const lattice = this.arcs.latticeOf(tokens);
    const golds = tokens.map((token) => goldOf.get(token));
    const isFree = ({ from, to, hypothesis }: Arc): boolean =>
      !complete && !(isVerbal(hypothesis.role) && golds[from]) && golds.slice(from, to).every((gold) => !gold?.labels);
    const right: Arc[][] = tokens.map(() => []);
    for (let at = 0; at < tokens.length; ) {
      const [all, gold] = [lattice.starting[at], golds[at]];
      const kept = all.filter((arc) => (gold ? this.agrees(arc, lattice, golds, text, complete) : arc.to === at + 1));
      const to = Math.max(at + 1, ...kept.map((arc) => arc.to));
      right[at] = (kept.length > 0 ? kept : all).filter((arc) => arc.to === to);
      right[at].push(...all.filter((arc) => arc.to > to && isFree(arc)));
      at = to;
    }
    // The corpora often give a split verb the sense of the verb alone, or have no label to give it.
    for (const [at, all] of lattice.starting.entries()) {
      if (!golds[at]?.tag && right[at].some((arc) => isVerbal(arc.hypothesis.role) && lengthOf(arc) === 0))
        right[at] = all.filter((arc) => arc.particle >= 0 || right[at].includes(arc));
    }
    return { ...lattice, right };
  }

  private agrees(
    { from, to, particle, hypothesis }: Arc,
    { tokens, lexemes }: SentenceLattice,
    golds: (Gold | undefined)[],
    text: string,
    complete: boolean,
  ): boolean {
    const gold = golds[from] as Gold;
    const lexeme = lexemes[from];
    const { inventory } = this;
    const { entry, role } = hypothesis;
    const whole = tokens[from].start === gold.start && tokens[to - 1].end === gold.end;
    if (to - from > 1 && entry < 0) {
      // The corpora differ on the parts of grammar's expressions. Only those with an infinitive have a literal use too.
      const phrase = tokens
        .slice(from, to)
        .map(({ form }) => form)
        .join("_");
      return FUNCTION_PHRASES.get(phrase) !== Role.to || !gold.labels;
    }
    if (gold.labels) {
      const sense = whole && entry >= 0 ? inventory.senseOf(entry, gold.labels[0]) : -1;
      return sense >= 0 && inventory.key(entry, sense) === gold.labels[0] && allowsSense(inventory, entry, role, sense);
    }
    if (particle >= 0) return false;
    const part = PART_OF_TAG.get(gold.tag ?? "");
    // SemCor joins many runs of function words, such as "in this", without meaning the dictionary's expression.
    if (to - from > 1)
      return (
        whole &&
        inventory.entryParts[entry] === part &&
        !tokens.slice(from, to).every(({ form }) => FUNCTION_WORDS.has(form))
      );
    if (tokens[from].form === "to" && golds[to]?.tag !== "ADV")
      return (role === Role.to) === (golds[to]?.tag === "VERB" && !tokens[to].form.endsWith("ing"));
    if (!isContent(role)) return ROLES_OF_TAG[gold.tag ?? ""]?.includes(ROLES[role]) ?? true;
    // The common words of a long name may keep their senses, as in "City Executive Committee", unless it is a person's.
    if (part === Part.noun && !whole && lexeme.count >= COMMON && !PERSONAL.test(text.slice(gold.start, gold.end))) {
      const isCommon = entry >= 0 && (isNominal(role) || role === Role.adjective);
      if (isCommon || this.arcs.lexicon.maker.typicality.of(Role.name, lexeme.rank) < NAMELIKE) return isCommon;
    }
    // Where only verbs are labelled, no annotator has checked the other tags.
    if (!complete && whole && part !== undefined && part !== Part.verb) return !isVerbal(role);
    if (part !== Part.noun) return entry >= 0 && inventory.entryParts[entry] === part;
    const written = text.slice(tokens[from].start, tokens[from].end);
    if (written === written.toLowerCase()) return isNominal(role) && role !== Role.name;
    // SemCor leaves most names unlabelled. The dictionary's places are likely the ones meant, and its people are not.
    const isKnown = ({ role, entry }: Hypothesis): boolean => role === Role.proper && !this.namesPerson(entry);
    if (whole && ACRONYM.test(written) && lexeme.hypotheses.some(isKnown)) return role === Role.proper;
    return role === Role.name || (whole && isKnown(hypothesis));
  }

  private namesPerson(entry: number): boolean {
    const { firstSense, senseSynsets, arrays } = this.inventory;
    return arrays.categories[senseSynsets[arrays.senseCapitals.indexOf(1, firstSense[entry])]] === PERSON;
  }
}
