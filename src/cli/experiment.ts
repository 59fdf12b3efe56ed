import type { Command } from "commander";

export interface ReportFlags {
  output?: string;
  json?: boolean;
  quiet?: boolean;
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
  void parent;
}
