import type { Command } from "commander";
import { TRAINING_DEFAULTS, type TrainingSettings } from "../../embedding/options.js";
import { toNumber } from "../options.js";
import type { QueryFlags } from "./query.js";
import type { TrainFlags } from "./train.js";

const SETTINGS: Record<keyof TrainingSettings, string> = {
  dimensions: "numbers in a vector; with --init, that file's",
  window: "the most words of context on either side",
  epochs: "passes over the corpus",
  negative: "negative samples per word",
  minCount: "leave out rarer words",
  sample: "thin out words with a larger share of the corpus; 0 for none",
  rate: "the first learning rate",
  seed: "of the random numbers",
  threads: "more than one is faster, but gives other vectors on each run",
};

const EXAMPLES = `
Examples:
  polysem tag articles/ --to senses -o senses.txt
  polysem embed train senses.txt -o senses.vec
  polysem embed similar senses.vec bank
  polysem embed evaluate senses.vec`;

function addQueryOptions(command: Command): Command {
  return command
    .option("--inventory <file>", "the senses' inventory, from `polysem import` (default: WordNet 3.0)")
    .option("--encoding <name>", "of a text file of vectors (default: utf-8)")
    .option("--json", "print JSON");
}

export function addEmbedCommand(program: Command): void {
  const embed = program
    .command("embed")
    .description("train, search and evaluate sense embeddings")
    .addHelpText("after", EXAMPLES);

  const train = embed
    .command("train")
    .description("train word2vec's CBOW on senses or words")
    .argument("<corpus...>", "files or folders with a sentence a line and spaces between tokens; - for standard input")
    .requiredOption("-o, --output <file>", "word2vec's text format (.txt, .vec) or binary format (.bin)")
    .option("--init <file>", "vectors to fine-tune");
  for (const [name, description] of Object.entries(SETTINGS)) {
    const flag = name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    train.option(
      `--${flag} <number>`,
      `${description} (default: ${TRAINING_DEFAULTS[name as keyof TrainingSettings]})`,
      toNumber,
    );
  }
  train
    .option("--encoding <name>", "of the corpus, and of --init if that is not UTF-8 (default: utf-8)")
    .option("-q, --quiet", "show no progress and no warnings")
    .action(async (paths: string[], flags: TrainFlags) => (await import("./train.js")).runTrain(paths, flags));

  addQueryOptions(embed.command("similar"))
    .description("the nearest neighbours of a sense or a word, with their labels")
    .argument("<vectors>", "a word2vec or GloVe file")
    .argument("<sense>", "a sense or a word; a word without a vector stands for each of its senses")
    .option("--top <count>", "how many neighbours (default: 10)", toNumber)
    .option("--senses", "show only senses as neighbours")
    .action(async (path: string, query: string, flags: QueryFlags) =>
      (await import("./query.js")).runSimilar(path, query, flags),
    );

  addQueryOptions(embed.command("evaluate"))
    .description("rank each sense's own node of the tree by its distance, beside chance")
    .argument("<vectors>", "a word2vec or GloVe file")
    .option(
      "--level <level>",
      "the nodes: division, section, a depth, or category (default: section; for WordNet, category)",
    )
    .option("--within <level>", "the ancestor that rival nodes share: class, division, or a depth (default: the root)")
    .action(async (path: string, flags: QueryFlags) => (await import("./query.js")).runEvaluate(path, flags));
}
