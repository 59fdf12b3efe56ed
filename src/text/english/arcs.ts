import { toLemma } from "../../inventory/dictionary.js";
import type { Inventory } from "../../inventory/inventory.js";
import { isContent, isVerbal, PART_OF_TAG, PLAIN_ROLES, ROLES, Role } from "../analysis.js";
import type { Features, Weights } from "../weights.js";
import { FUNCTION_WORDS, PREFIXES } from "./function-words.js";
import { type Arc, toArc } from "./lattice.js";
import { type Lexeme, Lexicon, type Option } from "./lexicon.js";
import { type Inflection, inflectionsOf } from "./morphology.js";
import { SHAPES, Shape, type Token } from "./tokeniser.js";

const CONTENT_ROLES = ROLES.slice(0, Role.unknown + 1);
const PARTICLES = /^(?:up|down|out|off|in|on|over|away|back|around|through|apart|aside)$/;
const LONGEST_PHRASE = 6;

/** Lays out the ways to read a sentence as arcs, for `Lattice` to weigh. */
export class ArcMaker {
  readonly lexicon: Lexicon;
  private readonly shapes: number;
  private readonly fits: number;
  private readonly earlier: number;
  private readonly later: number;
  private readonly hyphens: number;
  private readonly parted: number;

  constructor(
    private readonly inventory: Inventory,
    weights: Weights,
  ) {
    this.lexicon = new Lexicon(inventory, weights);
    this.shapes = weights.table("shape", SHAPES, [...CONTENT_ROLES, "function"]);
    this.fits = weights.table("fit", ["word", "phrase"], CONTENT_ROLES);
    this.earlier = weights.table("two before", ROLES, CONTENT_ROLES);
    this.later = weights.table("two after", ROLES, CONTENT_ROLES);
    this.hyphens = weights.table("hyphen", ["before", "after"], CONTENT_ROLES);
    this.parted = weights.index("phrase parted");
  }

  /** The arcs that start at each token. */
  arcsOf(tokens: Token[], parts?: readonly number[]): Arc[][] {
    const { inventory, lexicon } = this;
    const { space } = inventory;
    const lexemes = tokens.map((token) => lexicon.lexeme(token.form));
    return space.heap.scoped(() => {
      const sentence = space.newSums(2);
      const rest = sentence + 4 * space.stride;
      const context = space.newRows(1);
      for (const { rank, weight } of lexemes) if (weight > 0) space.add(sentence, inventory.wordRow(rank), weight);

      return tokens.map((token, from) => {
        const arcs = this.optionsOf(tokens, from, lexemes[from], parts).map((option) => toArc(from, from + 1, option));
        if ((lexemes[from].openers.length > 0 || tokens[from + 1]?.hyphenated) && !isMarked(token))
          this.addPhrases(arcs, tokens, lexemes, from);
        if (arcs.length === 1 && !arcs[0].option.features.length) return arcs;
        space.copy(rest, sentence);
        space.add(rest, inventory.wordRow(lexemes[from].rank), -lexemes[from].weight);
        space.toRow(context, rest);
        for (const arc of arcs) this.describe(arc, tokens, lexemes, context);
        return arcs;
      });
    });
  }

  private describe({ from, to, option, features }: Arc, tokens: Token[], lexemes: Lexeme[], context: number): void {
    const { role, entry } = option;
    const width = CONTENT_ROLES.length;
    // In a phrase it is the last capital that tells a name: "New York", against "Hot dogs".
    const { shape } = tokens[tokens[to - 1].shape === Shape.lower && to - from > 1 ? to - 1 : from];
    features.push(this.shapes + shape * (width + 1) + Math.min(role, width), 1);
    if (!isContent(role)) return;
    const guess = (at: number): number => lexemes[at]?.likeliest ?? Role.stop;
    features.push(this.earlier + guess(from - 2) * width + role, 1, this.later + guess(to + 1) * width + role, 1);
    if (tokens[from].hyphenated) features.push(this.hyphens + role, 1);
    if (tokens[to]?.hyphenated) features.push(this.hyphens + width + role, 1);
    if (entry >= 0)
      features.push(this.fits + (to - from > 1 ? width : 0) + role, this.lexicon.fit(entry, role, context));
  }

