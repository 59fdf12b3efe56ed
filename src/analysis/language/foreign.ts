import type { Document } from "../../core/document.js";
import { shownText } from "../../core/markup.js";
import { countWords } from "../../core/size.js";
import type { Inventory } from "../../inventory/inventory.js";
import { addressesIn } from "../addresses.js";

/** A text of fewer words is too short to tell. */
const FEWEST_WORDS = 20;

/** Frequent words that tell a language at a glance, as no other has them. They are a fifth or more of its prose. */
const TELLTALES = new Map([
  ["en", /\b(?:the|and|that|with|this|you|your|which|from|they|their|she|his|were|been|would|what|not)(?![a-zà-ɏ])/gi],
  ["ja", /[ぁ-ゖ]/g],
]);
/** So many telltales a word mean that a good part of the text is in their language. */
const MIXED = 0.012;

/** Stops at the first telltales that settle it, which for most texts is within their first tenth. */
function hasTelltales(text: string, words: number, language: string): boolean {
  const pattern = TELLTALES.get(language);
  let count = 0;
  for (const _ of pattern ? text.matchAll(pattern) : []) if (++count >= MIXED * words) return true;
  return false;
}

/**
 * Whether a piece is plainly not in the inventory's language, or undefined if it is too short to tell. That takes
 * evidence of another language: lists and tables have little of any, and a glossary knows few words of its own.
 */
export async function isForeign(inventory: Inventory, { text, markup }: Document): Promise<boolean | undefined> {
  const shown = shownText(text, markup);
  const words = countWords(shown);
  if (words < FEWEST_WORDS / 2) return undefined;
  if (hasTelltales(shown, words, inventory.language)) return false;
  const prose = shownText(shown, addressesIn(shown)).normalize("NFKC").toLowerCase();
  // Scripts without spaces have about two characters to a word.
  const forms =
    prose.match(/[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}]{1,2}|(?:(?![\u3000-\u9fff])[\p{L}\p{M}])+/gu) ?? [];
  if (forms.length < FEWEST_WORDS) return undefined;
  return (await import("./evidence.js")).showsAnotherLanguage(inventory, forms);
}
