import { indicesOf } from "../../core/indices.js";
import { WeightList, type Weights, WeightTable } from "../../core/weights.js";
import type { Inventory } from "../../inventory/inventory.js";
import { CONTENT_ROLES, isContent, isVerbal, ROLES, Role } from "../analysis.js";
import { PREFIXES } from "./function-words.js";
import { type Hypothesis, plainHypothesis } from "./hypotheses.js";
import { InputConstraints, isMarked } from "./input-constraints.js";
import { type Arc, toArc } from "./lattice.js";
import { type Lexeme, Lexicon } from "./lexicon.js";
import { SHAPES, Shape, type TextToken } from "./tokeniser.js";

const PARTICLES = new Set("up down out off in on over away back around through apart aside".split(" "));
/** In tokens. Hardly any of WordNet's expressions is longer. */
const LONGEST_PHRASE = 6;
const PREFIX = [plainHypothesis(Role.adjective)];

/** A shape has a weight for each content role, and one for all function words. */
const SHAPE_COLUMNS = [...CONTENT_ROLES, "function"];
const ANY_FUNCTION = SHAPE_COLUMNS.indexOf("function");
const LENGTHS = ["word", "phrase"] as const;
const Length = indicesOf(LENGTHS);
const SIDES = ["before", "after"] as const;
const Side = indicesOf(SIDES);

/** Whether a multiword expression begins with these two words. */
function mayFollow({ followers }: Lexeme, { stems }: Lexeme): boolean {
  for (const next of followers) for (const stem of stems) if (next.has(stem)) return true;
  return false;
}

/** Lays out the ways to read a sentence as arcs, for `Lattice` to weigh. */
export class ArcMaker {
  readonly lexicon: Lexicon;
  private readonly constraints: InputConstraints;
  private readonly shapes: WeightTable;
  private readonly fits: WeightTable;
  private readonly twoBefore: WeightTable;
  private readonly twoAfter: WeightTable;
  private readonly hyphens: WeightTable;
  private readonly parted: number;
  /** Scratch: the sum of the sentence's words, the same without one word, and its row. */
  private readonly sentence: number;
  private readonly rest: number;
  private readonly context: number;

  constructor(
    private readonly inventory: Inventory,
    weights: Weights,
  ) {
    this.lexicon = new Lexicon(inventory, weights);
    this.constraints = new InputConstraints(inventory, this.lexicon);
    this.shapes = new WeightTable(weights, "shape", SHAPES, SHAPE_COLUMNS);
    this.fits = new WeightTable(weights, "fit", LENGTHS, CONTENT_ROLES);
    this.twoBefore = new WeightTable(weights, "two before", ROLES, CONTENT_ROLES);
    this.twoAfter = new WeightTable(weights, "two after", ROLES, CONTENT_ROLES);
    this.hyphens = new WeightTable(weights, "hyphen", SIDES, CONTENT_ROLES);
    this.parted = new WeightList(weights, "phrasal verb", ["parted"]).at(0);
    this.sentence = inventory.space.newSums(1);
    this.rest = inventory.space.newSums(1);
    this.context = inventory.space.newRows(1);
  }

  /** The arcs that start at each token. */
  arcsOf(tokens: TextToken[], lexemes: Lexeme[], parts?: readonly number[]): Arc[][] {
    const { inventory } = this;
    const { space } = inventory;
    space.clear(this.sentence);
    for (const { rank, weight } of lexemes) if (weight > 0) space.add(this.sentence, inventory.wordRow(rank), weight);

    const starting: Arc[][] = [];
    for (let from = 0, reach = 0; from < tokens.length; from++) {
      const arcs: Arc[] = [];
      for (const hypothesis of this.hypothesesOf(tokens, from, lexemes[from], parts))
        arcs.push(toArc(from, from + 1, hypothesis));
      if (!isMarked(tokens[from].inputToken)) this.addPhrases(arcs, tokens, lexemes, from);
      starting.push(arcs);
      // An arc that every path takes needs no features.
      if (arcs.length === 1 && reach <= from) continue;
      space.copy(this.rest, this.sentence);
      space.add(this.rest, inventory.wordRow(lexemes[from].rank), -lexemes[from].weight);
      space.toRow(this.context, this.rest);
      for (const arc of arcs) {
        this.describe(arc, tokens, lexemes);
        reach = Math.max(reach, arc.to);
      }
    }
    return starting;
  }

