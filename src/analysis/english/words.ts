/* From a weighed lattice to words and their readings. */

import type { Inventory } from "../../inventory/inventory.js";
import {
  dropFirstReading,
  type Extent,
  isContent,
  isNominal,
  isPrimaryVerb,
  type Reading,
  Role,
  type Sentence,
  type Word,
} from "../analysis.js";
import type { SpanContext } from "../context-judge.js";
import { isAuxiliary } from "./auxiliaries.js";
import { hasTellingCapital, Shape } from "./capitals.js";
import type { Arc, SentenceLattice } from "./lattice.js";
import type { TextToken } from "./tokeniser.js";

/** A less probable reading is dropped. */
const LEAST_READING = 0.1;
/** An expression has few senses and would seem certain, so its literal rival is kept down to this. */
const LEAST_LITERAL = 0.02;
/** Annotators differ on what is an expression, so it gives this part of its probability to its literal head. */
const CONCEDED = 0.15;
/** The lattice is too sure of itself on unseen text, and its probabilities are raised to this power. */
const SOFTENING = 0.8;
/** A word that is this likely a name or a function word gets no sense. */
const MOST_DOUBT = 0.5;
/** Without any capitals, a name is mostly guessed from a word being rare, so against a common word it counts this little. */
const NAME_WITHOUT_CAPITALS = 0.05;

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

function likeliestOf(arcs: Arc[]): Arc {
  let best = arcs[0];
  for (const arc of arcs) if (arc.probability > best.probability) best = arc;
  return best;
}

/** Whether the arcs over some tokens are too likely to be something without senses. */
function isSenseless(arcs: Arc[], { inLowerCaseText }: TextToken): boolean {
  const isCommon = ({ hypothesis }: Arc): boolean => hypothesis.entry >= 0 && hypothesis.role !== Role.proper;
  const ofName = inLowerCaseText && arcs.some(isCommon) ? NAME_WITHOUT_CAPITALS : 1;
  let total = 0;
  let doubt = 0;
  for (const { hypothesis, probability } of arcs) {
    const weight = hypothesis.role === Role.name ? ofName * probability : probability;
    total += weight;
    if (hypothesis.entry < 0) doubt += weight;
  }
  return !(doubt < MOST_DOUBT * total);
}

/** The arcs of the word that carries an expression's literal meaning: a noun's last word, or else the first with senses. */
function literalHeadOf({ from, to, hypothesis }: Arc, starting: Arc[][]): Arc[] {
  for (let head = isNominal(hypothesis.role) ? to - 1 : from; head < to; head++) {
    const arcs = starting[head].filter((arc) => arc.to === head + 1 && arc.particle < 0 && arc.hypothesis.entry >= 0);
    if (arcs.length > 0) return arcs;
  }
  return [];
}

const totalOf = (readings: Reading[]): number => readings.reduce((sum, { probability }) => sum + probability, 0);

function concede(expressions: Reading[], literal: Reading[]): void {
  const [given, before] = [CONCEDED * totalOf(expressions), totalOf(literal)];
  if (!(before > 0)) return;
  for (const reading of expressions) reading.probability *= 1 - CONCEDED;
  for (const reading of literal) reading.probability += (given * reading.probability) / before;
}

function extentOf({ from, to, particle }: Arc, tokens: TextToken[]): Extent {
  const { start, inputToken } = tokens[from];
  const extent: Extent = { start, end: tokens[to - 1].end, inputToken };
  if (particle >= 0) extent.particle = { start: tokens[particle].start, end: tokens[particle].end };
  return extent;
}

