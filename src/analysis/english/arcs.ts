import { indicesOf } from "../../core/indices.js";
import { WeightList, type Weights, WeightTable } from "../../core/weights.js";
import { CATEGORIES, type Inventory } from "../../inventory/inventory.js";
import { CONTENT_ROLES, isContent, isDeterminer, isNominal, ROLES, Role } from "../analysis.js";
import { SHAPES, Shape } from "./capitals.js";
import { Expressions } from "./expressions.js";
import { PREFIXES } from "./function-words.js";
import { type Hypothesis, plainHypothesis } from "./hypotheses.js";
import { InputConstraints, isMarked } from "./input-constraints.js";
import { type Arc, type SentenceLattice, toArc } from "./lattice.js";
import { columnOf, type LexicalWeights, ROLE_COLUMNS } from "./lexical-weights.js";
import { type Lexeme, Lexicon, OF_NAME } from "./lexicon.js";
import { MissingVerbs } from "./missing-verbs.js";
import type { TextToken } from "./tokeniser.js";

const PREFIX = [plainHypothesis(Role.adjective)];

export const LENGTHS = ["word", "phrase"] as const;
const Length = indicesOf(LENGTHS);
export const lengthOf = ({ from, to, particle }: Arc): number =>
  to - from > 1 || particle >= 0 ? Length.phrase : Length.word;
const SIDES = ["before", "after"] as const;
const Side = indicesOf(SIDES);
/** Roles in the few groups by which a word's two neighbours are weighed together. */
const GROUPS = {
  stop: ["stop"],
  comma: ["comma", "mark"],
  article: ["article", "possessive"],
  determiner: ["determiner", "genitive", "number"],
  noun: ["noun", "proper", "name", "unknown"],
  plural: ["plural"],
  adjective: ["adjective"],
  verb: ["verb", "verbS", "verbEd", "verbIng"],
  auxiliary: ["modal", "be", "have", "do"],
  preposition: ["preposition", "of", "particle"],
  and: ["and"],
  other: ROLES,
};
const GROUP_NAMES = Object.keys(GROUPS);
const GROUP_OF_ROLE = ROLES.map((role) =>
  Object.values(GROUPS).findIndex((roles) => roles.some((one) => one === role)),
);
const GROUP_PAIRS = GROUP_NAMES.flatMap((before) => GROUP_NAMES.map((after) => `${before} ${after}`));

const MODIFIES = ROLES.map(
  (name, role) => isDeterminer(role) || isNominal(role) || ["adjective", "genitive", "and"].includes(name),
);

const likeliestAt = (lexemes: Lexeme[], at: number): number =>
  at >= 0 && at < lexemes.length ? lexemes[at].likeliest : Role.stop;

/** Lays out the ways to read a sentence as arcs, for `Lattice` to weigh. */
export class ArcMaker {
  readonly lexicon: Lexicon;
  private readonly constraints: InputConstraints;
  private readonly expressions: Expressions;
  /** Per length. */
  private readonly shapes: WeightTable[];
  private readonly fits: WeightTable;
  private readonly twoBefore: WeightTable;
  private readonly beforeAnd: WeightTable;
  private readonly twoAfter: WeightTable;
  private readonly between: WeightTable;
  /** For a name, and for the dictionary's own. */
  private readonly names: WeightTable;
  private readonly propers: WeightTable;
  private readonly bareNouns: WeightList;
  private readonly loneCapitals: WeightList;
  private readonly hyphens: WeightTable;
  private readonly verbs: MissingVerbs;
  private readonly transitives: WeightList;
  /** Scratch: the sum of the sentence's words, the same without one word, and its row. */
  private readonly sentence: number;
  private readonly rest: number;
  private readonly context: number;

  constructor(
    private readonly inventory: Inventory,
    weights: Weights,
    lexical: LexicalWeights,
  ) {
    this.lexicon = new Lexicon(inventory, weights, lexical);
    this.constraints = new InputConstraints(inventory, this.lexicon);
    this.expressions = new Expressions(inventory, this.lexicon, weights, lexical);
    this.shapes = LENGTHS.map((length) => new WeightTable(weights, `${length} shape`, SHAPES, ROLE_COLUMNS));
    this.fits = new WeightTable(weights, "fit", LENGTHS, CONTENT_ROLES);
    this.twoBefore = new WeightTable(weights, "two before", ROLES, CONTENT_ROLES);
    this.beforeAnd = new WeightTable(weights, "before and", ROLES, CONTENT_ROLES);
    this.twoAfter = new WeightTable(weights, "two after", ROLES, CONTENT_ROLES);
    this.between = new WeightTable(weights, "between", GROUP_PAIRS, CONTENT_ROLES);
    this.names = new WeightTable(weights, "name", SHAPES, OF_NAME);
    this.propers = new WeightTable(weights, "proper", SHAPES, OF_NAME);
    this.bareNouns = new WeightList(weights, "bare noun", ["any", ...CATEGORIES]);
    this.loneCapitals = new WeightList(weights, "lone capital", CONTENT_ROLES);
    this.hyphens = new WeightTable(weights, "hyphen", SIDES, CONTENT_ROLES);
    this.verbs = new MissingVerbs(weights);
    this.transitives = new WeightList(weights, "transitive before", ROLES);
    this.sentence = inventory.space.newSums(1);
    this.rest = inventory.space.newSums(1);
    this.context = inventory.space.newRows(1);
  }

