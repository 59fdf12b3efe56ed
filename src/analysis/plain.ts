import type { Document, InputToken } from "../core/document.js";
import { toLemma } from "../inventory/dictionary.js";
import type { Inventory } from "../inventory/inventory.js";
import { type Analyser, PART_OF_TAG, PLAIN_ROLES, Role, type Sentence, type Word } from "./analysis.js";

/** Any language without an analyser of its own: the input's lemmas and tags, else its words as they are written. */
export class PlainAnalyser implements Analyser {
  constructor(private readonly inventory: Inventory) {}

  analyse({ text, sentences }: Document): Sentence[] {
    if (sentences)
      return sentences.map((sentence) =>
        sentence.map((inputToken) => ({ ...this.toWord(text, inputToken), inputToken })),
      );
    return Array.from(text.matchAll(/[^.!?\n]+[.!?]*/g), (sentence) =>
      Array.from(sentence[0].matchAll(/[\p{L}\p{M}\p{N}]+|\S/gu), (token) => {
        const start = sentence.index + token.index;
        return this.toWord(text, { start, end: start + token[0].length });
      }),
    ).filter((sentence) => sentence.length > 0);
  }

  entriesOf(written: string): number[] {
    return this.inventory.entriesOf(toLemma(written));
  }

  private toWord(text: string, { start, end, lemma, tag, marked }: InputToken): Word {
    const { inventory } = this;
    const form = toLemma(lemma ?? text.slice(start, end));
    const part = PART_OF_TAG.get(tag ?? "");
    const all = [...new Set([...this.entriesOf(form), ...this.entriesOf(text.slice(start, end))])];
    const fitting = all.filter((entry) => !tag || inventory.entryParts[entry] === part);
    const entries = fitting.length === 0 && marked ? all : tag ? fitting.slice(0, 1) : fitting;
    const role = PLAIN_ROLES[entries.length > 0 ? inventory.entryParts[entries[0]] : (part ?? -1)] ?? Role.mark;
    const readings = entries.map((entry) => ({ entry, probability: 1 / entries.length }));
    return { start, end, form, rank: inventory.rankOf(form), role, readings };
  }
}
