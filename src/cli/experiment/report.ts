import { UsageError } from "../../core/errors.js";
import { type Report, toHtml, toJson } from "../../evaluation/report.js";
import { claimOutput, type Inputs } from "../../node/files/guard.js";
import { print } from "../../node/files/output.js";

export interface ReportFlags {
  output?: string;
  json?: boolean;
  quiet?: boolean;
}

/** Makes sure that the report has somewhere to go that is none of `inputs`, then runs the experiment and writes it. */
export async function writeReport(flags: ReportFlags, inputs: Inputs[], run: () => Promise<Report>): Promise<void> {
  const { path, write } = await claimOutput(flags.output, { inputs, writes: ["report"] });
  if (path === undefined && !flags.json && process.stdout.isTTY) {
    throw new UsageError("name the report with -o FILE.html, or print its numbers with --json");
  }
  const report = await run();
  if (path !== undefined) await write(/\.json(\.gz)?$/i.test(path) ? toJson(report) : toHtml(report));
  if (flags.json) await print(toJson(report));
  else if (path === undefined) await print(toHtml(report));
}
