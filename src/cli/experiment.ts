import type { Command } from "commander";
import { toNumber } from "./options.js";

export interface ReportFlags {
  output?: string;
  json?: boolean;
  quiet?: boolean;
}

export interface EmbeddingFlags extends ReportFlags {
  automatic: string[];
  human: string[];
  inventory?: string;
  seed?: number;
  threads?: number;
}

/** Adds an experiment with the flags of ReportFlags. Its action should end in `writeReport`. */
export function addExperiment(parent: Command, name: string): Command {
  return parent
    .command(name)
    .option("-o, --output <file>", "the HTML report, or with the ending .json its numbers (default: standard output)")
    .option("--json", "print the numbers as JSON")
    .option("-q, --quiet", "show no progress and no warnings");
}

export function addExperimentCommand(program: Command): void {
  const parent = program.command("experiment").description("rerun a paper's tables and figures, as an HTML report");
  addExperiment(parent, "embeddings")
    .description("sense embeddings from automatic and from human tags, each fine-tuned on the other")
    .requiredOption("--automatic <paths...>", "sense sequences of raw text, from `polysem tag --to senses`")
    .requiredOption("--human <paths...>", "sense sequences of a labelled corpus")
    .option("--inventory <file>", "the senses' inventory, from `polysem import` (default: WordNet 3.0)")
    .option("--seed <number>", "of the random numbers (default: 1)", toNumber)
    .option("--threads <count>", "more than one is faster, but gives other figures on each run (default: 1)", toNumber)
    .action(async (flags: EmbeddingFlags) => (await import("./experiment-embeddings.js")).runEmbeddings(flags));
}
