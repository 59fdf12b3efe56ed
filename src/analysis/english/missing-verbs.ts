import { indicesOf } from "../../core/indices.js";
import { type Features, type Weights, WeightTable } from "../../core/weights.js";
import { CONTENT_ROLES, ROLES, Role } from "../analysis.js";
import { hasTellingCapital, Shape } from "./capitals.js";
import type { Arc } from "./lattice.js";
import type { Lexeme } from "./lexicon.js";
import type { TextToken } from "./tokeniser.js";

/**
 * Where there is no likely verb but for the word itself: before it in its clause, after it, or both; after a word that
 * opens its clause; and in all of a sentence that has a full stop, which an `imperative` opens.
 */
const PLACES = ["before", "after", "both", "opens", "sentence", "imperative"] as const;
const Place = indicesOf(PLACES);
/** So many tokens to each side are searched for a verb. */
const REACH = 12;
const ENDS_CLAUSE = ROLES.map((role) => ["comma", "stop", "if", "wh"].includes(role));
const BARS_VERB = ROLES.map((role) => ["article", "possessive", "preposition", "of"].includes(role));

/** The features of a word that may be the verb which its clause lacks. Neighbouring roles cannot see so far. */
export class MissingVerbs {
  private readonly weights: WeightTable;
  private lexemes: Lexeme[] = [];
  /** Per token of the sentence, how likely it is to be a finite verb. */
  private finite: number[] = [];

  constructor(weights: Weights) {
    this.weights = new WeightTable(weights, "verbless", PLACES, CONTENT_ROLES);
  }

  read(tokens: TextToken[], lexemes: Lexeme[]): void {
    this.lexemes = lexemes;
    this.finite = lexemes.map(({ finite }, at) => {
      const isName = hasTellingCapital(tokens[at].shape) || tokens[at].shape === Shape.echoed;
      return isName || (at > 0 && BARS_VERB[lexemes[at - 1].likeliest]) ? 0 : finite;
    });
  }

  addTo(features: Features, { from, to, hypothesis: { role } }: Arc): void {
    const { weights, lexemes } = this;
    const after = this.verbless(to, 1, true);
    if (from === 0 || ENDS_CLAUSE[lexemes[from - 1].likeliest]) features.push(weights.at(Place.opens, role), after);
    else {
      const before = this.verbless(from - 1, -1, true);
      features.push(weights.at(Place.before, role), before, weights.at(Place.after, role), after);
      features.push(weights.at(Place.both, role), before * after);
    }
    if (role < Role.verb || role > Role.verbEd || lexemes[lexemes.length - 1].likeliest !== Role.stop) return;
    const chance = this.verbless(from - 1, -1, false) * this.verbless(to, 1, false);
    features.push(weights.at(from === 0 ? Place.imperative : Place.sentence, role), chance);
  }

  /** How likely it is that there is no finite verb from `from` on, in one direction. */
  private verbless(from: number, step: number, inClause: boolean): number {
    const { lexemes, finite } = this;
    let chance = 1;
    for (let at = from, left = REACH; left > 0 && at >= 0 && at < lexemes.length; at += step, left--) {
      if (inClause && ENDS_CLAUSE[lexemes[at].likeliest]) break;
      chance *= 1 - finite[at];
    }
    return chance;
  }
}
