import type { Command } from "commander";
import type { ScoreFlags } from "./run.js";

const EXAMPLES = `
Lines are "ID SENSE..." or "DOCUMENT ID SENSE...". A sense is a sense key or a synset id, and may end in /WEIGHT.

Examples:
  polysem score ALL.gold.key.txt answers.key
  polysem tag test.xml --to key | polysem score test.key - --json`;

export function addScoreCommand(program: Command): void {
  program
    .command("score")
    .description("precision, recall and F1 of answers, by scorer2's rules")
    .argument("<gold>", "the gold key")
    .argument("<answers>", "the answers, or - for standard input")
    .option("--json", "print one JSON object")
    .option("--inventory <file>", "relates sense keys to synset ids (default: WordNet 3.0)")
    .option("--encoding <name>", "of both files (default: utf-8)")
    .option("-q, --quiet", "show no warnings")
    .addHelpText("after", EXAMPLES)
    .action(async (gold: string, answers: string, flags: ScoreFlags) =>
      (await import("./run.js")).runScore(gold, answers, flags),
    );
}
