import { UsageError } from "../errors.js";
import { type Report, toHtml, toJson } from "../evaluation/report.js";
import { STANDARD } from "../node/files.js";
import { checkWritable, print, protectInputs, writeWhole } from "../node/output.js";
import type { ReportFlags } from "./experiment.js";

/** Makes sure that the report has somewhere to go that is none of `inputs`, then runs the experiment and writes it. */
export async function writeReport(
  flags: ReportFlags,
  inputs: (string | undefined)[],
  run: () => Promise<Report>,
): Promise<void> {
  const output = flags.output === STANDARD ? undefined : flags.output;
  if (output !== undefined) {
    await checkWritable(output);
    await protectInputs(output, inputs);
  } else if (!flags.json && process.stdout.isTTY) {
    throw new UsageError("name the report with -o FILE.html, or print its numbers with --json");
  }
  const report = await run();
  if (output !== undefined) await writeWhole(output, /\.json(\.gz)?$/i.test(output) ? toJson(report) : toHtml(report));
  if (flags.json) await print(toJson(report));
  else if (output === undefined) await print(toHtml(report));
}
