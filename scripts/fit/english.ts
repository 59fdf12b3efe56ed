import { isContent, isNominal, PART_OF_TAG, Part, ROLES, Role } from "../../src/analysis/analysis.js";
import { English } from "../../src/analysis/english/english.js";
import { type Arc, Lattice, toArc } from "../../src/analysis/english/lattice.js";
import { Shape, type TextToken, tokenise } from "../../src/analysis/english/tokeniser.js";
import type { Document, InputToken } from "../../src/core/document.js";
import { Weights } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { Optimiser } from "./optimiser.js";
import { genresOf } from "./semcor.js";
import type { FittedModels } from "./weights-file.js";

const EPOCHS = 4;
/** The number of WordNet's lexicographer file noun.person. */
const PERSON = 18;

/** A sentence's arcs, and those of them that agree with its labels. */
interface Example {
  all: Arc[][];
  right: Arc[][];
}

const ROLES_OF_TAG: Record<string, string[]> = {
  DET: ["article", "determiner", "pronoun", "wh", "there", "that"],
  ADP: ["preposition", "of", "if", "that", "particle"],
  PART: ["to", "preposition", "genitive"],
  PRON: ["possessive", "subject", "subjectS", "object", "it", "pronoun", "wh"],
  VERB: ["modal", "be", "have", "do"],
};

function namesPerson({ firstSense, senseSynsets, arrays }: Inventory, entry: number): boolean {
  const first = arrays.senseCapitals.indexOf(1, firstSense[entry]);
  return arrays.categories[senseSynsets[first]] === PERSON;
}

function agrees(inventory: Inventory, { from, to, hypothesis }: Arc, tokens: TextToken[], gold: InputToken): boolean {
  const { entry, role } = hypothesis;
  const part = PART_OF_TAG.get(gold.tag ?? "");
  if (gold.labels) {
    // SemCor puts the label of a parted expression on its first word.
    const parted = gold.lemma?.includes("_") && tokens[from].end === gold.end;
    if (entry < 0 || tokens[from].start !== gold.start || (tokens[to - 1].end !== gold.end && !parted)) return false;
    const senses = inventory.senseSynsets.subarray(inventory.firstSense[entry], inventory.firstSense[entry + 1]);
    const at = senses.indexOf(inventory.synsetOf(gold.labels[0]));
    const capitalised = inventory.arrays.senseCapitals[inventory.firstSense[entry] + at] === 1;
    return (
      at >= 0 && inventory.lemma(entry) === gold.lemma && (part !== Part.noun || capitalised === (role === Role.proper))
    );
  }
  const whole = tokens[from].start === gold.start && tokens[to - 1].end === gold.end;
  if (to - from > 1) return whole && inventory.entryParts[entry] === part;
  if (!isContent(role)) return ROLES_OF_TAG[gold.tag ?? ""]?.includes(ROLES[role]) ?? true;
  if (part === Part.noun && tokens[from].shape === Shape.lower) return isNominal(role);
  // SemCor leaves most names unlabelled. The dictionary's places are likely the ones meant, and its people are not.
  if (part === Part.noun)
    return role === Role.name || (whole && role === Role.proper && !namesPerson(inventory, entry));
  return entry >= 0 && inventory.entryParts[entry] === part;
}

function* examplesOf(english: English, inventory: Inventory, document: Document): Generator<Example> {
  const golds = document.sentences?.flat() ?? [];
  let next = 0;
  for (const tokens of tokenise(document.text)) {
    const all = english.arcs.arcsOf(
      tokens,
      tokens.map(({ form }) => english.arcs.lexicon.lexeme(form)),
    );
    const right: Arc[][] = tokens.map(() => []);
    for (let at = 0; at < tokens.length; ) {
      while (golds[next].end <= tokens[at].start) next++;
      const kept = all[at].filter((arc) => agrees(inventory, arc, tokens, golds[next]));
      const to = Math.max(at + 1, ...kept.map((arc) => arc.to));
      const chosen = kept.length > 0 ? kept.filter((arc) => arc.to === to) : all[at].filter((arc) => arc.to === to);
      right[at] = chosen.map((arc) => toArc(arc.from, arc.to, arc.hypothesis, arc.features));
      at = to;
    }
    yield { all, right };
  }
}

/** Adds `sign` times the expected features of a lattice to the gradient. */
function expect(lattice: Lattice, starting: Arc[][], sign: number, optimiser: Optimiser): void {
  const ending = lattice.weigh(starting);
  const { transitions } = lattice;
  for (const arc of starting.flat()) {
    const { role } = arc.hypothesis;
    for (const features of [arc.features, arc.hypothesis.features]) {
      for (let i = 0; i < features.length; i += 2) optimiser.add(features[i], sign * arc.probability * features[i + 1]);
    }
    for (const { forward, hypothesis } of ending[arc.from]) {
      optimiser.add(
        transitions.at(hypothesis.role, role),
        sign * forward * lattice.factor(hypothesis.role, role) * arc.factor * arc.backward,
      );
    }
    if (arc.to === starting.length) optimiser.add(transitions.at(role, Role.stop), sign * arc.probability);
  }
}

/** Fits the analyser's lattice on SemCor's parts of speech, lemmas and expressions. */
export async function fitEnglish(whole: Inventory, semcor: Document[]): Promise<FittedModels> {
  const weights = new Weights();
  const examples: Example[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const english = new English(inventory, weights);
    for (const document of documents) examples.push(...examplesOf(english, inventory, document));
  }
  const lattice = new Lattice(weights);
  const optimiser = new Optimiser(weights.values, 0.4, 0.003);
  let seen = 0;
  optimiser.run(examples, EPOCHS, ({ all, right }) => {
    if (seen++ % 8 === 0) lattice.refresh();
    expect(lattice, right, 1, optimiser);
    expect(lattice, all, -1, optimiser);
  });
  return { lattice: weights };
}
