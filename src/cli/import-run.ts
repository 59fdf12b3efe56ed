import type { InventoryFormat } from "../inventory/formats.js";
import { importInventory } from "../node/import.js";
import { checkWritable, protectInputs, writeWhole } from "../node/output.js";
import type { ImportFlags } from "./import.js";
import { Reporter } from "./messages.js";

export async function runImport(format: InventoryFormat, paths: string[], flags: ImportFlags): Promise<void> {
  await checkWritable(flags.output);
  await protectInputs(flags.output, [...paths, ...(flags.corpus ?? []), flags.vectors]);
  const reporter = new Reporter(flags.quiet);
  const { warn, onRead, onProgress } = reporter;
  try {
    await reporter.showProgress();
    await writeWhole(flags.output, await importInventory(format, paths, { ...flags, warn, onRead, onProgress }));
  } finally {
    reporter.close();
  }
}
