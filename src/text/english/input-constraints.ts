import { toLemma } from "../../inventory/dictionary.js";
import type { Inventory } from "../../inventory/inventory.js";
import { isContent, PART_OF_TAG, Part, PLAIN_ROLES, Role } from "../analysis.js";
import type { GivenToken } from "../document.js";
import { FUNCTION_WORDS } from "./function-words.js";
import { type Option, plainOption } from "./hypotheses.js";
import type { Lexeme, Lexicon } from "./lexicon.js";
import { addInflection, type Inflection, inflectionsOf } from "./morphology.js";
import type { Token } from "./tokeniser.js";

/** Whether the input asks for a token's sense, or gives it. */
export const isMarked = (given?: GivenToken): boolean => Boolean(given?.marked || given?.labels);

/** Narrows the options of tokenised input to what its lemmas, tags and marks allow. */
export class GivenOptions {
  constructor(
    private readonly inventory: Inventory,
    private readonly lexicon: Lexicon,
  ) {}

  /** `options` are the token's in plain text. A marked token finds its reading among `parts`. */
  narrow(
    tokens: Token[],
    { form }: Token,
    given: GivenToken,
    lexeme: Lexeme,
    options: Option[],
    parts?: readonly number[],
  ): Option[] {
    const marked = isMarked(given);
    const part = PART_OF_TAG.get(given.tag ?? "");
    if (!marked) {
      // Outside CoNLL-U, auxiliaries are tagged as verbs.
      if (!given.tag || (part !== undefined && FUNCTION_WORDS.has(form) && given.relation === undefined))
        return options;
      if (part === undefined || !options.some(({ role }) => isContent(role))) {
        const roles = options.filter(({ role }) => !isContent(role));
        return roles.length > 0 ? roles : [plainOption(given.tag === "NUM" ? Role.number : Role.mark)];
      }
    }

    const { entryParts } = this.inventory;
    const lemma = given.lemma === undefined || given.lemma === form ? form : toLemma(given.lemma);
    let inflections = this.inflectionsOf(
      form,
      lemma,
      lexeme,
      given.satellites?.map((index) => tokens[index].form),
    );
    if (marked && parts) inflections = inflections.filter(({ entry }) => parts.includes(entryParts[entry]));
    const tagged = inflections.filter(({ entry }) => part === undefined || entryParts[entry] === part);
    if (!marked || tagged.length > 0) inflections = tagged;
    if (inflections.length > 1 && given.lemma !== undefined) {
      const exact = inflections.filter(({ entry }) => this.inventory.lemma(entry) === lemma);
      if (exact.length > 0) inflections = exact;
    }
    if (inflections.length === 0)
      return [plainOption(part === undefined || part === Part.noun ? Role.unknown : PLAIN_ROLES[part])];

    // The form's own options serve if they cover all, and keep "be", "have" and "do" in their roles.
    let found = options.filter((option) => inflections.some(({ entry }) => entry === option.entry));
    if (!inflections.every(({ entry }) => found.some((option) => option.entry === entry))) {
      found = this.lexicon.maker.optionsOf(form, lexeme.rank, inflections);
    }
    if (marked || part !== Part.noun) return found;
    const names = options.filter(({ role }) => role === Role.name);
    if (given.tag !== "PROPN") return names.length > 0 ? [...found, ...names] : found;
    return [...found.filter(({ role }) => role === Role.proper), names[0] ?? plainOption(Role.name)];
  }

  /** What a token may be: its expression with its satellites, else the entries of its form and of its given lemma. */
  private inflectionsOf(form: string, lemma: string, lexeme: Lexeme, satellites?: string[]): Inflection[] {
    const { inventory, lexicon } = this;
    if (satellites?.length) {
      const rest = satellites.join("_");
      const whole = inflectionsOf(inventory, form, `${rest}_`, "", inflectionsOf(inventory, form, "", `_${rest}`));
      if (whole.length > 0) return whole;
    }
    let found = lexeme.inflections;
    if (lemma !== form) {
      found = found.slice();
      for (const { entry, role } of lexicon.lexeme(lemma).inflections) addInflection(found, entry, role);
    }
    if (found.length > 0) return found;
    // An expression that is inflected inside, or else a compound's last part.
    const words = form.split(/[-_/]/);
    const spaced = inflectionsOf(
      inventory,
      words[0],
      "",
      words
        .slice(1)
        .map((word) => `_${word}`)
        .join(""),
    );
    return spaced.length > 0 ? spaced : lexicon.lexeme(words[words.length - 1]).inflections;
  }
}