  latticeOf(tokens: TextToken[], parts?: readonly number[]): SentenceLattice {
    const { inventory } = this;
    const { space } = inventory;
    const lexemes = this.lexicon.lexemesOf(tokens);
    this.verbs.read(tokens, lexemes);
    space.clear(this.sentence);
    for (const { rank, weight } of lexemes) if (weight > 0) space.add(this.sentence, inventory.wordRow(rank), weight);

    const starting: Arc[][] = [];
    for (let from = 0, reach = 0; from < tokens.length; from++) {
      const arcs: Arc[] = [];
      for (const hypothesis of this.hypothesesOf(tokens, from, lexemes[from], parts))
        arcs.push(toArc(from, from + 1, hypothesis));
      if (!isMarked(tokens[from].inputToken)) this.expressions.addTo(arcs, tokens, lexemes, from);
      starting.push(arcs);
      // An arc that every path takes needs no features.
      if (arcs.length === 1 && reach <= from) continue;
      let hidden = from;
      for (const arc of arcs) {
        if (arc.to !== hidden) this.hide(lexemes, from, arc.to);
        hidden = arc.to;
        this.describe(arc, tokens, lexemes);
        reach = Math.max(reach, arc.to);
      }
    }
    return { tokens, lexemes, starting };
  }

  /** Makes `context` the sentence without these tokens. */
  private hide(lexemes: Lexeme[], from: number, to: number): void {
    const { inventory } = this;
    const { space } = inventory;
    space.copy(this.rest, this.sentence);
    for (let at = from; at < to; at++) space.add(this.rest, inventory.wordRow(lexemes[at].rank), -lexemes[at].weight);
    space.toRow(this.context, this.rest);
  }

  private describe(arc: Arc, tokens: TextToken[], lexemes: Lexeme[]): void {
    const { from, to } = arc;
    const { role, entry, category, transitivity } = arc.hypothesis;
    const column = columnOf(role);
    // In a phrase it is the last capital that tells a name: "New York", against "Hot dogs".
    const { shape } = tokens[tokens[to - 1].shape === Shape.lower ? to - 1 : from];
    const features = [...arc.features, this.shapes[Length.word].at(shape, column), 1];
    arc.features = features;
    if (to - from > 1) features.push(this.shapes[Length.phrase].at(shape, column), 1);
    if (!isContent(role)) return;
    if (from > 0 && lexemes[from - 1].asBefore >= 0) features.push(lexemes[from - 1].asBefore + column, 1);
    if (to < tokens.length && lexemes[to].asAfter >= 0) features.push(lexemes[to].asAfter + column, 1);
    const previous = likeliestAt(lexemes, from - 1);
    features.push(
      (previous === Role.and ? this.beforeAnd : this.twoBefore).at(likeliestAt(lexemes, from - 2), role),
      1,
    );
    // "To properly review" is read like "to review".
    if ((previous === Role.adverb || previous === Role.not) && from > 1 && lexemes[from - 2].asBeforeAdverb >= 0)
      features.push(lexemes[from - 2].asBeforeAdverb + column, 1);
    features.push(this.twoAfter.at(likeliestAt(lexemes, to + 1), role), 1);
    const pair = GROUP_OF_ROLE[previous] * GROUP_NAMES.length + GROUP_OF_ROLE[likeliestAt(lexemes, to)];
    features.push(this.between.at(pair, role), 1);
    // A thing that can be counted does not stand alone in the singular, as a name, a substance or a verb does.
    if (role === Role.noun && category >= 0 && !MODIFIES[previous] && !isNominal(likeliestAt(lexemes, to)))
      features.push(this.bareNouns.at(0), 1, this.bareNouns.at(1 + category), 1);
    // Titles and the names of bodies come with an article or in runs: "the Court", "Grand Jury". A brand stands alone.
    const inRun =
      (from > 0 && tokens[from - 1].shape === Shape.capital) ||
      (to < tokens.length && tokens[to].shape === Shape.capital);
    if ((shape === Shape.capital || shape === Shape.echoed) && !inRun && !isDeterminer(previous))
      features.push(this.loneCapitals.at(role), 1);
    if (role === Role.name || (role === Role.proper && to - from === 1)) {
      const table = role === Role.name ? this.names : this.propers;
      for (const [at, value] of lexemes[from].asName.entries()) features.push(table.at(shape, at), value);
    }
    if (tokens[from].hyphenated) features.push(this.hyphens.at(Side.before, role), 1);
    if (to < tokens.length && tokens[to].hyphenated) features.push(this.hyphens.at(Side.after, role), 1);
    if (transitivity !== 0) features.push(this.transitives.at(likeliestAt(lexemes, to)), transitivity);
    this.verbs.addTo(features, arc);
    // The senses weigh in: a reading is likelier if one of its senses suits the sentence.
    if (entry >= 0) features.push(this.fits.at(lengthOf(arc), role), this.lexicon.maker.fit(entry, role, this.context));
  }

  private hypothesesOf(tokens: TextToken[], at: number, lexeme: Lexeme, parts?: readonly number[]): Hypothesis[] {
    const token = tokens[at];
    if (at + 1 < tokens.length && tokens[at + 1].hyphenated && PREFIXES.has(token.form)) return PREFIX;
    let hypotheses = token.shape === Shape.lower ? lexeme.hypotheses : lexeme.capitalHypotheses;
    if (token.shape === Shape.acronym) hypotheses = lexeme.acronymHypotheses;
    return token.inputToken
      ? this.constraints.narrow(tokens, token, token.inputToken, lexeme, hypotheses, parts)
      : hypotheses;
  }
}
