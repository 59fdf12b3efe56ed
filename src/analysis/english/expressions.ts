import { indicesOf } from "../../core/indices.js";
import { type Features, WeightList, type Weights, WeightTable } from "../../core/weights.js";
import { CATEGORIES, type Inventory } from "../../inventory/inventory.js";
import { isDeterminer, isNominal, isPrimaryVerb, isPronoun, isPunctuation, isVerbal, Role } from "../analysis.js";
import { FUNCTION_PHRASES, PARTICLES } from "./function-words.js";
import { type Hypothesis, plainHypothesis } from "./hypotheses.js";
import { isMarked } from "./input-constraints.js";
import { type Arc, toArc } from "./lattice.js";
import { type LexicalWeights, SEQUELS, type WordTable } from "./lexical-weights.js";
import type { Lexeme, Lexicon } from "./lexicon.js";
import type { TextToken } from "./tokeniser.js";

/** In tokens. Hardly any of WordNet's expressions is longer. */
const LONGEST_PHRASE = 6;
/** A longer object follows the particle. */
const LONGEST_OBJECT = 5;

const Sequel = indicesOf(SEQUELS);
const PLACES = ["joined", "split"] as const;
const Place = indicesOf(PLACES);
const OF_OBJECT = ["pronoun", "determiner", "bare", "length", "transitivity", "finite"] as const;
const OfObject = indicesOf(OF_OBJECT);

/** Whether a multiword expression begins with these two words. */
function mayFollow({ followers }: Lexeme, { stems }: Lexeme): boolean {
  for (const next of followers) for (const stem of stems) if (next.has(stem)) return true;
  return false;
}

function sequelOf(lexeme: Lexeme | undefined): number {
  const role = lexeme?.likeliest ?? Role.stop;
  if (role === Role.subject || role === Role.subjectS) return Sequel.other;
  if (isNominal(role) || isDeterminer(role) || isPronoun(role) || role === Role.adjective) return Sequel["noun phrase"];
  if (role === Role.verb || isPrimaryVerb(role)) return Sequel.verb;
  if (role === Role.preposition || role === Role.of) return Sequel.preposition;
  return (isPunctuation(role) && role !== Role.mark) || role === Role.and ? Sequel.end : Sequel.other;
}

const mayEndObject = (role: number): boolean =>
  isNominal(role) || role === Role.object || role === Role.it || role === Role.pronoun;
const mayBeInObject = (role: number): boolean =>
  mayEndObject(role) || isDeterminer(role) || role === Role.adjective || role === Role.genitive;
const mayBe = ({ hypotheses }: Lexeme, test: (role: number) => boolean): boolean =>
  hypotheses.some(({ role }) => test(role));

/** Lays out the arcs of more than one word: the dictionary's expressions, whole or split, and those of grammar. */
export class Expressions {
  private readonly sequels: WeightTable;
  private readonly categories: WeightTable;
  private readonly objects: WeightList;
  private readonly beforeVerb: number;
  /** By their first word. */
  private readonly functionPhrases = new Map<string, { words: string[]; hypothesis: Hypothesis }[]>();

  constructor(
    private readonly inventory: Inventory,
    private readonly lexicon: Lexicon,
    weights: Weights,
    private readonly lexical: LexicalWeights,
  ) {
    this.sequels = new WeightTable(weights, "after a phrasal verb", PLACES, SEQUELS);
    this.categories = new WeightTable(weights, "category of a phrasal verb's head", SEQUELS, CATEGORIES);
    this.objects = new WeightList(weights, "inner object", OF_OBJECT);
    this.beforeVerb = new WeightList(weights, "function phrase before", ["verb"]).at(0);
    const own = new WeightList(weights, "function phrase", ["any", ...FUNCTION_PHRASES.keys()]);
    [...FUNCTION_PHRASES].forEach(([phrase, role], at) => {
      const words = phrase.split("_");
      const hypothesis = plainHypothesis(role, -1, [own.at(0), 1, own.at(1 + at), 1]);
      this.functionPhrases.set(words[0], [...(this.functionPhrases.get(words[0]) ?? []), { words, hypothesis }]);
    });
  }

