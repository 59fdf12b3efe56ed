import { Role } from "../../src/analysis/analysis.js";
import { ArcMaker, LENGTHS, lengthOf } from "../../src/analysis/english/arcs.js";
import { English } from "../../src/analysis/english/english.js";
import { countFeature } from "../../src/analysis/english/hypotheses.js";
import { type Arc, Lattice } from "../../src/analysis/english/lattice.js";
import {
  columnOf,
  type LexicalWeights,
  lexicalWeights,
  ROLE_COLUMNS,
} from "../../src/analysis/english/lexical-weights.js";
import { FEATURES_WITHOUT_VERDICT, SecondOpinion } from "../../src/analysis/english/second-opinion.js";
import { ContextModel } from "../../src/context/learnt/context-model.js";
import { LearntJudge } from "../../src/context/learnt/judge.js";
import { WordCoder } from "../../src/context/learnt/token-text.js";
import type { Document } from "../../src/core/document.js";
import { type Features, type StoredTables, Weights, WeightTable } from "../../src/core/weights.js";
import type { Inventory } from "../../src/inventory/inventory.js";
import { readGlosses } from "../english/lessons.js";
import { type Example, ExampleMaker } from "./english-examples.js";
import { Optimiser } from "./optimiser.js";
import { genreOf, genresOf, heldOut, isHeldOut } from "./semcor.js";

const EPOCHS = 3;
const RATE = 0.3;
const DECAY = 0.0003;
/** The weights of particular words are many and each is seldom seen, so they are held back more. */
const WORD_DECAY = 0.02;
/** A word whose weights are all smaller than this is left out, unless its table has only a few. */
const LEAST_WORD_WEIGHT = 0.3;
const FEW_WORDS = 100;
/** A smaller part of a gradient is not worth its time. */
const NEGLIGIBLE = 1e-3;

/**
 * What is added to some fitted weights, as `[table, rows, columns, amount]`, where SemCor's habits or its prose of 1961
 * are not what users expect. docs/english.md says how these were chosen.
 */
const ADJUSTMENTS: [string, string, string, number][] = [
  // SemCor often labels a phrasal verb's head alone, above all when it is split.
  ["after a phrasal verb", "split", "verb|preposition|end|other", 1.5],
  ["joined", "up|out|off|down|back|away", "bias", 0.7],
  // An idiom in place of literal words misleads more than the reverse does.
  ["joined", "to|into|at|with|about|on|for|in|from|upon", "noun phrase", -0.8],
  ["phrase", "verb", "long", -1],
  ["phrase", "noun", "firstInflected", -1],
  // So does a common word's sense in place of a name.
  ["word shape", "capital|echoed", "name", 0.5],
  ["lone capital", "all", "noun|plural", -1],
  // "A can" and "his will" are too rare there to teach that no modal stands so.
  ["after", "article|possessive", "modal", -4],
  // Many verbs that it never has are common today: "to impact", "to sort".
  ["word", "verb", "uncounted", 0.7],
  // SemCor has few imperatives.
  ["verbless", "imperative", "verb", 3],
];

export type Models = Record<"lattice" | "words" | "verdicts", Weights>;

function addFeatures(optimiser: Optimiser, features: Features, amount: number): void {
  for (let i = 0; i < features.length; i += 2) optimiser.add(features[i], amount * features[i + 1]);
}

/** Adds `sign` times the expected pairs of roles to the gradient. */
function expectTransitions(lattice: Lattice, starting: Arc[][], sign: number, optimiser: Optimiser): void {
  const ending = lattice.weighPaths(starting);
  const { transitions } = lattice;
  for (const arcs of starting) {
    for (const arc of arcs) {
      const { role } = arc.hypothesis;
      for (const { forward, hypothesis } of ending[arc.from]) {
        const expected = forward * lattice.factor(hypothesis.role, role) * arc.factor * arc.backward;
        if (expected > NEGLIGIBLE) optimiser.add(transitions.at(hypothesis.role, role), sign * expected);
      }
      if (arc.to === starting.length) optimiser.add(transitions.at(role, Role.stop), sign * arc.probability);
    }
  }
}

