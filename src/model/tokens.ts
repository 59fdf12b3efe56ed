import type { Analyser, Extent, Reading, Sentence, Word } from "../analysis/analysis.js";
import { type Document, PARTS_OF_SPEECH } from "../core/document.js";
import { append } from "../core/lists.js";
import type { Predictor } from "./evidence/evidence.js";
import { splitEvidence, type TokenEvidence } from "./evidence/split.js";
import { type Surroundings, visitSurroundings } from "./evidence/surroundings.js";
import type { ContextReader } from "./evidence/word-contexts.js";
import type { WordType, WordTypes } from "./evidence/word-types.js";
import { applyLabels } from "./labels.js";
import type { Settings } from "./settings.js";

/** A reading of a word: a token of the sampler. A word's readings follow each other, the likeliest first. */
export interface Token extends TokenEvidence {
  /** The document's index in the shard. */
  document: number;
  word: Word;
  type: WordType;
  /** Where the reading stands, if not where the word does. */
  extent?: Extent;
  /** The probability of this reading. */
  share: number;
  /** The known candidate, or -1. */
  fixed: number;
}

/** What turns documents into tokens. */
export interface Preprocessor {
  types: WordTypes;
  analyser: Analyser;
  /** Where the pack has a context model. */
  reader?: ContextReader;
}

/** A document's sentences, and the senses that its labels give. */
export interface Analysis {
  sentences: Sentence[];
  known: Map<Word, number>;
}

export function analyse(
  { types, analyser, reader }: Preprocessor,
  document: Document,
  { pos, learnt = true }: Partial<Pick<Settings, "pos" | "learnt">>,
): Analysis {
  const sentences = analyser.analyse(
    document,
    pos?.map((name) => PARTS_OF_SPEECH.indexOf(name)),
    learnt ? reader?.judge : undefined,
  );
  return { sentences, known: applyLabels(types.inventory, analyser, document, sentences) };
}

/** The tokens of a shard with their evidence. `onSurroundings` sees the surroundings of each. */
export function tokensOf(
  types: WordTypes,
  predictor: Predictor,
  analyses: Analysis[],
  settings: Settings,
  onSurroundings?: (type: WordType, surroundings: Surroundings) => void,
): Token[] {
  const parts = settings.pos?.map((name) => PARTS_OF_SPEECH.indexOf(name));
  const isWanted = ({ entry }: Reading): boolean => parts?.includes(types.inventory.entryParts[entry]) ?? true;
  const tokens: Token[] = [];
  analyses.forEach(({ sentences, known }, document) => {
    const groups = new Map<WordType, Token[]>();
    const addTokens = (surroundings: Surroundings): void => {
      const { word } = surroundings;
      const considered = settings.paperGraph ? word.readings.slice(0, 1) : word.readings;
      const readings = parts ? considered.filter(isWanted) : considered;
      const total = readings.reduce((sum, { probability }) => sum + probability, 0);
      const sense = known.get(word);
      for (const { entry, probability, extent } of readings) {
        const type = types.of(entry);
        const fixed = sense === undefined ? -1 : sense - type.firstSense;
        const predicted =
          settings.evidence && type.synsets.length > 1 ? predictor.predict(type, surroundings) : undefined;
        const share = probability / total;
        const token = {
          document,
          word,
          type,
          extent,
          share,
          fixed,
          predicted,
          evidence: undefined,
          documentEvidence: undefined,
        };
        tokens.push(token);
        if (predicted) append(groups, type, token);
        onSurroundings?.(type, surroundings);
      }
    };
    visitSurroundings(types, sentences, (word) => isWanted(word.readings[0]), addTokens);
    for (const [type, group] of groups) splitEvidence(predictor.base(type), group);
  });
  return tokens;
}
