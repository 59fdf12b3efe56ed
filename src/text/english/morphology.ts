import type { Inventory } from "../../inventory/inventory.js";
import { PLAIN_ROLES, Role } from "../analysis.js";

/** An entry, and the role that a form of it has. */
export interface Inflection {
  entry: number;
  role: number;
}

/** Per part of speech, the regular endings and what replaces them. */
const ENDINGS = [
  "s: ses:s xes:x zes:z ches:ch shes:sh oes:o men:man ies:y",
  "s: ies:y es: ed:e ed: ied:y ing:e ing:",
  "er:e est:e er: est:",
  "",
].map((rules) => (rules ? rules.split(" ").map((rule) => rule.split(":")) : []));

/** The lemmas that a form may have by rule, whether or not they exist. */
export function stemsOf(form: string, part: number): string[] {
  const stems: string[] = [];
  for (const [ending, replacement] of ENDINGS[part]) {
    if (form.length <= ending.length + 1 || !form.endsWith(ending) || form.endsWith("ss")) continue;
    const stem = form.slice(0, -ending.length);
    // "Hoping" is not from "hop": a short stem would have doubled its consonant.
    if (/^(?:e[dr]|ing|est)$/.test(ending) && !replacement && /^[^aeiou]*[aeiou][^aeiouwxy]$/.test(stem)) continue;
    stems.push(stem + replacement);
    if (part === 1 && !replacement && ending !== "s" && stem.at(-1) === stem.at(-2)) stems.push(stem.slice(0, -1));
  }
  return stems;
}

function inflectedRole(form: string, part: number): number {
  if (part === 0) return Role.plural;
  if (part !== 1) return PLAIN_ROLES[part];
  if (form.endsWith("ing")) return Role.verbIng;
  return form.endsWith("s") && form !== "was" ? Role.verbS : Role.verbEd;
}

/** Every way to read `before + form + after` as an entry, with `form` inflected or not. */
export function inflectionsOf(inventory: Inventory, form: string, before = "", after = ""): Inflection[] {
  const { words, bases, entryParts } = inventory;
  const found: Inflection[] = [];
  const add = (entry: number, role: number): void => {
    if (entry >= 0 && !found.some((other) => other.entry === entry)) found.push({ entry, role });
  };
  const addLemma = (lemma: string, part: number, role: number): void => {
    const word = words.find(before + lemma + after);
    if (word < 0) return;
    add(inventory.entryOf(word, part), role);
    for (const entry of bases.at(word)) if (entryParts[entry] === part && isSpelling(entry, word)) add(entry, role);
  };
  const isSpelling = (entry: number, word: number): boolean =>
    inventory.lemma(entry).replaceAll("-", "_") === words.at(word);

  const whole = words.find(before + form + after);
  if (whole >= 0) {
    for (let part = 0; part < 4; part++) add(inventory.entryOf(whole, part), PLAIN_ROLES[part]);
    for (const entry of bases.at(whole)) {
      add(entry, isSpelling(entry, whole) ? PLAIN_ROLES[entryParts[entry]] : inflectedRole(form, entryParts[entry]));
    }
  }
  const word = before || after ? words.find(form) : whole;
  const irregular = word < 0 ? [] : Array.from(bases.at(word));
  for (let part = 0; part < 4; part++) {
    const listed = irregular.filter((entry) => entryParts[entry] === part).map((entry) => inventory.lemma(entry));
    // A listed form is exempt from the rules, unless it may be a regular plural too (axes, bases).
    const lemmas = listed.length > 0 && part > 0 ? listed : [...listed, ...stemsOf(form, part)];
    for (const lemma of lemmas) addLemma(lemma, part, inflectedRole(form, part));
  }
  return found;
}