/** Visits the arcs whose probability, as `weigh` sets it, differs once the labels are known. */
function forEachError(
  { starting, right }: Example,
  weigh: (starting: Arc[][], sign: number) => void,
  visit: (arc: Arc, error: number) => void,
): void {
  const arcs = starting.flat();
  for (const arc of arcs) arc.probability = 0;
  weigh(right, 1);
  const wanted = arcs.map(({ probability }) => probability);
  weigh(starting, -1);
  arcs.forEach((arc, at) => {
    if (Math.abs(wanted[at] - arc.probability) > NEGLIGIBLE) visit(arc, wanted[at] - arc.probability);
  });
}

function adjust(tables: StoredTables): void {
  for (const [name, rows, columns, amount] of ADJUSTMENTS) {
    for (const row of name in tables ? rows.split("|") : []) {
      const weights = tables[name].rows[row] as number[];
      for (const column of columns.split("|")) weights[tables[name].columns.indexOf(column)] += amount;
    }
  }
}

function adjusted(tables: StoredTables): Weights {
  adjust(tables);
  const weights = new Weights(tables);
  for (const [name, { rows, columns }] of Object.entries(tables)) weights.table(name, Object.keys(rows), columns);
  return weights;
}

/** The words whose weights matter. */
function wordTables({ values }: Weights, lexical: LexicalWeights): StoredTables {
  const tables = Object.entries(lexical).map(([name, { rows, columns }]) => {
    const all = [...rows.keys()]
      .sort()
      .map((word) => [word, values.slice(rows.get(word), (rows.get(word) as number) + columns.length)] as const);
    return [
      name,
      {
        columns,
        rows: Object.fromEntries(
          all.filter(
            ([, row]) => all.length <= FEW_WORDS || row.some((weight) => Math.abs(weight) >= LEAST_WORD_WEIGHT),
          ),
        ),
      },
    ];
  });
  return Object.fromEntries(tables);
}

/** Fits the lattice without a context model: on SemCor, and on the gloss corpus if `data` says where that is. */
export async function fitLattice(
  whole: Inventory,
  semcor: Document[],
  data?: string,
): Promise<Omit<Models, "verdicts">> {
  const weights = new Weights();
  const lexical = lexicalWeights(weights);
  const lattice = new Lattice(weights);
  const makerFor = (inventory: Inventory): ExampleMaker =>
    new ExampleMaker(inventory, new ArcMaker(inventory, weights, lexical));
  const ofGlosses = makerFor(whole);
  const shared = Object.keys(weights.toTables());
  // A gloss's example is there to show its word, however rare, so the glosses get weights of their own for rarity.
  const glossOnly = ["example", "definition"].map((kind) =>
    ["bias", "count", "own"].map((name) => new WeightTable(weights, `${kind} ${name}`, LENGTHS, ROLE_COLUMNS)),
  );
  const firstOfWords = weights.values.length;

  const examples: Example[] = [];
  for await (const { documents, inventory } of genresOf(whole, semcor)) {
    const maker = makerFor(inventory);
    const genre = documents.length > 0 ? genreOf(documents[0]) : "";
    for (const document of semcor) if (genreOf(document) === genre) examples.push(...maker.ofSemCor(document));
  }
  for await (const gloss of data === undefined ? [] : readGlosses(data)) {
    // Verbs' examples are short sentences, and their definitions read as imperatives. The rest are mostly phrases.
    if (gloss.id[0] !== "v") continue;
    const [biases, counts, own] = glossOnly[Number(gloss.id.endsWith("_d"))];
    for (const example of ofGlosses.ofGloss(gloss)) {
      for (const arc of example.starting.flat()) {
        const cell = [lengthOf(arc), columnOf(arc.hypothesis.role)] as const;
        if (arc.features.length > 0)
          arc.features.push(
            biases.at(...cell),
            1,
            counts.at(...cell),
            countFeature(arc.hypothesis.count),
            own.at(...cell),
            Math.log(
              (arc.hypothesis.count + 1) /
                example.starting[arc.from].reduce((sum, other) => sum + other.hypothesis.count + 1, 0),
            ) / 2,
          );
      }
      examples.push(example);
    }
  }

  const optimiser = new Optimiser(weights.values, RATE, DECAY);
  let seen = 0;
  optimiser.run(examples, EPOCHS, (example) => {
    if (seen++ % 16 === 0) lattice.refresh();
    lattice.score(example.starting);
    forEachError(
      example,
      (starting, sign) => expectTransitions(lattice, starting, sign, optimiser),
      ({ features, hypothesis }, error) => {
        for (const list of example.biased ? [features] : [features, hypothesis.features]) {
          addFeatures(optimiser, list, error);
          for (let i = 0; i < list.length; i += 2)
            if (list[i] >= firstOfWords)
              optimiser.add(list[i], -WORD_DECAY * Math.abs(error) * weights.values[list[i]]);
        }
      },
    );
  });
  const tables = weights.toTables();
  return {
    lattice: adjusted(Object.fromEntries(shared.map((name) => [name, tables[name]]))),
    words: adjusted(wordTables(weights, lexical)),
  };
}