/** `own` are the arcs over the word's tokens, of which `best` is the likeliest. */
function readingsOf({ tokens, starting }: SentenceLattice, own: Arc[], best: Arc): Reading[] {
  const { from, to } = best;
  if (starting[from].length === 1)
    return best.hypothesis.entry < 0 ? [] : [{ entry: best.hypothesis.entry, probability: 1 }];
  if (isSenseless(own, tokens[from])) return [];
  const readings: Reading[] = [];
  const add = (arc: Arc): void => {
    const {
      hypothesis: { entry },
      probability,
    } = arc;
    const same = readings.find((reading) => reading.entry === entry);
    if (same) same.probability += probability;
    else if (arc.from === from && arc.to === to && arc.particle < 0) readings.push({ entry, probability });
    else readings.push({ entry, probability, extent: extentOf(arc, tokens) });
  };
  for (const arc of own) if (arc.hypothesis.entry >= 0) add(arc);
  readings.sort((a, b) => b.probability - a.probability);
  if (to - from > 1) {
    const whole = readings.length;
    literalHeadOf(best, starting).forEach(add);
    const isPlain = best.hypothesis.role !== Role.proper && !tokens[from + 1].hyphenated;
    if (isPlain) concede(readings.slice(0, whole), readings.slice(whole));
  }
  for (const reading of readings) reading.probability **= SOFTENING;
  const least = to - from > 1 || readings[0].extent ? LEAST_LITERAL : LEAST_READING;
  const kept = readings.filter(
    ({ probability, extent }, at) => at === 0 || (probability >= least && !extent?.particle),
  );
  const sum = totalOf(kept);
  for (const reading of kept) reading.probability /= sum;
  return kept;
}

function toWord(inventory: Inventory, lattice: SentenceLattice, arcs: Arc[], context?: SpanContext): Word {
  const { tokens, lexemes } = lattice;
  const best = likeliestOf(arcs);
  const { start, shape, inputToken } = tokens[best.from];
  let { form } = tokens[best.from];
  for (let at = best.from + 1; at < best.to; at++) form += `_${tokens[at].form}`;
  const { role, entry } = best.hypothesis;
  let rank = best.to - best.from === 1 ? lexemes[best.from].rank : -1;
  if (rank < 0 && entry >= 0) rank = inventory.rankOfEntry(entry);
  const capitalised = hasTellingCapital(shape) || (shape === Shape.lower ? false : undefined);
  const readings = readingsOf(lattice, arcs, best);
  return { start, end: tokens[best.to - 1].end, form, rank, role, capitalised, readings, inputToken, context };
}

/** Gives a split verb its particle. One that is a part of another expression leaves the verb its other readings. */
function claimParticle(sentence: Sentence, at: number): void {
  const { readings } = sentence[at];
  const span = readings[0].extent?.particle;
  if (!span) return;
  let other = at + 1;
  while (sentence[other].end < span.end) other++;
  const particle = sentence[other];
  // Of two verbs that would share a particle, the nearer has it.
  const isShared = sentence
    .slice(at + 1, other)
    .some(({ readings }) => readings[0]?.extent?.particle?.start === span.start);
  if (particle.start === span.start && particle.end === span.end && !isShared) {
    particle.readings = [];
    if (isContent(particle.role)) particle.role = Role.particle;
  } else dropFirstReading(sentence[at]);
}

/** The words of a weighed sentence. `contextOf` knows the contexts of the spans that a judge has read. */
export function wordsOf(
  inventory: Inventory,
  lattice: SentenceLattice,
  contextOf?: (arc: Arc) => SpanContext | undefined,
): Sentence {
  const sentence = bestSpans(lattice.starting).map((arcs) => toWord(inventory, lattice, arcs, contextOf?.(arcs[0])));
  sentence.forEach((word, at) => {
    if (isPrimaryVerb(word.role) && isAuxiliary(sentence, at)) word.readings = [];
    if (word.readings.length > 0) claimParticle(sentence, at);
    for (const index of word.inputToken?.satellites ?? []) {
      const satellite = sentence.find(({ inputToken }) => inputToken === lattice.tokens[index].inputToken);
      if (satellite) satellite.readings = [];
      if (satellite?.start === word.end + 1) word.end = satellite.end;
    }
  });
  return sentence;
}
