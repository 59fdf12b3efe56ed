import type { Evidence } from "../evidence/evidence.js";
import { forEachPlace, type Place } from "../evidence/surroundings.js";
import type { WordType, WordTypes } from "../evidence/word-types.js";
import type { Analyser, Sentence, Word } from "../text/analysis.js";
import { type Document, PARTS_OF_SPEECH } from "../text/document.js";
import { applyLabels } from "./labels.js";
import type { Settings } from "./settings.js";

/** A reading of a word: a token of the sampler. A word's readings follow each other, the likeliest first. */
export interface Token {
  /** The document's index in the shard. */
  document: number;
  word: Word;
  type: WordType;
  /** The probability of this reading. */
  share: number;
  /** The known candidate, or -1. */
  fixed: number;
  evidence?: number[];
  documentEvidence?: number[];
}

/** What turns documents into tokens. */
export interface Reader {
  types: WordTypes;
  analyser: Analyser;
}

/** A document's sentences, and the senses that its labels give. */
export interface Analysis {
  sentences: Sentence[];
  known: Map<Word, number>;
}

export function analyse({ types, analyser }: Reader, document: Document, { pos }: Pick<Settings, "pos">): Analysis {
  const sentences = analyser.analyse(
    document,
    pos?.map((name) => PARTS_OF_SPEECH.indexOf(name)),
  );
  return { sentences, known: applyLabels(types.inventory, analyser, document, sentences) };
}

/** The tokens of a shard with their evidence. `onToken` sees each in its place. */
export function tokensOf(
  types: WordTypes,
  evidence: Evidence,
  analyses: Analysis[],
  settings: Settings,
  onToken?: (token: Token, place: Place) => void,
): Token[] {
  const isWanted = (entry: number): boolean =>
    settings.pos?.includes(PARTS_OF_SPEECH[types.inventory.entryParts[entry]]) ?? true;
  const tokens: Token[] = [];
  analyses.forEach(({ sentences, known }, document) => {
    forEachPlace(
      types,
      sentences,
      (word) => isWanted(word.readings[0].entry),
      (place) => {
        const { word } = place;
        const readings = settings.pos ? word.readings.filter(({ entry }) => isWanted(entry)) : word.readings;
        const total = readings.reduce((sum, { probability }) => sum + probability, 0);
        const sense = known.get(word);
        for (const { entry, probability } of readings) {
          const type = types.of(entry);
          const fixed = sense === undefined ? -1 : sense - type.firstSense;
          const weighed = settings.evidence && type.synsets.length > 1 ? evidence.weigh(type, place) : undefined;
          const token = {
            document,
            word,
            type,
            share: probability / total,
            fixed,
            evidence: weighed?.evidence,
            documentEvidence: weighed?.documentEvidence,
          };
          tokens.push(token);
          onToken?.(token, place);
        }
      },
    );
  });
  return tokens;
}
