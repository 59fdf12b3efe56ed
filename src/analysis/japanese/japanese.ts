import type { Document, InputToken } from "../../core/document.js";
import { toLemma } from "../../inventory/dictionary.js";
import type { Inventory } from "../../inventory/inventory.js";
import { type Analyser, Role, type Sentence, type Word } from "../analysis.js";
import { HIRAGANA } from "./kana.js";
import { Lexicon, PARTS_OF_TAG } from "./lexicon.js";
import { loadTokeniser, type Morpheme, type Tokeniser } from "./tokeniser.js";

const ROLES = new Map(
  Object.entries({
    ...{ NOUN: Role.noun, PROPN: Role.proper, PERSON: Role.name, PRON: Role.pronoun, NUM: Role.number },
    ...{ VERB: Role.verb, ADJ: Role.adjective, ADV: Role.adverb, DET: Role.determiner, CCONJ: Role.and },
    ...{ ADP: Role.particle, SCONJ: Role.particle, PART: Role.particle, AUX: Role.modal },
  }),
);
const ALL_PARTS = [0, 1, 2, 3];
/** The most morphemes in one dictionary word. */
const LONGEST_COMPOUND = 8;
const COMPOUND_TAGS = new Set(["NOUN", "PROPN", "PRON", "ADJ"]);
const LONGEST_SPLIT = 30;
const REMEMBERED_WORDS = 200_000;

type Lexeme = Pick<Word, "form" | "rank" | "role"> & { entry: number };

const isNounLike = ({ tag }: Morpheme): boolean => tag === "NOUN" || tag === "PROPN" || tag === "ADJ";

/** Whether this could be a word within a compound: not a few letters of a loanword, nor kana other than an affix. */
const isPiece = (text: string): boolean =>
  /^(\p{sc=Han}.*|[ァ-ヶ][ァ-ー]{2,}|[おごつら]|さん|[こそあど][のれ])$/u.test(text);
const tagOfPiece = (text: string, tag: string): string => (/^[おごつら]$/.test(text) ? "PART" : tag);

/** Japanese: IPADIC's morphemes, or the input's own, regrouped into the dictionary's words. */
export class Japanese implements Analyser {
  private readonly lexicon: Lexicon;
  private readonly lexemes = new Map<string, Lexeme>();

  constructor(
    private readonly inventory: Inventory,
    private readonly tokenise: Tokeniser,
  ) {
    this.lexicon = new Lexicon(inventory);
  }

  static async load(inventory: Inventory): Promise<Japanese> {
    return new Japanese(inventory, await loadTokeniser());
  }

  analyse(document: Document, parts: readonly number[] = ALL_PARTS): Sentence[] {
    const { text, sentences } = document;
    if (sentences)
      return sentences.map((sentence) => sentence.map((inputToken) => this.toInputWord(text, inputToken, parts)));
    return this.tokenise(text).map((morphemes) => this.regroup(text, morphemes).map((word) => this.toWord(word)));
  }

  entriesOf(written: string): number[] {
    const words = this.analyse({ id: "", text: written }).flat();
    const inflected = words.slice(1).every(({ readings }) => readings.length === 0) ? words.slice(0, 1) : [];
    const analysed = inflected.flatMap(({ readings }) => readings.map(({ entry }) => entry));
    return [...new Set([...analysed, ...this.inventory.entriesOf(toLemma(written))])];
  }

  private lexemeOf({ lemma, pronunciation, tag }: Morpheme): Lexeme {
    const key = `${tag} ${pronunciation} ${lemma}`;
    let lexeme = this.lexemes.get(key);
    if (!lexeme) {
      const form = toLemma(lemma);
      const entry = this.lexicon.find(form, pronunciation, tag, PARTS_OF_TAG.get(tag) ?? []);
      // The more frequent spelling has the better vector.
      const ranks = [this.inventory.rankOf(form), entry < 0 ? -1 : this.inventory.rankOfEntry(entry)];
      lexeme = {
        form,
        rank: ranks.includes(-1) ? Math.max(...ranks) : Math.min(...ranks),
        role: ROLES.get(tag) ?? Role.mark,
        entry,
      };
      if (this.lexemes.size === REMEMBERED_WORDS) this.lexemes.clear();
      this.lexemes.set(key, lexeme);
    }
    return lexeme;
  }

