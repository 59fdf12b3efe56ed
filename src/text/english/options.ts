import type { Inventory } from "../../inventory/inventory.js";
import { ROLES, Role } from "../analysis.js";
import { PARTS_OF_SPEECH } from "../document.js";
import type { Features, Weights } from "../weights.js";
import { FUNCTION_WORDS } from "./function-words.js";
import type { Inflection } from "./morphology.js";

/** One thing that a form may be. `entry` is -1 where it has no senses. */
export interface Option extends Inflection {
  /** The dictionary's count of the senses that the option allows. */
  count: number;
  /** The features that it has in any sentence. */
  features: Features;
}

/** A multiword expression, as it is written. */
export interface Phrase {
  first: string;
  last: string;
  hyphenated: boolean;
  long: boolean;
  /** The dictionary's count of its first word. */
  firstCount: number;
}

export function plainOption(role: number, entry = -1, features: Features = []): Option {
  return { role, entry, count: 0, features };
}

export const CONTENT_ROLES = ROLES.slice(0, Role.unknown + 1);
const KINDS = [...PARTS_OF_SPEECH, "proper"];
const OF_ENTRY = ["bias", "count", "uncounted", "senses", "share", "vector", "hyphenated", "long", "first count"];
const ENDINGS = ["ing", "ed", "ly", "s", "er", "est", "plain"];
const CATEGORIES = Array.from({ length: 45 }, (_, category) => category);
/** Typical words of each role. A form whose vector is near theirs tends to have that role in today's text. */
const TYPICAL = {
  noun: "situation product village method animal opinion surface river decision customer bottle quality",
  plural: "situations products villages methods animals opinions surfaces rivers decisions customers bottles ideas",
  proper: "france europe chicago christmas canada january catholic senate africa russians texas latin",
  verb: "bring provide explain remove accept create eat avoid carry seem decide sit",
  verbS: "brings provides explains removes accepts creates eats avoids carries seems decides sits",
  verbEd: "brought provided explained removed accepted created eaten avoided carried seemed decided sat",
  verbIng:
    "bringing providing explaining removing accepting creating eating avoiding carrying getting deciding sitting",
  adjective: "large difficult political beautiful important unusual soft famous annual happy serious narrow",
  adverb: "quickly often really nearly soon easily again slowly usually simply perhaps seriously",
  name: "smith john mary wilson peter miller susan davis thomas jones robert anna",
  unknown: "",
};
/** Of an entry's senses, so many are compared with a context. */
const COMPARED_SENSES = 4;

const roleOf = (word: string): number => FUNCTION_WORDS.get(word)?.at(-1) ?? Role.unknown;

/** Turns a form's entries into options. A noun stands once for its common senses and once, as `proper`, for those with a capital. */
export class OptionMaker {
  private readonly words: number;
  private readonly phrases: number;
  private readonly lemmaEndings: number;
  private readonly inflectedEndings: number;
  private readonly categories: number;
  private readonly firsts: number;
  private readonly lasts: number;
  private readonly typical: number;
  private readonly typicalRows: number;

  constructor(
    private readonly inventory: Inventory,
    weights: Weights,
  ) {
    this.words = weights.table("word", KINDS, OF_ENTRY);
    this.phrases = weights.table("phrase", KINDS, OF_ENTRY);
    this.lemmaEndings = weights.table("lemma", CONTENT_ROLES, ENDINGS);
    this.inflectedEndings = weights.table("inflected", CONTENT_ROLES, ENDINGS);
    this.categories = weights.table("proper", ["category"], CATEGORIES);
    this.firsts = weights.table("phrase from", KINDS, ROLES);
    this.lasts = weights.table("phrase to", KINDS, ROLES);
    this.typical = weights.table("typical", [""], CONTENT_ROLES);
    const { space } = inventory;
    this.typicalRows = space.newRows(CONTENT_ROLES.length);
    Object.values(TYPICAL).forEach((words, role) => {
      const sum = space.newSums(1);
      for (const word of words.split(" ")) space.add(sum, inventory.wordRow(inventory.rankOf(word)), 1);
      space.toRow(this.typicalRows + role * space.stride, sum);
    });
  }