  private optionsOf(tokens: Token[], at: number, lexeme: Lexeme, parts?: readonly number[]): Option[] {
    const { form, shape, given } = tokens[at];
    if (PREFIXES.has(form) && tokens[at + 1]?.hyphenated) return [Lexicon.plain(Role.adjective)];
    const options = shape === Shape.lower ? lexeme.options : [...lexeme.options, ...lexeme.capitalOptions];
    if (!given) return options;

    const marked = isMarked(tokens[at]);
    const part = PART_OF_TAG.get(given.tag ?? "");
    if (!marked) {
      if (!given.tag || (part !== undefined && FUNCTION_WORDS.has(form) && given.relation === undefined))
        return options;
      if (part === undefined || options.every((option) => !isContent(option.role))) {
        const roles = options.filter((option) => !isContent(option.role));
        return roles.length > 0 ? roles : [Lexicon.plain(given.tag === "NUM" ? Role.number : Role.mark)];
      }
    }
    const satellites = given.satellites?.map((index) => tokens[index].form) ?? [];
    const key = [form, given.lemma, given.tag, marked, marked && parts, satellites].join("\t");
    const found = this.lexicon.remember(key, () => {
      let inflections = this.givenInflections(tokens[at], satellites);
      const narrow = (keep: (part: number) => boolean, firmly: boolean): void => {
        const kept = inflections.filter(({ entry }) => keep(this.inventory.entryParts[entry]));
        if (firmly || kept.length > 0) inflections = kept;
      };
      if (marked && parts) narrow((own) => parts.includes(own), true);
      if (part !== undefined) narrow((own) => own === part, !marked);
      const lemma = toLemma(given.lemma ?? "");
      const exact = inflections.filter(({ entry }) => this.inventory.lemma(entry) === lemma);
      return this.lexicon.contentOptions(form, exact.length > 0 ? exact : inflections);
    });
    if (found.length === 0) return [Lexicon.plain(part === undefined || part === 0 ? Role.unknown : PLAIN_ROLES[part])];
    if (marked) {
      // "Be", "have" and "do" keep their roles, which tell what follows them.
      const verb = options.find(({ role, entry }) => !isContent(role) && entry >= 0);
      return found.map((option) => (option.entry === verb?.entry ? verb : option));
    }
    if (given.tag === "PROPN") {
      const name = lexeme.capitalOptions.find(({ entry }) => entry < 0) ?? Lexicon.plain(Role.name);
      return [...found.filter(({ role }) => role === Role.proper), name];
    }
    return part === 0 ? [...found, ...options.filter(({ role }) => role === Role.name)] : found;
  }

  /** What a given token may be: its expression with its satellites, else its given lemma and the lemmas of its form. */
  private givenInflections({ form, given }: Token, satellites: string[]): Inflection[] {
    if (satellites.length > 0) {
      const rest = satellites.join("_");
      const whole = [
        ...inflectionsOf(this.inventory, form, "", `_${rest}`),
        ...inflectionsOf(this.inventory, form, `${rest}_`),
      ];
      if (whole.length > 0) return whole;
    }
    const ofForm = this.lexicon.inflections(form);
    const ofLemma = given?.lemma ? this.lexicon.inflections(toLemma(given.lemma)) : [];
    const found = [...ofForm, ...ofLemma.filter(({ entry }) => !ofForm.some((other) => other.entry === entry))];
    return found.length > 0 ? found : this.lexicon.inflections(form.replace(/^.*[-_/](?=.)/, ""));
  }

  private addPhrases(arcs: Arc[], tokens: Token[], lexemes: Lexeme[], from: number): void {
    const { inventory, lexicon } = this;
    const first = tokens[from].form;
    let middle = "";
    for (let at = from + 1; at < Math.min(tokens.length, from + LONGEST_PHRASE) && !isMarked(tokens[at]); at++) {
      const { form, hyphenated } = tokens[at];
      middle += form[0] === "'" ? "" : "_";
      const before = middle;
      middle += form;
      // An inflection keeps a word's first two letters, but for a few irregular ones such as "men" and "feet".
      const stem = before + form.slice(0, lexemes[at].likeliest === Role.plural ? 1 : 2);
      if (!form || !(hyphenated || lexemes[from].openers.some((opener) => inventory.words.hasPrefix(opener + stem))))
        break;
      for (const option of lexicon.phrase(first, before, form, hyphenated)) arcs.push(toArc(from, at + 1, option));
      if (!lexemes[from].openers.some((opener) => inventory.words.hasPrefix(opener + middle))) break;
    }
    // A pronoun may part a verb from its particle: "gave it up".
    const between = lexemes[from + 1]?.likeliest;
    if ((between === Role.it || between === Role.object) && PARTICLES.test(tokens[from + 2]?.form ?? "")) {
      for (const option of lexicon.phrase(first, "_", tokens[from + 2].form, false)) {
        const features: Features = [this.parted, 1];
        if (isVerbal(option.role) && !tokens.slice(from, from + 3).some(isMarked))
          arcs.push(toArc(from, from + 3, option, features));
      }
    }
  }
}

const isMarked = ({ given }: Token): boolean => Boolean(given?.marked || given?.labels);