  private toWord(morpheme: Morpheme, entry?: number): Word {
    const { form, rank, role, entry: found } = this.lexemeOf(morpheme);
    const chosen = entry ?? found;
    return {
      start: morpheme.start,
      end: morpheme.end,
      form,
      rank,
      role,
      readings: chosen < 0 ? [] : [{ entry: chosen, probability: 1 }],
    };
  }

  private toInputWord(text: string, inputToken: InputToken, parts: readonly number[]): Word {
    const { start, end, marked } = inputToken;
    const written = text.slice(start, end);
    const guessed = inputToken.lemma && inputToken.tag ? [] : this.tokenise(written).flat();
    const guess = guessed.slice(1).some(({ tag }) => PARTS_OF_TAG.has(tag)) ? undefined : guessed[0];
    const lemma = inputToken.lemma ?? guess?.lemma ?? written;
    const pronunciation = inputToken.pronunciation ?? (lemma === guess?.lemma ? guess.pronunciation : undefined);
    const morpheme = { start, end, lemma, pronunciation, tag: inputToken.tag ?? guess?.tag ?? "NOUN" };
    const { entry, form } = this.lexemeOf(morpheme);
    const fits = entry >= 0 && parts.includes(this.inventory.entryParts[entry]);
    return {
      ...this.toWord(morpheme, marked && !fits ? this.lexicon.find(form, pronunciation, "NOUN", parts) : entry),
      inputToken,
    };
  }

  /** Joins morphemes that the dictionary lists as one word, and splits a compound that it lacks. */
  private regroup(text: string, morphemes: Morpheme[]): Morpheme[] {
    const words: Morpheme[] = [];
    for (let at = 0; at < morphemes.length; ) {
      let length = 1;
      let word = morphemes[at];
      for (let last = at + 1; last < Math.min(morphemes.length, at + LONGEST_COMPOUND); last++) {
        const { start, end, lemma, tag } = morphemes[last];
        if (!isNounLike(morphemes[last - 1]) || morphemes[last - 1].end !== start || !PARTS_OF_TAG.has(tag)) break;
        const stem = toLemma(text.slice(morphemes[at].start, start));
        if (!this.inventory.words.hasPrefix(stem)) break;
        const spelling = stem + toLemma(lemma);
        // Hiragana could be any run of sounds.
        if (HIRAGANA.test(spelling) || !this.lexicon.has(spelling)) continue;
        word = { start: morphemes[at].start, end, lemma: spelling, tag };
        length = last - at + 1;
      }
      words.push(...this.split(text, word));
      at += length;
    }
    return words;
  }

  /** Cuts before the longest ending that is a word, as a compound's head comes last. */
  private split(text: string, word: Morpheme): Morpheme[] {
    const { start, end, lemma, tag } = word;
    const uninflected = COMPOUND_TAGS.has(tag) && lemma.length <= LONGEST_SPLIT && text.slice(start, end) === lemma;
    if (!uninflected || this.lexemeOf(word).entry >= 0) return [word];
    for (let cut = 1; cut < lemma.length; cut++) {
      const [head, tail] = [lemma.slice(0, cut), lemma.slice(cut)];
      if (!isPiece(tail) || !this.lexicon.has(tail)) continue;
      // A name may start with anything, but its characters one by one mean nothing.
      const long = tail.length > 1 && head.length > 1;
      if (!long && (tag === "PROPN" ? head.length < 2 : !(isPiece(head) && this.lexicon.has(head)))) continue;
      const first = { start, end: start + cut, lemma: head, tag: tagOfPiece(head, tag === "PROPN" ? tag : "NOUN") };
      return [...this.split(text, first), { start: start + cut, end, lemma: tail, tag: tagOfPiece(tail, "NOUN") }];
    }
    return [word];
  }
}
