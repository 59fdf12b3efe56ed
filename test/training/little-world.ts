// A made-up language of two topics. Each has words of one sense, and "crane" has a sense in both.

import { analyserFor } from "../../src/analysis/analysers.js";
import { compileInventory } from "../../src/import/compile/compile.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { Inventory } from "../../src/inventory/inventory.js";
import { UntaggedLessons } from "../../src/training/untagged.js";
import { generator } from "../sampler/exact.js";

const wordsOf = (stem) => [..."bcdfgklmnprt"].map((letter) => `${stem}${letter}o`);
export const TOPICS = { bird: wordsOf("avi"), machine: wordsOf("mecha") };
/** The only sign of a sentence's topic that the word vectors do not show. */
export const MARKERS = { bird: "ka", machine: "zu" };
const FILLERS = wordsOf("fil");
export const SHAPE = { learnt: 8, state: 16, hidden: 24, output: 16 };

export async function littleWorld(sentences) {
  const random = generator(3);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const rows = Object.entries(TOPICS).flatMap(([topic, words]) => [
    `${topic}\t\t\t`,
    ...[...words, "crane"].map((word) => `${word}-${topic}\t${word}\tn\t${topic}`),
  ]);
  const source = { name: "little.tsv", chunks: [["id\tword\tpos\tparent", ...rows].join("\n")] };
  const dictionary = await readGlossary(source, { language: "eo" });
  const words = [...Object.values(MARKERS), ...FILLERS, "crane", ...Object.values(TOPICS).flat()];
  const values = Float32Array.from({ length: 16 * words.length }, () => random() - 0.5);
  const inventory = await Inventory.open(await compileInventory(dictionary, { words, dimensions: 16, values }));

  const fillers = () => Array.from({ length: Math.floor(3 * random()) }, () => pick(FILLERS));
  const documents = Array.from({ length: sentences }, (_, at) => {
    const topic = pick(Object.keys(TOPICS));
    return { id: `${at}`, text: [...fillers(), MARKERS[topic], pick(TOPICS[topic]), ...fillers()].join(" ") };
  });
  const lessons = new UntaggedLessons(inventory, await analyserFor(inventory));
  for (const document of documents) lessons.addDocument(document);
  return { dictionary, inventory, documents, lessons: lessons.corpus };
}
