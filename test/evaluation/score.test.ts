import { expect, test } from "vitest";
import { bootstrapInterval, markAnswers, mixesKinds, scoreOf } from "../../src/evaluation/score.js";
import { parseKey } from "../../src/formats/read/key.js";

const [A, B, C, V] = ["a%1:01:00::", "b%1:01:00::", "c%1:01:00::", "v%2:30:00::"];
const key = (text) => parseKey({ name: "k", chunks: [text] });
const mark = async (gold, answers, resolve) => markAnswers(await key(gold), await key(answers), resolve);

test.each([
  [`${A}`, 1, 1],
  [`${C}`, 0, 1],
  [`${A} ${B} ${C}`, 2 / 3, 1],
  [`${A}/0.9 ${C}`, 1 / 2, 1],
  [`${A}/3 ${C}/1`, 3 / 4, 1],
  [`${A}/0.25 ${C}/0.5`, 0.25, 0.75],
  [`${C} !! ${A}`, 0, 1],
])("the answer %s scores %f of %f", async (answer, correct, attempted) => {
  expect((await mark(`d t ${A} ${B}`, `d t ${answer}`)).marks).toEqual([{ pos: "noun", correct, attempted }]);
});

test("the first answer counts, unknown ones do not, and order is free", async () => {
  const { marks, unknown, repeated } = await mark(
    `1 ${A}\r\n2 ${V}\r\n3 ${B}\r\n4 ${B}`,
    `3 ${B}\n9 ${A}\n2 ${A}\n2 ${V}\n1 ${A}`,
  );
  expect([unknown[0].number, repeated[0].number]).toEqual([2, 4]);
  expect(scoreOf(marks)).toMatchObject({
    precision: 2 / 3,
    recall: 2 / 4,
    f1: 4 / 7,
    byPos: { noun: { precision: 1, recall: 2 / 3 }, verb: { f1: 0 } },
  });
});

test("layouts and kinds of id may differ", async () => {
  const [gold, answers] = ["d t eng-30-00000001-s", `t ${A}`];
  expect(mixesKinds(await key(gold), await key(answers))).toBe(true);
  expect(mixesKinds(await key(gold), await key("t 00000001-a"))).toBe(false);
  const { marks } = await mark(gold, answers, (id) => (id === A ? "00000001-a" : undefined));
  expect(marks).toEqual([{ pos: "adjective", correct: 1, attempted: 1 }]);
});

test("answers that match nothing, or could match several, are errors", async () => {
  await expect(mark(`1 ${A}`, `2 ${A}`)).rejects.toThrow("no id matches");
  await expect(mark(`1 ${A}`, "")).rejects.toThrow("it is empty");
  await expect(mark(`d 1 ${A}\ne 1 ${B}`, `1 ${A}`)).rejects.toThrow("needs a document");
});

test("the bootstrap interval is that of a binomial proportion", () => {
  const [low, high] = bootstrapInterval(
    Array.from({ length: 2000 }, (_, i) => ({ correct: +(i % 10 < 7), attempted: 1 })),
  );
  const margin = 1.96 * Math.sqrt((0.7 * 0.3) / 2000);
  expect(Math.abs(low - (0.7 - margin))).toBeLessThan(0.003);
  expect(Math.abs(high - (0.7 + margin))).toBeLessThan(0.003);
});
