// A wordnet small enough that every feature can be worked out on paper. Its vectors and links are set here, not learnt.

import { readContainer } from "../../../src/core/container.js";
import { compileInventory } from "../../../src/import/compile/compile.js";
import { Inventory, PACK } from "../../../src/inventory/inventory.js";
import { createTaggerHeap } from "../../../src/wasm/tagger.js";

/** With so many, a unit vector is 127 long, and rounding it to bytes moves a cosine by less than 0.01. */
const DIMENSIONS = 256;

export const unit = (vector) => vector.map((value) => value / Math.hypot(...vector));
export const cosine = (a, b) => unit(a).reduce((sum, value, i) => sum + value * unit(b)[i], 0);

/** The axes are land, water, money and anything else. */
export const SYNSETS = {
  shore: [4, 3, 0, 0],
  firm: [0, 0, 1, 0],
  surname: [0, 0, 0, 1],
  river: [3, 4, 0, 0],
  water: [0, 1, 0, 0],
  money: [0, 0, 1, 0],
  deluge: [0, 1, 0, 0],
  inundate: [1, 1, 0, 0],
};
export const WORDS = {
  the: [0, 0, 0, 1],
  of: [0, 0, 1, 3],
  bank: [2, 0, 3, 1],
  banks: [1, 0, 3, 0],
  money: [0, 0, 1, 0],
  water: [0, 1, 0, 0],
  river: [3, 4, 0, 0],
  flood: [0, 2, 0, 1],
  mud: [3, 1, 0, 0],
  storm: [0, 1, 0, 2],
  cash: [0, 0, 2, 1],
  // The analyser takes this and "river" for typical nouns.
  village: [1, 0, 0, 0],
};
/** Words without a direction come first, so that the others are rare enough to count as context. */
const FILLERS = Array.from({ length: 200 }, (_, i) => `filler${i}`);
const RANKED = [...FILLERS, ...Object.keys(WORDS)];
export const rankOf = (word) => RANKED.indexOf(word);
/** a / (a + p), where Zipf's law gives the word's probability p. */
export const weightOf = (word) => 3e-4 / (3e-4 + 0.075 / (rankOf(word) + 2.7));

const ids = Object.keys(SYNSETS);
const LINKS = { shore: ["firm", "river"], firm: ["money"], river: ["water"] };
const ENTRIES = [
  ["bank", "noun", { shore: 6, firm: 2, surname: 0 }],
  ["depository", "noun", { firm: 4 }],
  ["river", "noun", { river: 3 }],
  ["river_bank", "noun", { shore: 0 }],
  ["water", "noun", { water: 1 }],
  ["money", "noun", { money: 0 }],
  ["flood", "noun", { deluge: 5 }],
  ["flood", "verb", { inundate: 0 }],
];

/** `example` is the one that the dictionary has, of "shore", as the pack stores it. */
export async function littleWordNet(example = []) {
  const dictionary = {
    name: "little",
    language: "en",
    synsets: ids.map((id, category) => ({ id, category, definition: "", examples: [], parents: [], related: [] })),
    entries: ENTRIES.map(([lemma, pos, counts]) => ({
      lemma,
      pos,
      senses: Object.entries(counts).map(([id, count]) => ({
        key: `${lemma}%${id}`,
        synset: ids.indexOf(id),
        count,
        capitalised: id === "surname",
      })),
    })),
    forms: [],
  };
  const vectors = { words: RANKED, dimensions: 1, values: new Float32Array(RANKED.length) };
  const pack = await readContainer(PACK, await compileInventory(dictionary, vectors), "little");
  pack.meta.dimensions = DIMENSIONS;
  const rows = [...Object.values(SYNSETS).map(unit), ...FILLERS.map(() => []), ...Object.values(WORDS).map(unit)];
  const steps = ids.map((id) =>
    (LINKS[id] ?? []).map((other, at) => ids.indexOf(other) - ids.indexOf(LINKS[id][at - 1] ?? id)),
  );
  Object.assign(pack.arrays, {
    vectors: Int8Array.from(
      rows.flatMap((row) => Array.from({ length: DIMENSIONS }, (_, i) => Math.round(127 * (row[i] ?? 0)))),
    ),
    linkLengths: Int32Array.from(steps, ({ length }) => length),
    links: Int32Array.from(steps.flat()),
    exampleLengths: Int32Array.from(ids, (id) => Number(id === "shore" && example.length > 0)),
    examples: Uint16Array.from(example),
  });
  return new Inventory(pack, await createTaggerHeap());
}

/** The sum of some words' vectors, each times its weight as context and its own factor. */
export function sumOf(factors) {
  const terms = Object.entries(factors).map(([word, factor]) =>
    unit(WORDS[word]).map((x) => x * factor * weightOf(word)),
  );
  return terms.reduce((sum, term) => sum.map((value, i) => value + term[i]));
}
