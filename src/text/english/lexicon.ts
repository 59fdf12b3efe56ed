import { type Inventory, informativeness } from "../../inventory/inventory.js";
import { PLAIN_ROLES, ROLES, Role } from "../analysis.js";
import { PARTS_OF_SPEECH } from "../document.js";
import type { Features, Weights } from "../weights.js";
import { ALSO_CONTENT, FUNCTION_WORDS } from "./function-words.js";
import { type Inflection, inflectionsOf, stemsOf } from "./morphology.js";

/** One thing that a form may be, with the features that it has in any sentence. `entry` is -1 for no entry. */
export interface Option extends Inflection {
  features: Features;
}

/** All that is known of a form out of context. */
export interface Lexeme {
  rank: number;
  weight: number;
  /** The dictionary's count of its common senses. */
  count: number;
  options: Option[];
  /** The role that the dictionary's counts favour. */
  likeliest: number;
  /** The further options of a form that is written with a capital. */
  capitalOptions: Option[];
  /** The form and its lemmas, where a multiword expression begins with them. */
  openers: string[];
}

const CACHED_FORMS = 100_000;
/** No dictionary has a longer word. */
const LONGEST_FORM = 100;

function cached<T>(cache: Map<string, T>, key: string, find: (key: string) => T): T {
  let value = cache.get(key);
  if (value === undefined) {
    if (cache.size >= CACHED_FORMS) cache.clear();
    // A copy: a slice would keep the whole of its document in memory.
    const copy = [...key].join("");
    value = find(copy);
    cache.set(copy, value);
  }
  return value;
}

/** Finds the options of forms, and remembers them. */
export class Lexicon {
  private readonly lexemes = new Map<string, Lexeme>();
  private readonly others = new Map<string, Option[]>();

  constructor(
    private readonly inventory: Inventory,
    private readonly weights: Weights,
  ) {}

  lexeme(written: string): Lexeme {
    return cached(this.lexemes, written.length > LONGEST_FORM ? "" : written, this.describe);
  }

  /** Keeps the options of anything but a plain form. */
  remember(key: string, find: () => Option[]): Option[] {
    return cached(this.others, key, find);
  }

  /** The options of `first + middle + last` as one expression, inflected at either end. */
  phrase(first: string, middle: string, last: string, hyphenated: boolean): Option[] {
    const form = first + middle + last;
    return this.remember(hyphenated ? `-${form}` : ` ${form}`, () => {
      const { inventory } = this;
      const found = [
        ...inflectionsOf(inventory, first, "", middle + last),
        ...inflectionsOf(inventory, last, first + middle),
      ];
      if (hyphenated && middle === "_" && found.length === 0) found.push(...inflectionsOf(inventory, first + last));
      const distinct = found.filter(({ entry }, at) => found.findIndex((other) => other.entry === entry) === at);
      const roleOf = (word: string): string => ROLES[FUNCTION_WORDS.get(word)?.at(-1) ?? Role.unknown];
      return this.contentOptions(form, distinct, {
        hyphenated,
        long: middle.length > 1,
        [`from ${roleOf(first)}`]: true,
        [`to ${roleOf(last)}`]: true,
        "first count": Math.log1p(this.lexeme(first).count) / 3,
      });
    });
  }

  /** An option that is the only one, and so needs no features. */
  static plain(role: number, entry = -1): Option {
    return { role, entry, features: [] };
  }

  private option(role: number, entry: number, named: Record<string, number | boolean>): Option {
    const features: Features = [];
    for (const name in named) if (named[name]) features.push(this.weights.index(name), Number(named[name]));
    return { role, entry, features };
  }

