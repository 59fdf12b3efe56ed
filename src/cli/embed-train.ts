import { listFiles } from "../node/documents.js";
import { readSequences, readVectors, trainVectors, writeVectors } from "../node/embeddings.js";
import { checkWritable, protectInputs } from "../node/output.js";
import type { TrainFlags } from "./embed.js";
import { Reporter } from "./messages.js";

export async function runTrain(paths: string[], flags: TrainFlags): Promise<void> {
  const { output, encoding } = flags;
  await checkWritable(output);
  const reporter = new Reporter(flags.quiet);
  const { warn, onRead, onProgress } = reporter;
  const files = await listFiles(paths, { from: "lines", warn });
  await protectInputs(output, files);
  const init = flags.init === undefined ? undefined : await readVectors(flags.init);
  try {
    await reporter.showProgress();
    await writeVectors(
      output,
      await trainVectors(readSequences(files, encoding), { ...flags, init, onRead, onProgress }),
    );
  } finally {
    reporter.close();
  }
}
