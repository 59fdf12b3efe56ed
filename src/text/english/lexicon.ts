import { type Inventory, informativeness } from "../../inventory/inventory.js";
import { ROLES, Role } from "../analysis.js";
import type { Weights } from "../weights.js";
import { ALSO_CONTENT, FUNCTION_WORDS } from "./function-words.js";
import { type Inflection, inflectionsOf, inflectionsOfWord, stemsOf } from "./morphology.js";
import { type Option, OptionMaker, plainOption } from "./options.js";
import { LONGEST_FORM } from "./tokeniser.js";

/** All that is known of a form out of context. */
export interface Lexeme {
  rank: number;
  /** How much it says as a context word. */
  weight: number;
  /** The dictionary's count of its common senses. */
  count: number;
  inflections: Inflection[];
  options: Option[];
  /** Its options where it is written with a capital. */
  capitalOptions: Option[];
  /** The role that the dictionary's counts favour. */
  likeliest: number;
  /** The form itself, and the lemmas that it may have. */
  stems: string[];
  /** For each stem with which multiword expressions begin, what may come next in them. */
  followers: Set<string>[];
}

const CACHED_FORMS = 100_000;

function cached<T>(cache: Map<string, T>, key: string, find: (key: string) => T): T {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size >= CACHED_FORMS) cache.clear();
    // A long key may be a slice, which would keep the whole of its document in memory.
    const copy = key.length > 12 ? key.split("").join("") : key;
    value = find(copy);
    cache.set(copy, value);
  }
  return value;
}

function symbolRole(form: string): number {
  if (form === "") return Role.unknown;
  if (/^\p{N}/u.test(form)) return Role.number;
  return /^[.!?]/.test(form) ? Role.stop : Role.mark;
}

/** Finds the options of forms and expressions, and remembers them. */
export class Lexicon {
  readonly maker: OptionMaker;
  private readonly lexemes = new Map<string, Lexeme>();
  private readonly phrases = new Map<string, Option[]>();
  private readonly followers = new Map<string, Set<string> | null>();
  private readonly names: number;

  constructor(
    private readonly inventory: Inventory,
    private readonly weights: Weights,
  ) {
    this.maker = new OptionMaker(inventory, weights);
    this.names = weights.table("name", ["with"], ["bias", "common", "count", "letter"]);
  }

  lexeme(written: string): Lexeme {
    return cached(this.lexemes, written.length > LONGEST_FORM ? "" : written, this.describe);
  }

  /** The options of `first + middle + last` as one expression, inflected at either end. */
  phrase(first: string, middle: string, last: string, hyphenated: boolean): Option[] {
    const form = first + middle + last;
    return cached(this.phrases, hyphenated ? `-${form}` : ` ${form}`, () => {
      const { inventory } = this;
      const found = inflectionsOf(
        inventory,
        last,
        first + middle,
        "",
        inflectionsOf(inventory, first, "", middle + last),
      );
      // "Co-operate", or a word that is broken at the end of a line.
      if (hyphenated && middle === "_" && found.length === 0) inflectionsOf(inventory, first + last, "", "", found);
      const phrase = { first, last, hyphenated, long: middle.length > 1, firstCount: this.lexeme(first).count };
      return this.maker.optionsOf(form, -1, found, phrase);
    });
  }

  private readonly followersOf = (stem: string): Set<string> | null => {
    const { words } = this.inventory;
    let followers: Set<string> | null = null;
    for (let at = words.lowerBound(`${stem}'`); at < words.length; at++) {
      const word = words.at(at);
      // In the words' order, all that go on with a space or an apostrophe come before those that go on with a letter.
      if (!word.startsWith(stem) || word[stem.length] > "_") break;
      const next = /^(?:_([^_']+)|('[^_]*))/.exec(word.slice(stem.length));
      if (!next) continue;
      followers ??= new Set();
      followers.add(next[1] ?? next[2]);
    }
    return followers;
  };

  private readonly describe = (form: string): Lexeme => {
    const { inventory } = this;
    const word = inventory.words.find(form);
    const rank = word < 0 ? -1 : inventory.wordRanks[word];
    const inflections = form ? inflectionsOfWord(inventory, form) : [];
    const stems = [form];
    for (const { lemma } of stemsOf(inventory, form, word)) if (!stems.includes(lemma)) stems.push(lemma);
    const followers: Set<string>[] = [];
    for (const stem of form ? stems : []) {
      const next = cached(this.followers, stem, this.followersOf);
      if (next) followers.push(next);
    }
    const lexeme: Lexeme = {
      rank,
      weight: 0,
      count: 0,
      inflections,
      options: [],
      capitalOptions: [],
      likeliest: 0,
      stems,
      followers,
    };
    const roles = FUNCTION_WORDS.get(form);
    if (roles) this.addFunctionWord(lexeme, form, roles);
    else if (/^\p{L}/u.test(form)) this.addContentWord(lexeme, form);
    else lexeme.capitalOptions = lexeme.options = [plainOption(symbolRole(form))];
    let likeliest = lexeme.options[0];
    for (const option of roles ? [] : lexeme.options) if (option.count > likeliest.count) likeliest = option;
    lexeme.likeliest = likeliest.role;
    return lexeme;
  };

  private addFunctionWord(lexeme: Lexeme, form: string, roles: number[]): void {
    const { inventory } = this;
    const content = ALSO_CONTENT.has(form) ? this.maker.optionsOf(form, lexeme.rank, lexeme.inflections) : [];
    const own = roles.map((role) => {
      const verb = role >= Role.be && role <= Role.do ? inventory.entryOf(inventory.words.find(ROLES[role]), 1) : -1;
      const ambiguous = roles.length + content.length > 1;
      return plainOption(role, verb, ambiguous ? [this.weights.index(`function ${form} ${ROLES[role]}`), 1] : []);
    });
    lexeme.capitalOptions = [...own, ...content];
    lexeme.options = lexeme.capitalOptions.filter(({ role }) => role !== Role.proper);
  }

  private addContentWord(lexeme: Lexeme, form: string): void {
    const { names } = this;
    const content = form.length > 1 ? this.maker.optionsOf(form, lexeme.rank, lexeme.inflections) : [];
    let common = 0;
    for (const { role, count } of content) {
      if (role === Role.proper) continue;
      common = 1;
      lexeme.count += count;
    }
    lexeme.weight = informativeness(lexeme.rank);
    lexeme.options = content.length > 0 ? content : this.guesses(form);
    const features = [
      names,
      1,
      names + 1,
      common,
      names + 2,
      Math.log1p(lexeme.count) / 3,
      names + 3,
      Number(form.length === 1),
    ];
    this.maker.addTypicality(features, Role.name, lexeme.rank);
    lexeme.capitalOptions = lexeme.options.concat(plainOption(Role.name, -1, features));
  }

  /** A word outside the dictionary still has a role among its neighbours. */
  private guesses(form: string): Option[] {
    const role = form.endsWith("ly") ? Role.adverb : form.endsWith("ed") ? Role.verbEd : Role.adjective;
    return [Role.unknown, role].map((guess) =>
      plainOption(guess, -1, [this.weights.index(`guess ${ROLES[guess]}`), 1]),
    );
  }
}