  /** The dictionary's count and number of an entry's senses that have a capital, or that have none. */
  private usage(entry: number, capitalised: boolean): { count: number; senses: number; category: number } {
    const { firstSense, senseCounts, senseSynsets, arrays } = this.inventory;
    const usage = { count: 0, senses: 0, category: 0 };
    for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) {
      if (this.inventory.entryParts[entry] === 0 && Boolean(arrays.senseCapitals[sense]) !== capitalised) continue;
      if (usage.senses++ === 0) usage.category = arrays.categories[senseSynsets[sense]];
      usage.count += senseCounts[sense];
    }
    return usage;
  }

  /** A noun stands once for its common senses and once, as `proper`, for those with a capital. */
  contentOptions(form: string, inflections: Inflection[], expression?: Record<string, number | boolean>): Option[] {
    const { inventory } = this;
    const uses = inflections
      .flatMap(({ entry, role }) => [
        { entry, role, ...this.usage(entry, false) },
        ...(inventory.entryParts[entry] === 0 ? [{ entry, role: Role.proper, ...this.usage(entry, true) }] : []),
      ])
      .filter((use) => use.senses > 0);
    const total = uses.reduce((sum, use) => sum + use.count + 0.3 * use.senses, 0);
    const ending = /(?:ing|ed|ly|s|er|est)$/.exec(form)?.[0] ?? "plain";
    const rank = inventory.rankOf(form);
    return uses.map(({ entry, role, count, senses, category }) => {
      const name = ROLES[role];
      const kind = `${expression ? "phrase" : "word"} ${role === Role.proper ? name : PARTS_OF_SPEECH[inventory.entryParts[entry]]}`;
      const own = inventory.lemma(entry).replaceAll("-", "_") === form;
      return this.option(role, entry, {
        [kind]: 1,
        [`${kind} count`]: Math.log1p(count) / 3,
        [`${kind} uncounted`]: count === 0,
        [`${kind} senses`]: Math.log(senses) / 2,
        [`${kind} share`]: Math.log((count + 0.3 * senses) / total) / 2,
        [`${kind} vector`]: rank >= 0 && this.fit(entry, role, inventory.wordRow(rank)),
        [`${name} -${ending} ${own ? "lemma" : "inflected"}`]: !expression,
        [`proper category ${category}`]: role === Role.proper,
        ...Object.fromEntries(Object.entries(expression ?? {}).map(([key, value]) => [`${kind} ${key}`, value])),
      });
    });
  }

  /** How near the best of a reading's first senses is to a row. */
  fit(entry: number, role: number, row: number): number {
    const { firstSense, senseSynsets, entryParts, arrays, space } = this.inventory;
    let best = 0;
    for (let sense = firstSense[entry], tried = 0; sense < firstSense[entry + 1] && tried < 4; sense++) {
      if (entryParts[entry] === 0 && Boolean(arrays.senseCapitals[sense]) !== (role === Role.proper)) continue;
      best = Math.max(best, space.cosine(row, this.inventory.synsetRow(senseSynsets[sense])));
      tried++;
    }
    return 2 * best;
  }

  /** Tries a form as written, then without accents and without a final full stop. */
  inflections(form: string): Inflection[] {
    const found = inflectionsOf(this.inventory, form);
    if (found.length > 0) return found;
    const plainer = form.normalize("NFD").replace(/\p{M}|\.$/gu, "");
    return plainer === form ? found : inflectionsOf(this.inventory, plainer);
  }

  private readonly describe = (form: string): Lexeme => {
    const { inventory } = this;
    const rank = inventory.rankOf(form);
    const roles = FUNCTION_WORDS.get(form);
    const alphabetic = /^\p{L}/u.test(form);
    const inflections = alphabetic ? this.inflections(form) : [];
    const lemmas = new Set([form, ...inflections.map(({ entry }) => inventory.lemma(entry)), ...stemsOf(form, 1)]);
    const opens = (lemma: string): boolean =>
      inventory.words.hasPrefix(`${lemma}_`) || inventory.words.hasPrefix(`${lemma}'`);
    const openers = form ? [...lemmas].filter(opens) : [];
    const lexeme: Lexeme = { rank, weight: 0, count: 0, likeliest: 0, options: [], capitalOptions: [], openers };
    const bare = (role: number, named: Record<string, number | boolean>): Option => this.option(role, -1, named);

    const content = (roles ? ALSO_CONTENT.has(form) : form.length > 1) ? this.contentOptions(form, inflections) : [];
    if (roles) {
      lexeme.options = roles.map((role) => {
        const verb = role >= Role.be && role <= Role.do ? inventory.entryOf(inventory.words.find(ROLES[role]), 1) : -1;
        return this.option(role, verb, { [`function ${form} ${ROLES[role]}`]: roles.length + content.length > 1 });
      });
      for (const option of content) (option.role === Role.proper ? lexeme.capitalOptions : lexeme.options).push(option);
    } else if (alphabetic) {
      const common = content.filter((option) => option.role !== Role.proper);
      const count = common.reduce((sum, option) => sum + this.usage(option.entry, false).count, 0);
      lexeme.count = count;
      lexeme.weight = informativeness(rank);
      lexeme.options = content.length > 0 ? content : this.guesses(form);
      lexeme.capitalOptions = [
        bare(Role.name, {
          "name common": common.length > 0,
          "name count": Math.log1p(count) / 3,
          "name letter": form.length === 1,
        }),
      ];
    } else {
      const role = /^\p{N}/u.test(form)
        ? Role.number
        : /^[.!?]/.test(form)
          ? Role.stop
          : form
            ? Role.mark
            : Role.unknown;
      lexeme.options = [Lexicon.plain(role)];
    }
    const counted = lexeme.options.map(({ entry, role }) =>
      entry < 0 || roles ? 0 : this.usage(entry, role === Role.proper).count,
    );
    lexeme.likeliest = lexeme.options[counted.indexOf(Math.max(...counted))].role;
    return lexeme;
  };

  /** A word outside the dictionary still has a role among its neighbours. */
  private guesses(form: string): Option[] {
    const role = form.endsWith("ly") ? Role.adverb : form.endsWith("ed") ? Role.verbEd : PLAIN_ROLES[2];
    return [Role.unknown, role].map((guess) => this.option(guess, -1, { [`guess ${ROLES[guess]}`]: 1 }));
  }
}
