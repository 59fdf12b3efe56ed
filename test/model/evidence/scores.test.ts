import { expect, test } from "vitest";
import { Part } from "../../../src/analysis/analysis.js";
import { PATTERNS } from "../../../src/analysis/collocations.js";
import { Weights } from "../../../src/core/weights.js";
import { frameBits } from "../../../src/inventory/frames.js";
import { Evidence } from "../../../src/model/evidence/evidence.js";
import fitted from "../../../src/model/evidence/evidence.weights.json" with { type: "json" };
import { FEATURES, Feature, LEVELS, LevelModel } from "../../../src/model/evidence/features.js";
import { WordTypes } from "../../../src/model/evidence/word-types.js";
import { littleWordNet } from "./little-wordnet.js";

const softmax = (scores) =>
  scores.map((score) => Math.exp(score) / scores.reduce((sum, other) => sum + Math.exp(other), 0));
const about = (values) => values.map((value) => expect.closeTo(value, 6));
const weightIn = (model) => (table, row, column) => model[table].rows[row][model[table].columns.indexOf(column)];

test("a sense's score adds up its features' variants, its category and its verb frames", () => {
  const weight = weightIn(fitted.models.token);
  const features = new Float32Array(2 * FEATURES.length);
  features[Feature.window] = 2;
  features[FEATURES.length + Feature.prior] = -1;
  // "Somebody ----s that CLAUSE" and "Something ----s".
  const type = {
    part: Part.verb,
    synsets: [0, 1],
    categories: [31, 38],
    verbFrames: [frameBits([26]), frameBits([1])],
  };
  const logs = new Float64Array(2);
  const model = new LevelModel("token", new Weights(fitted.models.token));
  for (const shortness of [0.25, 1]) {
    model.predict({ type, features, pattern: PATTERNS.indexOf("clause"), shortness }, logs);
    const dense = (name) =>
      weight("dense", "all", name) + weight("dense", "verb", name) + shortness * weight("dense", "short", name);
    const frames = (...groups) => groups.reduce((sum, group) => sum + weight("frame", group, "clause"), 0);
    const scores = [
      2 * dense("window") + weight("category", "all", "31") + frames("clause", "personSubject"),
      -dense("prior") + weight("category", "all", "38") + frames("intransitive", "thingSubject"),
    ];
    expect(Array.from(logs, Math.exp)).toEqual(about(softmax(scores)));
  }
});

test("the base is the dictionary's softmax, raised to the power 0.9", async () => {
  const weight = weightIn(fitted.models.dictionary);
  const types = new WordTypes(await littleWordNet());
  const bank = types.of(types.inventory.entriesOf("bank")[0]);
  const scores = [0, 1, 2].map((j) =>
    FEATURES.slice(0, LEVELS.dictionary).reduce(
      (sum, name, f) =>
        sum + bank.features[j * LEVELS.dictionary + f] * (weight("dense", "all", name) + weight("dense", "noun", name)),
      weight("category", "all", `${bank.categories[j]}`),
    ),
  );
  expect(new Evidence(types).base(bank)).toEqual(about(softmax(scores.map((score) => 0.9 * score))));
});