  /** Adds those that start at `from`. */
  addTo(arcs: Arc[], tokens: TextToken[], lexemes: Lexeme[], from: number): void {
    if (from + 1 === tokens.length) return;
    for (const { words, hypothesis } of this.functionPhrases.get(tokens[from].form) ?? []) {
      if (!words.every((word, at) => tokens[from + at]?.form === word && !isMarked(tokens[from + at].inputToken)))
        continue;
      const to = from + words.length;
      // "Going to" is grammar before a likely verb, and not before "school".
      const features =
        hypothesis.role === Role.to ? [this.beforeVerb, Math.sqrt(lexemes[to]?.finite ?? 0) - 1] : undefined;
      arcs.push(toArc(from, to, hypothesis, features));
    }
    if (tokens[from + 1].hyphenated || mayFollow(lexemes[from], lexemes[from + 1]))
      this.addWhole(arcs, tokens, lexemes, from);
    if (lexemes[from].followers.length > 0 && arcs.some(({ hypothesis }) => isVerbal(hypothesis.role)))
      this.addSplit(arcs, tokens, lexemes, from);
  }

  private addWhole(arcs: Arc[], tokens: TextToken[], lexemes: Lexeme[], from: number): void {
    const { inventory, lexicon } = this;
    const end = Math.min(tokens.length, from + LONGEST_PHRASE);
    let middle = "";
    for (let at = from + 1; at < end && tokens[at].form !== "" && !isMarked(tokens[at].inputToken); at++) {
      const { form, hyphenated } = tokens[at];
      if (form[0] !== "'") middle += "_";
      for (const hypothesis of lexicon.phrase(tokens[from].form, middle, form, hyphenated)) {
        const phrasal =
          isVerbal(hypothesis.role) && (PARTICLES.has(form) || lexemes[at].likeliest === Role.preposition);
        const features = phrasal
          ? this.ofParticle(Place.joined, this.lexical.joined, form, lexemes[at + 1])
          : undefined;
        if (features) this.addCategory(features, lexemes[from], lexemes[at + 1]);
        arcs.push(toArc(from, at + 1, hypothesis, features));
      }
      middle += form;
      const goesOn = (stem: string): boolean => inventory.words.hasPrefix(`${stem}${middle}_`);
      if (!lexemes[from].stems.some(goesOn) && tokens[at + 1]?.form[0] !== "'") break;
    }
  }

  /** A noun phrase may part a verb from its particle: "gave it up", "turn the lights off". */
  private addSplit(arcs: Arc[], tokens: TextToken[], lexemes: Lexeme[], from: number): void {
    const { objects } = this;
    let finite = 0;
    for (let at = from + 2; at < Math.min(tokens.length, from + 2 + LONGEST_OBJECT); at++) {
      const last = lexemes[at - 1];
      if (!mayBe(last, mayBeInObject) || last.likeliest === Role.preposition) return;
      finite = Math.max(finite, last.finite);
      const { form, hyphenated, inputToken } = tokens[at];
      if (!PARTICLES.has(form) || !mayBe(last, mayEndObject) || hyphenated || tokens[at + 1]?.hyphenated) continue;
      if (isMarked(inputToken)) return;
      const first = lexemes[from + 1];
      let kind = mayBe(first, isDeterminer) ? OfObject.determiner : OfObject.bare;
      if (at === from + 2 && mayBe(first, isPronoun)) kind = OfObject.pronoun;
      for (const hypothesis of this.lexicon.phrase(tokens[from].form, "_", form, false)) {
        if (!isVerbal(hypothesis.role)) continue;
        const features = this.ofParticle(Place.split, this.lexical.split, form, lexemes[at + 1]);
        features.push(objects.at(kind), 1, objects.at(OfObject.length), Math.log(at - from - 1));
        features.push(objects.at(OfObject.transitivity), hypothesis.transitivity, objects.at(OfObject.finite), finite);
        arcs.push(toArc(from, from + 1, hypothesis, features, at));
      }
    }
  }

  /** A verb of motion before a preposition is likely literal: "ran into the kitchen". */
  private addCategory(features: Features, { hypotheses }: Lexeme, next: Lexeme | undefined): void {
    const category = hypotheses.find(({ role }) => isVerbal(role))?.category ?? -1;
    if (category >= 0) features.push(this.categories.at(sequelOf(next), category), 1);
  }

  private ofParticle(place: number, table: WordTable, particle: string, next: Lexeme | undefined): Features {
    const sequel = sequelOf(next);
    const features = [this.sequels.at(place, sequel), 1];
    table.addTo(features, particle);
    table.addTo(features, particle, 1 + sequel);
    return features;
  }
}
