import { ROLES, type Sentence, type Word } from "../analysis/analysis.js";
import type { Span } from "../core/document.js";
import type { SurfaceToken, TaggedPiece } from "./word.js";

/** The roles that each tag of Universal Dependencies stands for. */
const ROLES_OF_TAG = {
  NOUN: ["noun", "plural"],
  PROPN: ["proper", "name"],
  VERB: ["verb", "verbS", "verbEd", "verbIng"],
  AUX: ["modal", "be", "have", "do"],
  ADJ: ["adjective"],
  ADV: ["adverb"],
  NUM: ["number"],
  DET: ["article", "determiner"],
  PRON: ["possessive", "subject", "subjectS", "object", "it", "pronoun", "wh", "there"],
  ADP: ["preposition", "of", "particle"],
  PART: ["to", "not", "genitive"],
  CCONJ: ["and"],
  SCONJ: ["if", "that"],
};

const TAG_OF_ROLE = ROLES.map((role) => Object.entries(ROLES_OF_TAG).find(([, roles]) => roles.includes(role))?.[0]);

/** Where the tokens of a multiword expression stand, between which there may be markup. */
function partsOf(written: string, { start, form }: Word): Span[] | undefined {
  const lower = written.toLowerCase();
  if (lower.length !== written.length) return undefined;
  const parts: Span[] = [];
  let end = 0;
  for (const part of form.split("_")) {
    const at = lower.indexOf(part, end);
    if (part === "" || at < 0) return undefined;
    end = at + part.length;
    parts.push({ start: start + at, end: start + end });
  }
  return parts[0].start === start && end === written.length ? parts : undefined;
}

/** What the analyser found in raw text, for output that shows every token. */
export function surfaceOf(
  { document: { text, offset = 0 }, words }: TaggedPiece,
  sentences: Sentence[],
): SurfaceToken[][] {
  const answers = new Map(words.map(({ start, end }) => [start - offset, end - offset]));
  return sentences.map((sentence) =>
    sentence.flatMap((word): SurfaceToken | SurfaceToken[] => {
      const { start, end } = word;
      const parts = word.form.includes("_") ? partsOf(text.slice(start, end), word) : undefined;
      // An expression that lost to its literal head comes apart again.
      if (parts?.some((part) => answers.get(part.start) === part.end)) return parts;
      return { start, end, tag: TAG_OF_ROLE[word.role], parts };
    }),
  );
}
