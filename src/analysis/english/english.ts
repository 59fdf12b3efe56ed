import type { Document } from "../../core/document.js";
import { type StoredTables, Weights } from "../../core/weights.js";
import { toLemma } from "../../inventory/dictionary.js";
import type { Inventory } from "../../inventory/inventory.js";
import type { Analyser, Sentence } from "../analysis.js";
import type { ContextJudge } from "../context-judge.js";
import { ArcMaker } from "./arcs.js";
import { compareCapitals, discountCapitals } from "./capitals.js";
import fitted from "./english.weights.json" with { type: "json" };
import { Lattice, type SentenceLattice } from "./lattice.js";
import { lexicalWeights } from "./lexical-weights.js";
import { inflectionsOfWord } from "./morphology.js";
import { SecondOpinion, spanOf } from "./second-opinion.js";
import { type TextToken, tokenise, toToken } from "./tokeniser.js";
import { wordsOf } from "./words.js";

/** The fitted weights: of the lattice, of particular words in it, and of a judge's verdicts. */
export type EnglishModels = Record<"lattice" | "words" | "verdicts", StoredTables>;

/** Sentences go to the judge together until they have this many tokens, and their arcs are then let go. */
const JUDGED_TOGETHER = 500;

export function tokensOf({ text, sentences }: Pick<Document, "text" | "sentences">): TextToken[][] {
  const tokens =
    sentences?.map((sentence) =>
      discountCapitals(sentence.map((inputToken) => toToken(text, inputToken.start, inputToken.end, inputToken))),
    ) ?? tokenise(text);
  compareCapitals(tokens);
  return tokens;
}

/** English: parts of speech, lemmas, expressions and names are decided together, on a lattice of dictionary entries. */
export class English implements Analyser {
  private readonly arcs: ArcMaker;
  private readonly lattice: Lattice;
  private readonly opinion: SecondOpinion;

  constructor(
    private readonly inventory: Inventory,
    models: EnglishModels = fitted.models,
  ) {
    const weights = new Weights(models.lattice, "english.weights.json, lattice");
    const verdicts = new Weights(models.verdicts, "english.weights.json, verdicts");
    this.arcs = new ArcMaker(inventory, weights, lexicalWeights(weights, models.words));
    this.lattice = new Lattice(weights);
    this.opinion = new SecondOpinion(inventory, verdicts);
    weights.rejectUnknownTables();
    verdicts.rejectUnknownTables();
  }

  analyse(document: Document, parts?: readonly number[], judge?: ContextJudge): Sentence[] {
    const sentences: Sentence[] = [];
    const all = tokensOf(document);
    for (let next = 0; next < all.length; ) {
      const lattices: SentenceLattice[] = [];
      for (let size = 0; next < all.length && size < JUDGED_TOGETHER; size += all[next++].length + 1) {
        const lattice = this.arcs.latticeOf(all[next], parts);
        this.lattice.weigh(lattice.starting);
        lattices.push(lattice);
      }
      sentences.push(...(judge ? this.judged(lattices, judge) : lattices.map((one) => wordsOf(this.inventory, one))));
    }
    return sentences;
  }

  entriesOf(written: string): number[] {
    return inflectionsOfWord(this.inventory, toLemma(written).replaceAll("’", "'")).map(({ entry }) => entry);
  }

  private judged(lattices: SentenceLattice[], judge: ContextJudge): Sentence[] {
    const questions = this.opinion.questionsOf(lattices);
    return judge.judge(questions, (verdicts) =>
      lattices.map((lattice, at) => {
        if (this.opinion.rescore(lattice, questions[at], verdicts)) this.lattice.weighPaths(lattice.starting);
        return wordsOf(this.inventory, lattice, (arc) => {
          const span = spanOf(questions[at], arc);
          return span < 0 ? undefined : verdicts.contextOf(span);
        });
      }),
    );
  }
}