  /** Adds how typical of a role a form is. */
  addTypicality(features: Features, role: number, rank: number): void {
    const { space } = this.inventory;
    if (rank >= 0)
      features.push(
        this.typical + role,
        4 * space.cosine(this.inventory.wordRow(rank), this.typicalRows + role * space.stride),
      );
  }

  private allows(entry: number, role: number, sense: number): boolean {
    const { entryParts, arrays } = this.inventory;
    return entryParts[entry] !== 0 || (arrays.senseCapitals[sense] === 1) === (role === Role.proper);
  }

  /** How near the best of a reading's first senses is to a row. */
  fit(entry: number, role: number, row: number): number {
    const { inventory } = this;
    const { firstSense, senseSynsets, space } = inventory;
    let best = 0;
    for (let sense = firstSense[entry], tried = 0; sense < firstSense[entry + 1] && tried < COMPARED_SENSES; sense++) {
      if (!this.allows(entry, role, sense)) continue;
      best = Math.max(best, space.cosine(row, inventory.synsetRow(senseSynsets[sense])));
      tried++;
    }
    return 2 * best;
  }

  optionsOf(form: string, rank: number, inflections: Inflection[], phrase?: Phrase): Option[] {
    const { firstSense, senseCounts, senseSynsets, entryParts, arrays } = this.inventory;
    const options: Option[] = [];
    const sizes: number[] = [];
    let total = 0;
    for (const { entry, role: common } of inflections) {
      for (let capital = 0; capital < (entryParts[entry] === 0 ? 2 : 1); capital++) {
        const option = plainOption(capital ? Role.proper : common, entry);
        let senses = 0;
        for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) {
          if (!this.allows(entry, option.role, sense)) continue;
          const category = arrays.categories[senseSynsets[sense]];
          if (senses++ === 0 && capital && category < CATEGORIES.length)
            option.features.push(this.categories + category, 1);
          option.count += senseCounts[sense];
        }
        if (senses === 0) continue;
        options.push(option);
        sizes.push(senses);
        total += option.count + 0.3 * senses;
      }
    }
    for (let at = 0; at < options.length; at++) this.describe(options[at], sizes[at], total, form, rank, phrase);
    return options;
  }

  private describe(
    { entry, role, count, features }: Option,
    senses: number,
    total: number,
    form: string,
    rank: number,
    phrase?: Phrase,
  ): void {
    const { inventory } = this;
    const kind = role === Role.proper ? KINDS.length - 1 : inventory.entryParts[entry];
    // In the order of OF_ENTRY.
    const at = (phrase ? this.phrases : this.words) + kind * OF_ENTRY.length;
    features.push(at, 1, count > 0 ? at + 1 : at + 2, count > 0 ? Math.log1p(count) / 3 : 1);
    features.push(at + 3, Math.log(senses) / 2, at + 4, Math.log((count + 0.3 * senses) / total) / 2);
    if (rank >= 0) features.push(at + 5, this.fit(entry, role, inventory.wordRow(rank)));
    this.addTypicality(features, role, rank);
    if (phrase) {
      features.push(
        at + 6,
        Number(phrase.hyphenated),
        at + 7,
        Number(phrase.long),
        at + 8,
        Math.log1p(phrase.firstCount) / 3,
      );
      features.push(
        this.firsts + kind * ROLES.length + roleOf(phrase.first),
        1,
        this.lasts + kind * ROLES.length + roleOf(phrase.last),
        1,
      );
      return;
    }
    let ending = 0;
    while (ending < ENDINGS.length - 1 && !form.endsWith(ENDINGS[ending])) ending++;
    features.push(
      (inventory.lemma(entry) === form ? this.lemmaEndings : this.inflectedEndings) + role * ENDINGS.length + ending,
      1,
    );
  }
}
