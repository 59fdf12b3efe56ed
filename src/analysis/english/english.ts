import type { Document } from "../../core/document.js";
import { Weights } from "../../core/weights.js";
import { toLemma } from "../../inventory/dictionary.js";
import type { Inventory } from "../../inventory/inventory.js";
import {
  type Analyser,
  isDeterminer,
  isNominal,
  isPrimaryVerb,
  isPronoun,
  isVerbal,
  type Reading,
  Role,
  type Sentence,
  type Word,
} from "../analysis.js";
import { ArcMaker } from "./arcs.js";
import fitted from "./english.weights.json" with { type: "json" };
import { isMarked } from "./input-constraints.js";
import { type Arc, Lattice } from "./lattice.js";
import type { Lexeme } from "./lexicon.js";
import { inflectionsOfWord } from "./morphology.js";
import { discountCapitals, Shape, type TextToken, tokenise, toToken } from "./tokeniser.js";

/** A less probable part of speech or lemma is dropped. */
const LEAST_READING = 0.15;
/** A word that is this likely a name or a function word gets no sense. */
const MOST_DOUBT = 0.45;
/** A name with a common word's sense misleads more than a missing sense does, so that doubt counts double. */
const NAME_DOUBT = 2;
/** So many words may stand between an auxiliary and its verb, the verb included: "has the new law not yet passed". */
const AUXILIARY_REACH = 6;

/** Cuts a sentence where the most tokens are expected to be cut rightly, and gives the arcs of each part. */
function bestSpans(starting: Arc[][]): Arc[][] {
  const best = new Float64Array(starting.length + 1);
  const ends = new Int32Array(starting.length);
  for (let from = starting.length - 1; from >= 0; from--) {
    best[from] = -1;
    for (const { to } of starting[from]) {
      let probability = 0;
      for (const arc of starting[from]) if (arc.to === to) probability += arc.probability;
      const gain = probability * (to - from) + best[to];
      if (gain > best[from]) {
        best[from] = gain;
        ends[from] = to;
      }
    }
  }
  const spans: Arc[][] = [];
  for (let from = 0; from < starting.length; from = ends[from]) {
    const arcs = starting[from];
    spans.push(arcs.length === 1 ? arcs : arcs.filter((arc) => arc.to === ends[from]));
  }
  return spans;
}

function readingsOf(arcs: Arc[], capitalised = false): Reading[] {
  if (arcs.length === 1)
    return arcs[0].hypothesis.entry < 0 ? [] : [{ entry: arcs[0].hypothesis.entry, probability: 1 }];
  const readings: Reading[] = [];
  let total = 0;
  let doubt = 0;
  const common = capitalised && !arcs.some(({ hypothesis }) => hypothesis.role === Role.proper);
  for (const { hypothesis, probability } of arcs) {
    total += probability;
    const same = readings.find(({ entry }) => entry === hypothesis.entry);
    if (hypothesis.entry < 0) doubt += hypothesis.role === Role.name && common ? NAME_DOUBT * probability : probability;
    else if (same) same.probability += probability;
    else readings.push({ entry: hypothesis.entry, probability });
  }
  if (!(doubt < MOST_DOUBT * total)) return [];
  readings.sort((a, b) => b.probability - a.probability);
  const kept = readings.filter(({ probability }, at) => at === 0 || probability >= LEAST_READING * total);
  const sum = kept.reduce((sum, { probability }) => sum + probability, 0);
  for (const reading of kept) reading.probability /= sum;
  return kept;
}

function mayBeInSubject(role: number): boolean {
  return isNominal(role) || isPronoun(role) || role === Role.adjective || (isDeterminer(role) && role !== Role.number);
}

/** Whether "be", "have" or "do" serves another verb: past adverbs, and past the subject in a question. */
function isAuxiliary(sentence: Sentence, at: number): boolean {
  const { role, inputToken } = sentence[at];
  if (isMarked(inputToken)) return false;
  if (inputToken?.tag === "AUX") return true;
  const inverted = at === 0 || sentence[at - 1].role === Role.wh || sentence[sentence.length - 1].form === "?";
  for (let next = at + 1; next < Math.min(sentence.length, at + 1 + AUXILIARY_REACH); next++) {
    const other = sentence[next].role;
    if (role === Role.do && other === Role.not) return true;
    if (other === Role.adverb || other === Role.not) continue;
    if (inverted && mayBeInSubject(other)) continue;
    if (role === Role.do) return other === Role.verb || other === Role.have || other === Role.do;
    if (isPrimaryVerb(other)) return true;
    if (role === Role.have) return other === Role.to || (isVerbal(other) && other !== Role.verbIng);
    return isVerbal(other);
  }
  return false;
}

function tokensOf({ text, sentences }: Document): TextToken[][] {
  if (!sentences) return tokenise(text);
  return sentences.map((sentence) =>
    discountCapitals(sentence.map((inputToken) => toToken(text, inputToken.start, inputToken.end, inputToken))),
  );
}

/** English: parts of speech, lemmas, expressions and names are decided together, on a lattice of dictionary entries. */
export class English implements Analyser {
  readonly arcs: ArcMaker;
  readonly lattice: Lattice;

  constructor(
    private readonly inventory: Inventory,
    weights = new Weights(fitted.models.lattice, "english.weights.json"),
  ) {
    this.arcs = new ArcMaker(inventory, weights);
    this.lattice = new Lattice(weights);
    weights.rejectUnknownTables();
  }

  analyse(document: Document, parts?: readonly number[]): Sentence[] {
    return tokensOf(document).map((tokens) => {
      const lexemes = tokens.map(({ form }) => this.arcs.lexicon.lexeme(form));
      const starting = this.arcs.arcsOf(tokens, lexemes, parts);
      this.lattice.weigh(starting);
      const sentence = bestSpans(starting).map((arcs) => this.toWord(tokens, lexemes, arcs));
      sentence.forEach((word, at) => {
        if (isPrimaryVerb(word.role) && isAuxiliary(sentence, at)) word.readings = [];
        for (const index of word.inputToken?.satellites ?? []) {
          const satellite = sentence.find(({ inputToken }) => inputToken === tokens[index].inputToken);
          if (satellite) satellite.readings = [];
          if (satellite?.start === word.end + 1) word.end = satellite.end;
        }
      });
      return sentence;
    });
  }

  entriesOf(written: string): number[] {
    return inflectionsOfWord(this.inventory, toLemma(written).replaceAll("’", "'")).map(({ entry }) => entry);
  }

  private toWord(tokens: TextToken[], lexemes: Lexeme[], arcs: Arc[]): Word {
    let best = arcs[0];
    for (const arc of arcs) if (arc.probability > best.probability) best = arc;
    const { start, shape, inputToken } = tokens[best.from];
    let { form } = tokens[best.from];
    for (let at = best.from + 1; at < best.to; at++) form += `_${tokens[at].form}`;
    const { role, entry } = best.hypothesis;
    let rank = best.to - best.from === 1 ? lexemes[best.from].rank : -1;
    if (rank < 0 && entry >= 0) rank = this.inventory.rankOfEntry(entry);
    const capitalised = shape === Shape.initial ? undefined : shape !== Shape.lower;
    return {
      start,
      end: tokens[best.to - 1].end,
      form,
      rank,
      role,
      capitalised,
      readings: readingsOf(arcs, capitalised),
      inputToken,
    };
  }
}
