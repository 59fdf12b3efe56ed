/* The fields at the head of a file, and the lines of subtitles that are not spoken. */

import type { Markup } from "../../../core/document.js";
import { READS_AS } from "../../../core/markup.js";

const raw = String.raw;
const END = raw`(?:\r\n|\n|\r(?!\n))`;
const LINE = raw`[^\r\n]*${END}`;

/** Headers are looked for in so many characters. */
const LONGEST_HEADER = 100_000;

/** YAML between dashes, or TOML between plus signs. A rule above prose has no key after it. */
const FRONT_MATTER = new RegExp(
  raw`^\ufeff?(---|\+\+\+)[ \t]*${END}(?=(?:#${LINE}|${END})*["']?[\w.-]+["']?[ \t]*[:=])` +
    raw`(?:${LINE})+?(?:\1|\.\.\.)[ \t]*(?=${END}|$)`,
);
const MAIL_FIELD = /^(?:From|To|Cc|Date|Sent|Subject|Received|Return-Path|Message-ID|MIME-Version|Content-Type):/gim;
/** Fields up to a blank line. They are a mail's if several have its names: a dialogue looks much the same. */
const FIELDS = new RegExp(raw`^\ufeff?(?:From \S+@${LINE})?(?:[\w-]+:${LINE}(?:[ \t]+\S${LINE})*)+(?=${END})`);
const WEBVTT = new RegExp(raw`^\ufeff?WEBVTT\b${LINE}(?:(?![^\r\n]*-->)[^\r\n]+${END})*`);
/** The key of a field that holds prose, and its value with any indented lines after it. */
const PROSE_FIELD = new RegExp(
  raw`^((?:title|subtitle|description|summary|excerpt|abstract|subject)[ \t]*[:=][ \t]*(?:[>|][+-]?(?=\s))?)` +
    raw`[^\r\n]*(?:${END}[ \t]+[^\r\n]*)*`,
  "gim",
);

const hidden = (start: number, end: number): Markup => ({ start, end, text: READS_AS.paragraphBreak });

function mailHeaderOf(head: string): string | undefined {
  const fields = FIELDS.exec(head)?.[0];
  return (fields?.match(MAIL_FIELD)?.length ?? 0) > 1 ? fields : undefined;
}

/** Front matter, or the header of a mail or of subtitles: all but the values that are prose, such as a title. */
export function headerOf(text: string): Markup[] {
  const head = text.slice(0, LONGEST_HEADER);
  const header = (FRONT_MATTER.exec(head) ?? WEBVTT.exec(head))?.[0] ?? mailHeaderOf(head);
  if (!header) return [];
  const markup: Markup[] = [];
  let start = 0;
  for (const { 0: field, 1: key, index } of header.matchAll(PROSE_FIELD)) {
    markup.push(hidden(start, index + key.length));
    start = index + field.length;
  }
  return start < header.length ? [...markup, hidden(start, header.length)] : markup;
}

const TIME = raw`(?:\d+:)?\d\d:\d\d[.,]\d{1,3}`;
const TIMING = raw`${TIME}[ \t]*-->[ \t]*${TIME}[^\r\n]*`;
const SUBTITLES = new RegExp(`^${TIMING}`, "m");
const CUE_MARKUP = new RegExp(
  [
    // A cue's name and timing, with the blank line before them: a sentence often goes on in the next cue.
    raw`(?<cue>(?:${END}{2}|^\ufeff?)(?:[^\r\n]+${END})?${TIMING}${END}?|(?<=[\r\n])${TIMING}${END}?)`,
    raw`(?<=\n\r?\n)(?:NOTE|STYLE|REGION)\b[^\r\n]*(?:${END}[^\r\n]+)*`,
    // WebVTT's voices, classes and times within a cue, and the overrides that SubRip files borrow.
    raw`</?(?:v|c|lang)(?:[. ][^<>\r\n]*)?>|<${TIME}>|\{\\[^{}\r\n]*\}`,
  ].join("|"),
  "g",
);

/** What is not spoken in WebVTT and SubRip. */
export function cuesIn(text: string): Markup[] {
  if (!text.includes("-->") || !SUBTITLES.test(text)) return [];
  return Array.from(text.matchAll(CUE_MARKUP), ({ 0: written, index, groups }) => ({
    start: index,
    end: index + written.length,
    text: groups?.cue ? READS_AS.lineBreak : READS_AS.nothing,
  }));
}
