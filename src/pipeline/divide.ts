import type { Document, Span } from "../core/document.js";
import type { Census } from "../model/census.js";
import type { ShardOptions } from "../model/engine.js";
import { halve, tooHeavy } from "./halves.js";
import { MOST_BYTES, PART_BYTES, sumWork, workOf } from "./work.js";

/** A tokenised piece's words are written together, however it is solved. */
const MOST_ANSWER_BYTES = 280e6;

/** A part of a shard: pieces by their place in it, or a stretch of one of raw text. */
export interface ShardPart {
  from: number;
  to: number;
  stretch?: Span;
}

/** The parts of a shard that each fit a thread's memory: one, if it does itself. */
export function divideShard(census: Census, pieces: Document[], options: ShardOptions): ShardPart[] {
  const works = pieces.map((piece) => workOf(census, piece, options));
  let { bytes } = sumWork(works);
  // Exact counts are slow, so only as many are made as show that the shard fits.
  for (let at = 0; at < pieces.length && bytes > MOST_BYTES; at++) {
    const exact = workOf(census, pieces[at], options, true);
    bytes += exact.bytes - works[at].bytes;
    works[at] = exact;
  }
  if (bytes <= MOST_BYTES) return [{ from: 0, to: pieces.length }];

  const parts: ShardPart[] = [];
  let open = Infinity;
  for (const [at, piece] of pieces.entries()) {
    const { bytes, answerBytes } = works[at];
    if (piece.sentences && answerBytes > MOST_ANSWER_BYTES) throw tooHeavy(piece);
    if (open + bytes <= PART_BYTES) {
      parts[parts.length - 1].to++;
      open += bytes;
      continue;
    }
    // Tokenised input is written back with its sentences whole, so it is left to `inWindows`.
    const stretches = bytes > PART_BYTES && !piece.sentences ? halve(census, piece, options) : [undefined];
    for (const stretch of stretches) parts.push({ from: at, to: at + 1, stretch });
    open = bytes;
  }
  return parts;
}
