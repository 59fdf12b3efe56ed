import { quote } from "../../core/source.js";
import { type Figures, markAnswers, mixesKinds, type Score, scoreOf } from "../../evaluation/score.js";
import { readKey } from "../../node/files/files.js";
import { print } from "../../node/files/output.js";
import { Reporter } from "../messages.js";

export interface ScoreFlags {
  json?: boolean;
  inventory?: string;
  encoding?: string;
  quiet?: boolean;
}

function row(name: string, cells: string[]): string {
  return `${name.padEnd(9)}${cells.map((cell) => cell.padStart(11)).join("")}\n`;
}

function table(score: Score): string {
  const groups: [string, Figures][] = [["all", score], ...Object.entries(score.byPos)];
  const rows = groups.map(([name, { instances, attempted, precision, recall, f1 }]) =>
    row(name, [`${instances}`, `${Number(attempted.toFixed(2))}`, ...[precision, recall, f1].map((x) => x.toFixed(4))]),
  );
  const interval = score.interval.map((bound) => bound.toFixed(4)).join(" to ");
  const titles = row("", ["instances", "attempted", "precision", "recall", "F1"]);
  return `${titles}${rows.join("")}\n95% interval of F1: ${interval}\n`;
}

export async function runScore(goldPath: string, answersPath: string, flags: ScoreFlags): Promise<void> {
  const gold = await readKey(goldPath, flags.encoding);
  const answers = await readKey(answersPath, flags.encoding);
  const needsInventory = flags.inventory !== undefined || mixesKinds(gold, answers);
  const inventory = needsInventory
    ? await (await import("../../node/load.js")).loadInventory(flags.inventory)
    : undefined;
  const { marks, unknown, repeated } = markAnswers(gold, answers, inventory && ((id) => inventory.synsetIdOf(id)));

  const { warn } = new Reporter(flags.quiet);
  for (const [lines, kind] of [
    [unknown, "unknown"],
    [repeated, "already answered"],
  ] as const) {
    const [first] = lines;
    if (first)
      warn(`${answers.name}:${first.number}: ignored ${kind} instance ${quote(first.id)} (${lines.length} in all)`);
  }
  const score = scoreOf(marks);
  await print(flags.json ? `${JSON.stringify(score)}\n` : table(score));
}
