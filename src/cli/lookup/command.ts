import type { Command } from "commander";
import type { LookupFlags } from "./run.js";

const EXAMPLES = `
Examples:
  polysem lookup bank
  polysem lookup "gave up"
  polysem lookup plant%1:06:01::
  polysem lookup 03956922-n --json`;

export function addLookupCommand(program: Command): void {
  program
    .command("lookup")
    .description("show the senses of a word in any of its forms, or one sense")
    .argument("<word...>", "a word or expression, a sense key or a synset id")
    .option("--inventory <file>", "a sense inventory from `polysem import` (default: WordNet 3.0)")
    .option("--json", "print the senses as a JSON array")
    .addHelpText("after", EXAMPLES)
    .action(async (words: string[], flags: LookupFlags) =>
      (await import("./run.js")).runLookup(words.join(" "), flags),
    );
}