  private describe(arc: Arc, tokens: TextToken[], lexemes: Lexeme[]): void {
    const { from, to } = arc;
    const { role, entry } = arc.hypothesis;
    // In a phrase it is the last capital that tells a name: "New York", against "Hot dogs".
    const { shape } = tokens[tokens[to - 1].shape === Shape.lower ? to - 1 : from];
    const features = [...arc.features, this.shapes.at(shape, isContent(role) ? role : ANY_FUNCTION), 1];
    arc.features = features;
    if (!isContent(role)) return;
    const before = from >= 2 ? lexemes[from - 2].likeliest : Role.stop;
    const after = to + 1 < lexemes.length ? lexemes[to + 1].likeliest : Role.stop;
    features.push(this.twoBefore.at(before, role), 1, this.twoAfter.at(after, role), 1);
    if (tokens[from].hyphenated) features.push(this.hyphens.at(Side.before, role), 1);
    if (to < tokens.length && tokens[to].hyphenated) features.push(this.hyphens.at(Side.after, role), 1);
    // The senses weigh in: a reading is likelier if one of its senses suits the sentence.
    if (entry >= 0)
      features.push(
        this.fits.at(to - from > 1 ? Length.phrase : Length.word, role),
        this.lexicon.maker.fit(entry, role, this.context),
      );
  }

  private hypothesesOf(tokens: TextToken[], at: number, lexeme: Lexeme, parts?: readonly number[]): Hypothesis[] {
    const token = tokens[at];
    if (at + 1 < tokens.length && tokens[at + 1].hyphenated && PREFIXES.has(token.form)) return PREFIX;
    const hypotheses = token.shape === Shape.lower ? lexeme.hypotheses : lexeme.capitalHypotheses;
    return token.inputToken
      ? this.constraints.narrow(tokens, token, token.inputToken, lexeme, hypotheses, parts)
      : hypotheses;
  }

  private addPhrases(arcs: Arc[], tokens: TextToken[], lexemes: Lexeme[], from: number): void {
    const { inventory, lexicon } = this;
    const first = tokens[from].form;
    const end = Math.min(tokens.length, from + LONGEST_PHRASE);
    if (from + 1 < end && (tokens[from + 1].hyphenated || mayFollow(lexemes[from], lexemes[from + 1]))) {
      let middle = "";
      for (let at = from + 1; at < end && tokens[at].form !== "" && !isMarked(tokens[at].inputToken); at++) {
        const { form, hyphenated } = tokens[at];
        if (form[0] !== "'") middle += "_";
        for (const hypothesis of lexicon.phrase(first, middle, form, hyphenated))
          arcs.push(toArc(from, at + 1, hypothesis));
        middle += form;
        const goesOn = (stem: string): boolean => inventory.words.hasPrefix(`${stem}${middle}_`);
        if (!lexemes[from].stems.some(goesOn) && tokens[at + 1]?.form[0] !== "'") break;
      }
    }
    // A pronoun may part a verb from its particle: "gave it up".
    const between = from + 2 < end ? lexemes[from + 1].likeliest : Role.stop;
    if ((between !== Role.it && between !== Role.object) || !PARTICLES.has(tokens[from + 2].form)) return;
    if (isMarked(tokens[from + 1].inputToken) || isMarked(tokens[from + 2].inputToken)) return;
    for (const hypothesis of lexicon.phrase(first, "_", tokens[from + 2].form, false)) {
      if (isVerbal(hypothesis.role)) arcs.push(toArc(from, from + 3, hypothesis, [this.parted, 1]));
    }
  }
}
