import fc from "fast-check";
import { expect, test } from "vitest";
import { align } from "../../../src/context/encoder/alignment.js";

const LETTERS = [..."abklnos.,()'-銀行で。"];
const STEMS = ["bank", "loan", "lo", "an", "'s", "),", "銀行", "で銀", ...LETTERS];

/** The longest piece at each place in turn, or undefined if a character has none. */
function split(word, vocabulary) {
  if (word === "") return [];
  const [piece] = vocabulary.filter((one) => word.startsWith(one)).sort((a, b) => b.length - a.length);
  const rest = piece && split(word.slice(piece.length), vocabulary);
  return rest ? [piece, ...rest] : undefined;
}

const marked = (mark) => [mark, `${mark}bank`, `${mark}a`, `${mark}(`, ...STEMS];

/** Each marks the start of a word, or its continuation, as its family does. */
const FAMILIES = {
  WordPiece: (text) =>
    (text.match(/\p{P}|[^\s\p{P}]+/gu) ?? []).flatMap(
      (word) => split(word, STEMS)?.map((piece, i) => (i > 0 ? `##${piece}` : piece)) ?? ["?"],
    ),
  "byte-pair": (text) => split(text.replaceAll(" ", "Ġ"), marked("Ġ")),
  SentencePiece: (text) => split(`▁${text.trimStart().replaceAll(" ", "▁")}`, marked("▁")),
  "SentencePiece that always adds its mark": (text) => split(`▁${text.replaceAll(" ", "▁")}`, marked("▁")),
};

function aligned(tokenise, text, spans) {
  const names = ["?"];
  const pieces = (some) =>
    tokenise(some).map((name) => (names.includes(name) ? names.indexOf(name) : names.push(name) - 1));
  const { ids, owners } = align({ pieces, unknown: 0 }, { text, spans });
  const all = ids.map((id) => names[id]);
  return { all, bySpan: spans.map((_, span) => all.filter((_, i) => owners[i].includes(span))) };
}

const spansOf = (text, pattern) =>
  [...text.matchAll(pattern)].map(({ index, 0: word }) => ({ start: index, end: index + word.length }));

test.each(Object.keys(FAMILIES))("%s gives the whole text's pieces, and each span those that it overlaps", (family) => {
  const parts = fc.array(fc.tuple(fc.constantFrom(...STEMS), fc.constantFrom("", "", " ", "\r\n", "_"), fc.boolean()), {
    minLength: 1,
    maxLength: 20,
  });
  const property = fc.property(parts, (words) => {
    let [text, letters] = ["", 0];
    const [spans, places] = [[], []];
    for (const [word, gap, wanted] of words) {
      if (wanted) spans.push({ start: text.length, end: text.length + word.length });
      if (wanted) places.push([letters, letters + word.length]);
      text += word + gap;
      letters += word.length;
    }
    const all = FAMILIES[family](text.replace(/[\s_]+/g, " ").trim());
    // A mark that stands alone goes with the letter after it.
    const lengths = all.map((piece) => piece.replace(/##|Ġ|▁/, "").length);
    const starts = lengths.map((_, i) => lengths.slice(0, i).reduce((sum, length) => sum + length, 0));
    const bySpan = places.map(([from, to]) =>
      all.filter((_, i) => starts[i] < to && starts[i] + (lengths[i] || 1) > from),
    );
    expect(aligned(FAMILIES[family], text, spans)).toEqual({ all, bySpan });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("punctuation after a word does not begin another", () => {
  const text = "a bank's (loan), ok.";
  expect(aligned(FAMILIES.SentencePiece, text, spansOf(text, /bank|loan/g))).toEqual({
    all: ["▁a", "▁bank", "'s", "▁(", "loan", "),", "▁", "o", "k", "."],
    bySpan: [["▁bank"], ["loan"]],
  });
});

test("a long text without spaces gets no mark in its middle, and work in proportion to its length", () => {
  const work = [100, 200].map((count) => {
    const text = "銀行で。".repeat(count);
    let characters = 0;
    const tokenise = (some) => {
      characters += some.length;
      return FAMILIES.SentencePiece(some);
    };
    const { all, bySpan } = aligned(tokenise, text, spansOf(text, /銀行/g));
    expect(all).toEqual(FAMILIES.SentencePiece(text));
    expect(bySpan.slice(1)).toEqual(Array(count - 1).fill(["銀行"]));
    return characters;
  });
  expect(work[1]).toBeLessThan(2.2 * work[0]);
});

test("an unknown character does not hide the word that it touches", () => {
  const text = "a bank😀 loan";
  expect(aligned(FAMILIES.WordPiece, text, spansOf(text, /bank|loan/g))).toEqual({
    all: ["a", "bank", "?", "loan"],
    bySpan: [["bank"], ["loan"]],
  });
});
