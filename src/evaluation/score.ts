import { PARTS_OF_SPEECH, type PartOfSpeech } from "../core/document.js";
import { InputError } from "../core/errors.js";
import { quote } from "../core/source.js";
import { type Key, type KeyLine, plainSense } from "../formats/read/key.js";

/** How one gold instance was answered. */
export interface Mark {
  pos?: PartOfSpeech;
  /** The weight on right senses. */
  correct: number;
  /** The weight on all senses: 1, or less where the answer's weights fall short. */
  attempted: number;
}

export interface Marking {
  /** In the gold key's order. */
  marks: Mark[];
  /** Answers for instances that the gold key lacks. */
  unknown: KeyLine[];
  /** Answers after an instance's first. */
  repeated: KeyLine[];
}

export interface Figures {
  precision: number;
  recall: number;
  f1: number;
  instances: number;
  attempted: number;
  correct: number;
}

const SENSE_KEY = /%([1-5]):/;
const SYNSET_ID = /\d{8}-([nvars])$/;

export function posOf(sense: string): PartOfSpeech | undefined {
  const code = (SENSE_KEY.exec(sense) ?? SYNSET_ID.exec(sense))?.[1];
  if (code === undefined) return undefined;
  return PARTS_OF_SPEECH[["1n", "2v", "35as", "4r"].findIndex((codes) => codes.includes(code))];
}

/** Whether sense keys will have to be compared with synset ids, which takes the inventory. */
export function mixesKinds(gold: Key, answers: Key): boolean {
  const has = ({ lines }: Key, kind: RegExp): boolean => lines.some(({ senses }) => senses.some((id) => kind.test(id)));
  return (has(gold, SENSE_KEY) && has(answers, SYNSET_ID)) || (has(gold, SYNSET_ID) && has(answers, SENSE_KEY));
}

/** Marks answers by the fine-grained rules of Senseval's scorer2. */
export function markAnswers(gold: Key, answers: Key, synsetIdOf?: (sense: string) => string | undefined): Marking {
  if (gold.lines.length === 0) throw new InputError(`${gold.name}: the key is empty`);
  const byDocument = gold.lines[0].document !== undefined && answers.lines[0]?.document !== undefined;
  const nameOf = ({ document, id }: KeyLine): string => (byDocument ? `${document} ${id}` : id);
  const matches = (a: string, b: string): boolean => a === b || synsetIdOf?.(a) === b || synsetIdOf?.(b) === a;

  const instances = new Map<string, { line: KeyLine; senses: string[]; mark: Mark; answered?: boolean }>();
  for (const line of gold.lines) {
    const senses = line.senses.map(plainSense);
    const earlier = instances.get(nameOf(line));
    if (!earlier) {
      instances.set(nameOf(line), {
        line,
        senses,
        mark: { pos: senses.map(posOf).find(Boolean), correct: 0, attempted: 0 },
      });
    } else if (earlier.line.document === line.document) {
      earlier.senses.push(...senses);
    } else {
      throw new InputError(`${answers.name}: needs a document on each line, as ${quote(line.id)} is in several`);
    }
  }

  const marking: Marking = { marks: [...instances.values()].map(({ mark }) => mark), unknown: [], repeated: [] };
  for (const line of answers.lines) {
    const instance = instances.get(nameOf(line));
    if (!instance || instance.answered) {
      marking[instance ? "repeated" : "unknown"].push(line);
      continue;
    }
    const weights = line.weights ?? line.senses.map(() => 1);
    const sum = weights.reduce((a, b) => a + b);
    const right = weights.filter((_, i) => instance.senses.some((sense) => matches(sense, plainSense(line.senses[i]))));
    instance.mark.correct = right.reduce((a, b) => a + b, 0) / Math.max(1, sum);
    instance.mark.attempted = Math.min(1, sum);
    instance.answered = true;
  }
  if (marking.unknown.length === answers.lines.length) {
    const [first] = answers.lines;
    const detail = first ? `it has ${quote(nameOf(first))}, the key ${quote(nameOf(gold.lines[0]))}` : "it is empty";
    throw new InputError(`${answers.name}: no id matches the gold key ${gold.name}: ${detail}`);
  }
  return marking;
}

export function figuresOf(marks: Mark[]): Figures {
  const correct = marks.reduce((sum, mark) => sum + mark.correct, 0);
  const attempted = marks.reduce((sum, mark) => sum + mark.attempted, 0);
  const instances = marks.length;
  const precision = attempted > 0 ? correct / attempted : 0;
  // The harmonic mean of correct / attempted and correct / instances.
  const f1 = (2 * correct) / (attempted + instances);
  return { precision, recall: correct / instances, f1, instances, attempted, correct };
}

const RESAMPLES = 1000;

/** The 95% percentile bootstrap interval of F1 over instances. The same marks always give the same interval. */
export function bootstrapInterval(marks: Mark[]): [number, number] {
  const correct = Float64Array.from(marks, (mark) => mark.correct);
  const attempted = Float64Array.from(marks, (mark) => mark.attempted);
  let state = 1;
  const scores = new Float64Array(RESAMPLES).map(() => {
    let right = 0;
    let tried = 0;
    for (let i = 0; i < marks.length; i++) {
      // The high bits of a linear congruential generator are ample for drawing indices.
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      const drawn = Math.floor((state / 2 ** 32) * marks.length);
      right += correct[drawn];
      tried += attempted[drawn];
    }
    return (2 * right) / (tried + marks.length);
  });
  scores.sort();
  return [scores[RESAMPLES * 0.025], scores[RESAMPLES * 0.975 - 1]];
}

export interface Score extends Figures {
  /** Of F1, at 95%. */
  interval: [number, number];
  /** By the gold sense's part of speech, where its id shows one. */
  byPos: Partial<Record<PartOfSpeech, Figures>>;
}

export function scoreOf(marks: Mark[]): Score {
  const groups = PARTS_OF_SPEECH.map((pos) => [pos, marks.filter((mark) => mark.pos === pos)] as const);
  const byPos = groups.filter(([, group]) => group.length > 0).map(([pos, group]) => [pos, figuresOf(group)]);
  return { ...figuresOf(marks), interval: bootstrapInterval(marks), byPos: Object.fromEntries(byPos) };
}
