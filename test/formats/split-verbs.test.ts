import { expect, test } from "vitest";
import { cutText } from "../../src/formats/read/pieces.js";
import { readSource } from "../../src/formats/read/readers.js";
import { loadEngine } from "../../src/node/load.js";
import { inlineRunner } from "../../src/pipeline/jobs.js";
import { readTexts } from "../../src/pipeline/tagger.js";
import { collect } from "../helpers.js";

const engine = await loadEngine();
const TEXT = "They called the wedding off.";
const [CALL_OFF, CALL] = ["call_off%2:41:00::", "call%2:32:02::"];
const PARTICLE = { start: 24, end: 27, text: "off" };
const tag = async (text, ...labels) => (await engine.tag(cutText("1", text, labels))).flat();
const render = async (documents, format) =>
  (await inlineRunner(engine).run("render", { documents, options: {}, outputOptions: { format } })).text as string;

test("a split verb has the verb's offsets, and its particle's beside them", async () => {
  expect(await tag(TEXT)).toMatchObject([
    { lemma: "call_off", start: 5, end: 11, text: "called", particle: PARTICLE },
    { text: "wedding" },
  ]);
});

test("the particle's offsets count markup, and the pieces before its own", async () => {
  const text = `${"It rained.\n\n".repeat(6000)}They <b>called</b> the wedding <i>off</i>.`;
  const pieces = await readTexts([text]);
  const [[{ particle }]] = (await engine.tag([pieces.at(-1)])).map((words) => words.filter((word) => word.particle));
  expect(pieces.length).toBeGreaterThan(1);
  expect(particle).toEqual({ start: text.indexOf("off"), end: text.indexOf("off") + 3, text: "off" });
});

test("every format shows the verb with its particle, and the object apart", async () => {
  const documents = cutText("1", TEXT, []);
  expect(await render(documents, "table")).toMatch(/^called … off +call_off%.*\nwedding /m);
  expect(await render(documents, "senses")).toMatch(/^They \d+-v the \d+-n \.\n$/);
  expect(await render(documents, "conllu")).toMatch(/^2\tcalled\t.*SenseWords=2,5$/m);
  expect(await render(documents, "html")).toMatch(
    /called<\/mark> the <mark.*wedding<\/mark> <span class="particle \w+">off</,
  );
});

test("a label may cover the verb alone, or all up to the particle", async () => {
  for (const end of [11, 27]) {
    expect(await tag(TEXT, { start: 5, end, sense: CALL_OFF })).toMatchObject([
      { text: "called", sense: CALL_OFF, probability: 1, particle: PARTICLE },
      { text: "wedding" },
    ]);
  }
});

test("a label finds a particle that the analyser did not", async () => {
  const text = "They called the match that we had planned off.";
  const [verb] = await tag(text, { start: 5, end: 11, sense: CALL_OFF });
  expect(verb).toMatchObject({ sense: CALL_OFF, particle: { start: text.indexOf("off") } });
});

test("a literal label on the verb or on the particle parts them", async () => {
  for (const label of [
    { start: 5, end: 11, sense: CALL },
    { start: 24, end: 27, sense: "off%4:02:00::" },
  ]) {
    const words = await tag(TEXT, label);
    expect(words).toContainEqual(expect.objectContaining(label));
    expect(words.filter(({ particle }) => particle)).toEqual([]);
  }
});

test("a split verb's sense in CoNLL-U comes back as a label", async () => {
  const edited = (await render(cutText("1", TEXT, []), "conllu")).replace(
    /Sense=call_off.*\|SenseWords/,
    `Sense=${CALL_OFF}|SenseWords`,
  );
  const documents = await collect(readSource({ name: "f", chunks: [edited] }, "conllu", { checkLabels: true }));
  expect((await engine.tag(documents))[0][0]).toMatchObject({ sense: CALL_OFF, probability: 1, particle: PARTICLE });
});
