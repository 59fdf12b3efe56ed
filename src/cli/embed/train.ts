import type { TrainingSettings } from "../../embedding/options.js";
import { formatVectors, readSequences, readVectorsBeside, trainVectors } from "../../node/embeddings.js";
import { listFiles } from "../../node/files/documents.js";
import { claimOutput } from "../../node/files/guard.js";
import { Reporter } from "../messages.js";

export interface TrainFlags extends Partial<TrainingSettings> {
  output: string;
  init?: string;
  encoding?: string;
  quiet?: boolean;
}

export async function runTrain(paths: string[], flags: TrainFlags): Promise<void> {
  const { encoding } = flags;
  const output = await claimOutput(flags.output, {
    inputs: [
      { paths, from: "sequences" },
      { paths: [flags.init], updated: true },
    ],
    writes: ["vectors"],
  });
  const reporter = new Reporter(flags.quiet);
  const { warn, onRead, onProgress } = reporter;
  const files = await listFiles(paths, { from: "sequences", encoding, exclude: output.path, warn });
  const init = flags.init === undefined ? undefined : await readVectorsBeside(flags.init, encoding);
  try {
    await reporter.showProgress();
    const vectors = await trainVectors(readSequences(files, encoding), { ...flags, init, onRead, onProgress });
    await output.write(formatVectors(flags.output, vectors));
  } finally {
    reporter.close();
  }
}
