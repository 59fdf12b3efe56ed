import type { InventoryFormat } from "../../import/formats.js";
import { claimOutput } from "../../node/files/guard.js";
import type { ImportOptions } from "../../node/import.js";
import { importInventory } from "../../node/import.js";
import { Reporter } from "../messages.js";

export interface ImportFlags extends ImportOptions {
  output: string;
  quiet?: boolean;
}

export async function runImport(format: InventoryFormat, paths: string[], flags: ImportFlags): Promise<void> {
  const output = await claimOutput(flags.output, {
    inputs: [
      { paths: [...paths, flags.vectors], from: "all" },
      { paths: flags.corpus ?? [], from: flags.from },
    ],
    writes: ["pack"],
    binary: true,
  });
  const reporter = new Reporter(flags.quiet);
  const { warn, onRead, onProgress } = reporter;
  try {
    await reporter.showProgress();
    await output.write(await importInventory(format, paths, { ...flags, warn, onRead, onProgress }));
  } finally {
    reporter.close();
  }
}
