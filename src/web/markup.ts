/** Tagged text as HTML, for the demo and for `--to html`. It reads without scripts; view.ts brings it to life. */

import { html, raw } from "hono/html";
import type { TaggedPiece } from "../formats/writer.js";
import type { Engine } from "../model/engine.js";
import type { SenseInfo } from "../model/lookup.js";
import type { Explanation, TaggedWord } from "../model/word.js";
import type { Document, Span } from "../text/document.js";

/** What hono's `html` makes. Whatever else is put into such a template is escaped. */
export type Markup = ReturnType<typeof html>;

export interface ShownSense extends Pick<SenseInfo, "sense" | "lemma" | "pos" | "gloss" | "synonyms"> {
  example?: string;
}

export interface ShownWord extends Span {
  /** The likeliest first. */
  candidates: [sense: number, probability: number][];
  why?: Omit<Explanation, "against" | "influences"> & { against: number; influences: [word: number, weight: number][] };
}

/** The data that goes with a shard's text. Word n is the shard's nth `<mark>`, and senses are indices too. */
export interface ShownShard {
  senses: ShownSense[];
  words: ShownWord[];
}

const LISTED_SYNONYMS = 3;

/** The classes of marks, and what the legend calls them. */
export const LEVELS = {
  sure: "80% or more",
  likely: "50 to 80%",
  unsure: "under 50%",
  only: "one sense",
  fixed: "given",
} as const;

/** The page around the shards: `OPENING`, their markup, `CLOSING`. */
export const OPENING = `<div class="view"><div class="reader"><p class="legend">${Object.entries(LEVELS)
  .map(([level, meaning]) => `<span class="${level}">${meaning}</span>`)
  .join(" ")}</p><div class="text" role="group" aria-label="Tagged text. The arrow keys move between words.">`;
export const CLOSING = `</div><svg class="arcs" aria-hidden="true"></svg></div><aside class="panel" aria-label="Senses" hidden></aside></div>`;

function levelOf({ candidates, probability }: TaggedWord, isGiven: boolean): keyof typeof LEVELS {
  if (isGiven) return "fixed";
  if (candidates.length === 1) return "only";
  return probability >= 0.8 ? "sure" : probability >= 0.5 ? "likely" : "unsure";
}

function markText({ text, offset = 0, labels = [] }: Document, words: TaggedWord[]): Markup {
  const given = new Set(labels.map(({ start }) => start));
  let end = 0;
  const marked = words.map((word, at) => {
    const start = word.start - offset;
    const gap = text.slice(end, start);
    // A word that surrounds another, as in "give it up", is marked as far as that one.
    end = Math.min(word.end, words[at + 1]?.start ?? Infinity) - offset;
    const level = levelOf(word, given.has(start));
    return html`${gap}<mark class="${level}" role="button">${text.slice(start, end)}</mark>`;
  });
  return html`${marked}${text.slice(end)}`;
}

function dataOf(words: TaggedWord[], dictionary: Pick<Engine, "lookup">): ShownShard {
  const senses: ShownSense[] = [];
  const indices = new Map<string, number>();
  const found = new Map<string, SenseInfo[]>();
  function find(query: string, sense: string): SenseInfo | undefined {
    if (!found.has(query)) found.set(query, dictionary.lookup(query));
    return found.get(query)?.find((info) => info.sense === sense);
  }
  // Some inventories give all the words of a class one sense id, so a sense is sought among the word's own first.
  function indexOf(sense: string, word: TaggedWord): number {
    const name = `${word.lemma} ${sense}`;
    if (!indices.has(name)) {
      const info = find(word.lemma, sense) ?? find(word.text, sense) ?? find(sense, sense);
      const { lemma, pos } = info ?? word;
      const synonyms = info?.synonyms.slice(0, LISTED_SYNONYMS) ?? [];
      indices.set(name, senses.length);
      senses.push({ sense, lemma, pos, gloss: info?.gloss ?? "", synonyms, example: info?.examples[0] });
    }
    return indices.get(name) as number;
  }
  const places = new Map(words.map(({ document, start }, at) => [`${start} ${document}`, at]));

  function show(word: TaggedWord): ShownWord {
    const { start, end, explanation } = word;
    const candidates = word.candidates.map(({ sense, probability }): [number, number] => [
      indexOf(sense, word),
      probability,
    ]);
    if (!explanation) return { start, end, candidates };
    const influences = explanation.influences.flatMap(({ document, start, weight }): [number, number][] => {
      const place = places.get(`${start} ${document}`);
      return place === undefined ? [] : [[place, weight]];
    });
    return { start, end, candidates, why: { ...explanation, against: indexOf(explanation.against, word), influences } };
  }
  return { senses, words: words.map(show) };
}

/** A shard's text and its data. With `titled`, each document's id stands above it. */
export function markShard(pieces: TaggedPiece[], dictionary: Pick<Engine, "lookup">, titled: boolean): string {
  const sorted = pieces.map(({ words }) => words.toSorted((a, b) => a.start - b.start));
  const texts = pieces.map(({ document }, at) => {
    const title = titled && !document.offset && html`<h2>${document.id}</h2>`;
    return html`${title}<p dir="auto">${markText(document, sorted[at])}</p>\n`;
  });
  // Entities are not read inside a script, and only "<" could end one.
  const data = raw(JSON.stringify(dataOf(sorted.flat(), dictionary)).replaceAll("<", "\\u003c"));
  return String(html`<section class="shard">${texts}<script type="application/json">${data}</script></section>\n`);
}
