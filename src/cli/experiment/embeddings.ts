import { UsageError } from "../../core/errors.js";
import { runEmbeddingExperiment } from "../../evaluation/embeddings.js";
import { embeddingReport } from "../../evaluation/embeddings-report.js";
import { readSequences, trainVectors } from "../../node/embeddings.js";
import { listFiles } from "../../node/files/documents.js";
import { STANDARD } from "../../node/files/files.js";
import { loadInventory } from "../../node/load.js";
import { Reporter } from "../messages.js";
import type { ReportFlags } from "./report.js";
import { writeReport } from "./report.js";

export interface EmbeddingFlags extends ReportFlags {
  automatic: string[];
  human: string[];
  inventory?: string;
  seed?: number;
  threads?: number;
}

export async function runEmbeddings(flags: EmbeddingFlags): Promise<void> {
  const reporter = new Reporter(flags.quiet);
  const list = (paths: string[]): Promise<string[]> => listFiles(paths, { from: "sequences", warn: reporter.warn });
  const files = { automatic: await list(flags.automatic), human: await list(flags.human) };
  const paths = [...flags.automatic, ...flags.human];
  if (paths.includes(STANDARD)) throw new UsageError("each corpus is read several times, so it must be a file");
  await writeReport(flags, [{ paths: [...paths, flags.inventory], from: "sequences" }], async () => {
    const inventory = await loadInventory(flags.inventory);
    try {
      await reporter.showProgress();
      const results = await runEmbeddingExperiment({
        inventory,
        seed: flags.seed,
        threads: flags.threads,
        onProgress: reporter.onProgress,
        read: (corpus) => readSequences(files[corpus]),
        train: trainVectors,
      });
      return embeddingReport(results);
    } finally {
      reporter.close();
    }
  });
}
