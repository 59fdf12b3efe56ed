/**
 * Finds a text's pieces, and those of each span in it. Tokenisers give no offsets, and the text cannot be cut at the
 * spans: a stretch that is tokenised alone begins a word, for which SentencePiece adds a piece, and WordPiece and
 * byte-pair encodings choose other pieces. So words are tokenised whole, and a place inside one is found by
 * tokenising what precedes it.
 */

import type { Span } from "../../core/document.js";

/** Cached vectors are filed under this. Raise it when a passage would get other pieces. */
export const ALIGNMENT_VERSION = 2;

export interface Tokeniser {
  /** The piece for what is not in the vocabulary, if there is one. */
  readonly unknown?: number;
  pieces(text: string): number[];
}

/** A text, and the words in it whose vectors are wanted, in order. */
export interface Passage {
  text: string;
  spans: Span[];
}

export interface Alignment {
  ids: number[];
  /** For each piece, the spans that it overlaps. Without spaces between words, that may be several. */
  owners: number[][];
}

/**
 * What stands between spaces or underscores. Finding places in a run costs the square of its length, so one of over
 * 128 characters is ended early, after punctuation if it has any.
 */
const RUN = /[^\s_]{1,128}(?![^\s_])|[^\s_]{0,127}(?!_)\p{P}|[^\s_]{1,128}/gu;

interface RunOfText extends Span {
  ids: number[];
  /** How many pieces precede it. */
  first: number;
  /** The pieces that it would have if it ended at this place in the text. */
  upTo(end: number): number[];
}

function sharedLength(some: number[], others: number[]): number {
  const differs = some.findIndex((id, i) => id !== others[i]);
  return differs < 0 ? some.length : differs;
}

/** Each run is tokenised after the character before it, so that only the first is taken for the start of a text. */
function runsOf(pieces: (text: string) => number[], text: string): RunOfText[] {
  const runs: RunOfText[] = [];
  for (const { index: start, 0: characters } of text.matchAll(RUN)) {
    const previous = runs.at(-1);
    const before = previous
      ? [...text.slice(Math.max(previous.start, previous.end - 2), previous.end)].slice(-1)[0]
      : "";
    const gap = previous && previous.end < start ? " " : "";
    const upTo = (end: number): number[] => {
      const ids = pieces(before + gap + text.slice(start, end));
      return before ? ids.slice(sharedLength(pieces(before), ids)) : ids;
    };
    const end = start + characters.length;
    runs.push({ start, end, ids: upTo(end), first: previous ? previous.first + previous.ids.length : 0, upTo });
  }
  return runs;
}

/** How many pieces precede the nearest bound between pieces, looking from `place` in the direction of `step`. */
function boundNear({ start, end, ids, first, upTo }: RunOfText, place: number, step: 1 | -1): number {
  let at = place;
  for (; start < at && at < end; at += step) {
    const head = upTo(at);
    if (sharedLength(head, ids) === head.length) return first + head.length;
  }
  return at <= start ? first : first + ids.length;
}

/** The passage's pieces, and the stretch of them that covers each span. */
function locate(pieces: (text: string) => number[], { text, spans }: Passage): { ids: number[]; ranges: Span[] } {
  const runs = runsOf(pieces, text);
  let next = 0;
  const ranges = spans.map(({ start, end }) => {
    while (next < runs.length && runs[next].end <= start) next++;
    if (next === runs.length || runs[next].start >= end) return { start: 0, end: 0 };
    let last = next;
    while (last + 1 < runs.length && runs[last + 1].start < end) last++;
    const [from, to] = [boundNear(runs[next], start, -1), boundNear(runs[last], end, 1)];
    // Unknown characters in a row are one piece, which seems to end after the first of them.
    const merged = from === to && from > runs[next].first && pieces(text.slice(start, end)).length > 0;
    return { start: merged ? from - 1 : from, end: to };
  });
  return { ids: runs.flatMap(({ ids }) => ids), ranges };
}

/** The passage with spaces around the chosen spans. */
function setApart({ text, spans }: Passage, chosen: boolean[]): Passage {
  let spaced = "";
  let at = 0;
  const moved = spans.map(({ start, end }, index) => {
    const space = chosen[index] ? " " : "";
    spaced += text.slice(at, start) + space;
    const span = { start: spaced.length, end: spaced.length + end - start };
    spaced += text.slice(start, end) + space;
    at = end;
    return span;
  });
  return { text: spaced + text.slice(at), spans: moved };
}

export function align(tokeniser: Tokeniser, passage: Passage): Alignment {
  const { unknown = -1 } = tokeniser;
  const seen = new Map<string, number[]>();
  function pieces(text: string): number[] {
    const ids = seen.get(text) ?? tokeniser.pieces(text);
    seen.set(text, ids);
    return ids;
  }

  const whole = locate(pieces, passage);
  // WordPiece gives up on a whole word for one unknown character, so an emoji would hide the word that it touches.
  const hidden = passage.spans.map(
    ({ start, end }, index) =>
      whole.ids.slice(whole.ranges[index].start, whole.ranges[index].end).includes(unknown) &&
      !pieces(passage.text.slice(start, end)).includes(unknown),
  );
  const { ids, ranges } = hidden.includes(true) ? locate(pieces, setApart(passage, hidden)) : whole;
  const owners = ids.map((): number[] => []);
  ranges.forEach(({ start, end }, span) => {
    for (let piece = start; piece < end; piece++) owners[piece].push(span);
  });
  return { ids, owners };
}