/** Fits the weights of the context model's verdicts, on genres that neither it nor the given lattice has seen. */
export async function fitVerdicts(semcor: Document[], unseen: Omit<Models, "verdicts">): Promise<Weights> {
  const { inventory } = await heldOut(semcor);
  const [fixed, weights] = [new Weights(unseen.lattice.toTables()), new Weights()];
  const maker = new ExampleMaker(
    inventory,
    new ArcMaker(inventory, fixed, lexicalWeights(fixed, unseen.words.toTables())),
  );
  const lattice = new Lattice(fixed);
  const opinion = new SecondOpinion(inventory, weights);
  const english = new English(inventory, tablesOf({ ...unseen, verdicts: weights }));
  const judge = new LearntJudge(
    inventory,
    ContextModel.of(inventory) as ContextModel,
    new WordCoder(inventory, english),
  );
  const cases = semcor.filter(isHeldOut).flatMap((document) => {
    const examples = [...maker.ofSemCor(document)];
    for (const { starting } of examples) lattice.weigh(starting);
    const questions = opinion.questionsOf(examples);
    return judge.judge(questions, (verdicts) =>
      examples.map((example, at) => {
        const open = new Map<Arc, { score: number; features: Features }>();
        opinion.describe(example, questions[at], verdicts, (arc, features) =>
          open.set(arc, { score: arc.score, features }),
        );
        return { example, open };
      }),
    );
  });
  const fitFirst = (count: number): number[] => {
    weights.values.fill(0);
    const optimiser = new Optimiser(weights.values, RATE, DECAY);
    optimiser.run(cases, EPOCHS, ({ example, open }) => {
      for (const [arc, { score, features }] of open) arc.score = score + weights.score(features);
      forEachError(
        example,
        (starting) => lattice.weighPaths(starting),
        (arc, error) => addFeatures(optimiser, open.get(arc)?.features.slice(0, 2 * count) ?? [], error),
      );
    });
    return [...weights.values];
  };
  // These genres have more names than others, for one thing. What is learnt without any verdict is about them alone.
  const ofGenres = fitFirst(FEATURES_WITHOUT_VERDICT);
  for (const [at, weight] of fitFirst(Infinity).entries()) weights.values[at] = weight - ofGenres[at];
  return weights;
}

export function tablesOf({ lattice, words, verdicts }: Models): Record<keyof Models, StoredTables> {
  return { lattice: lattice.toTables(), words: words.toTables(), verdicts: verdicts.toTables() };
}

/** The analyser as it is without SemCor's held-out genres, but for the few weights of the verdicts. */
export async function fitHeldOut(whole: Inventory, semcor: Document[], data?: string): Promise<Models> {
  const unseen = await fitLattice(
    whole,
    semcor.filter((document) => !isHeldOut(document)),
    data,
  );
  return { ...unseen, verdicts: await fitVerdicts(semcor, unseen) };
}

/** Fits the analyser on the parts of speech, lemmas and expressions of SemCor and the gloss corpus. */
export async function fitEnglish(whole: Inventory, semcor: Document[], data?: string): Promise<Models> {
  const { verdicts } = await fitHeldOut(whole, semcor, data);
  return { ...(await fitLattice(whole, semcor, data)), verdicts };
}
