import { expect, test } from "vitest";
import { attachWords } from "../../../src/context/thater/relations.js";
import { readSource } from "../../../src/formats/read/readers.js";
import { loadEngine } from "../../../src/node/load.js";
import { collect } from "../../helpers.js";

const model = await loadEngine();

function relationsOf(document, language = "en") {
  const words = attachWords(document, model.preprocessor.analyser.analyse(document), language);
  const name = (key) => (typeof key === "number" ? model.inventory.lemma(key) : key);
  const downward = ({ key, links }) =>
    links
      .filter(({ relation }) => relation.endsWith(">"))
      .map(({ relation, partner }) => `${name(key)} ${relation} ${name(partner)}`);
  return words.flatMap(downward).sort();
}

test.each([
  ["The farmers protect exotic plants.", ["plant amod> exotic", "protect nsubj> farmer", "protect obj> plant"]],
  ["The forest was destroyed by a storm.", ["destroy by> storm", "destroy obj> forest"]],
  [
    "They want to reduce the loss of habitats.",
    ["loss of> habitat", "reduce obj> loss", "want nsubj> they", "want xcomp> reduce"],
  ],
  ["The river's fish and birds", ["fish conj> bird", "fish of> river"]],
])("patterns: %s", (text, expected) => {
  expect(relationsOf({ id: "1", text })).toEqual(expected);
});

test("CoNLL-U's own dependencies are used, under the names that patterns have", async () => {
  const rows = [
    "By by ADP 2 case",
    "storms storm NOUN 5 obl:agent",
    "forests forest NOUN 5 nsubj:pass",
    "are be AUX 5 aux:pass",
    "destroyed destroy VERB 0 root",
  ];
  const lines = rows.map((row, at) => {
    const [form, lemma, tag, head, relation] = row.split(" ");
    return [at + 1, form, lemma, tag, "_", "_", head, relation, "_", "_"].join("\t");
  });
  const [document] = await collect(readSource({ chunks: [lines.join("\n")] }, "conllu"));
  expect(relationsOf(document)).toEqual(["destroy by> storm", "destroy obj> forest"]);
});

test("other languages join each content word to the next", () => {
  expect(relationsOf({ id: "1", text: "storms in forests" }, "xx")).toEqual(["forest in> storm"]);
});
