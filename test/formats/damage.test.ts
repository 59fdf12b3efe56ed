import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, UsageError } from "../../src/core/errors.js";
import { formatBinaryVectors, parseBinaryVectors, parseTextVectors } from "../../src/embedding/word2vec.js";
import { parseKey } from "../../src/formats/read/key.js";
import { readSource } from "../../src/formats/read/readers.js";
import { readLmf } from "../../src/import/read/lmf.js";
import { readGlossary } from "../../src/import/read/tsv.js";
import { readWlsp } from "../../src/import/read/wlsp.js";
import { readWordNet } from "../../src/import/read/wordnet.js";
import { readFrequencies } from "../../src/inventory/information-content.js";
import { loadEngine } from "../../src/node/load.js";
import { collect } from "../helpers.js";
import { LITTLE_WLSP } from "../import/little-wlsp.js";
import { CONLLU, SENSEVAL, UNIFIED } from "./samples.js";

const engine = await loadEngine();
const source = (text) => ({ name: "file", chunks: [text] });

const LMF = `<LexicalResource><Lexicon id="en" language="en">
<LexicalEntry id="e"><Lemma writtenForm="goose" partOfSpeech="n"/><Form writtenForm="geese"/>
<Sense id="g" synset="bird" n="1"><Count>3</Count></Sense></LexicalEntry>
<Synset id="animal"/><Synset id="bird"><Definition>a bird</Definition><SynsetRelation relType="hypernym" target="animal"/></Synset>
</Lexicon></LexicalResource>`;
const WORDNET = {
  "data.noun": "00000010 05 n 01 cat 0 001 @ 00000020 n 0000 | a pet\n00000020 03 n 01 animal 0 000 | a being\n",
  "data.verb": "00000010 38 v 01 sit 0 000 01 + 02 00 | rest\n",
  "data.adj": "",
  "data.adv": "",
  "index.sense": "animal%1:03:00:: 00000020 1 0\ncat%1:05:00:: 00000010 1 7\nsit%2:38:00:: 00000010 1 2\n",
};
const BINARY = Buffer.concat([
  ...formatBinaryVectors({ words: ["tea", "milk"], dimensions: 2, values: Float32Array.of(1, 2, 3, 4) }),
]);

const tagged = (format) => async (text) => engine.tag(await collect(readSource(source(text), format)));
const wordNet = (name) => async (text) => readWordNet((file) => ({ ...WORDNET, [name]: text })[file], "file");

const READERS = [
  ["CoNLL-U, then tagged", CONLLU, tagged("conllu")],
  ["unified XML, then tagged", UNIFIED, tagged("unified")],
  ["Senseval XML, then tagged", SENSEVAL, tagged("senseval")],
  ["a key", "t1 plant%1:03:00::/0.5 plant%1:06:01::/0.5\nt2 00017222-n\n", (text) => parseKey(source(text))],
  ["a glossary", "id\tword\tparent\tcount\ns\tpython\ta\t12\na\tanimal\t\t3\n", (text) => readGlossary(source(text))],
  ["WN-LMF", LMF, (text) => readLmf([source(text)])],
  ["WLSP", LITTLE_WLSP.split("\n").slice(0, 4).join("\n"), (text) => readWlsp(source(text))],
  ...["data.noun", "data.verb", "index.sense"].map((name) => [name, WORDNET[name], wordNet(name)]),
  ["counts", "wnver::x\n1740n 20 ROOT\n1930n 7\n", (text) => readFrequencies(source(text), engine.inventory)],
  ["text vectors", "2 2\ntea 0.1 -2\nmilk 3e-2 4\n", (text) => parseTextVectors(source(text))],
  ["binary vectors", BINARY.toString("latin1"), (text) => parseBinaryVectors([Buffer.from(text, "latin1")], "file")],
] as [string, string, (text: string) => Promise<unknown>][];

const put = fc.string({ unit: fc.constantFrom(...'<>/"\t\n 019_-,.|%:xe\u00ff', "99999999999"), maxLength: 3 });
const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), put), { minLength: 1, maxLength: 2 });

test.each(READERS)("%s, if damaged, gives finite numbers or one line that names the file", async (_, sample, read) => {
  await read(sample);
  const property = fc.asyncProperty(edits, async (changes) => {
    let text = sample;
    for (const [place, cut, added] of changes) {
      const at = place % (text.length + 1);
      text = text.slice(0, at) + added + text.slice(at + cut);
    }
    const result = await read(text).catch((error) => error);
    if (result instanceof InputError || result instanceof UsageError) {
      expect(result.message, text).toMatch(/^file.+$/);
    } else {
      expect(result, text).not.toBeInstanceOf(Error);
      JSON.stringify(result, (name, value) => {
        if (typeof value === "number" && !Number.isFinite(value)) expect.fail(`${name} is ${value} in ${text}`);
        return value instanceof Map ? [...value] : value;
      });
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 400 });
});
