import { InputError } from "../core/errors.js";
import { blend, vectorAt, type WordVectors } from "../core/word-vectors.js";
import { Cbow, createShared, type SharedCbow, type TrainArguments, type Workspace } from "./cbow.js";
import { BLOCK_LENGTH, type BlockStore, encodeCorpus, memoryStore, type Sentences } from "./corpus.js";
import { type TrainingOptions, trainingSettings } from "./options.js";
import { buildVocabulary } from "./vocabulary.js";

/** The last learning rate, as a share of the first: gensim's 0.0001 of 0.025. */
const FINAL_RATE = 0.004;
const MILLISECONDS_BETWEEN_YIELDS = 100;

export interface Threads {
  run(call: TrainArguments): Promise<void>;
  destroy(): Promise<void>;
}

/** What a platform offers beyond memory and the calling thread. */
export interface TrainingHost {
  store: BlockStore;
  startThreads?(shared: SharedCbow, count: number): Promise<Threads>;
}

/** Adds values that are uniform within the amplitude, and the same for the same seed. */
function addNoise(vector: Float32Array, seed: number, amplitude: number): void {
  for (let index = 0; index < vector.length; index++) {
    // MurmurHash3's finaliser over a Weyl sequence.
    let bits = (seed + Math.imul(index, 0x9e3779b9)) | 0;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    vector[index] += ((bits ^ (bits >>> 16)) / 2 ** 31) * amplitude;
  }
}

/** Trains word2vec's CBOW with negative sampling. The sentences are read once. */
export async function train(
  sentences: Sentences,
  options: TrainingOptions = {},
  host: TrainingHost = { store: memoryStore() },
): Promise<WordVectors> {
  const { init, signal, onProgress } = options;
  const settings = trainingSettings(options);
  const { dimensions, epochs, seed } = settings;
  const corpus = await encodeCorpus(sentences, host.store, options);
  const vocabulary = buildVocabulary(corpus, init?.words ?? [], settings);
  const { words } = vocabulary;
  const shared = await createShared();
  const network = new Cbow(shared, vocabulary, settings);
  const stream = (index: number): number => (Math.imul(seed, 0x2c1b3c6d) + index) >>> 0;
  const known = init?.words.length ?? 0;
  for (let row = 0; init && row < known; row++) network.vector(row).set(vectorAt(init, row));
  // From word2vec's start of 1/n, a small corpus is used up before the rows have drawn apart. New rows start at
  // 1/sqrt(n), and the excess is taken out after training, where it would drown what rare words have learnt.
  const spread = dimensions ** -0.5;
  for (let row = known; row < words.length; row++) addNoise(network.vector(row), stream(row), spread);

  const blocks = Math.ceil(corpus.length / BLOCK_LENGTH);
  const total = corpus.length * epochs;
  const rateAt = (position: number): number => settings.rate * (1 - ((1 - FINAL_RATE) * position) / total);
  // Threads on the same block would undo each other's work.
  const workspaces = Array.from({ length: host.startThreads ? Math.min(settings.threads, blocks) : 1 }, () =>
    network.addWorkspace(),
  );
  const threads = workspaces.length > 1 ? await host.startThreads?.(shared, workspaces.length) : undefined;
  let nextJob = 0;
  let done = 0;
  let yielded = performance.now();

  async function drive(workspace: Workspace): Promise<void> {
    while (nextJob < blocks * epochs) {
      signal?.throwIfAborted();
      const index = nextJob++;
      const length = host.store.read(index % blocks, workspace.block);
      const position = Math.floor(index / blocks) * corpus.length + (index % blocks) * BLOCK_LENGTH;
      const call = workspace.argumentsFor(length, rateAt(position), rateAt(position + length), stream(index));
      if (threads) await threads.run(call);
      else network.heap.kernels.train(...call);
      done += length;
      onProgress?.({ done, total });
      if (performance.now() - yielded > MILLISECONDS_BETWEEN_YIELDS) {
        // Lets timers, signals and the page have their turn.
        await new Promise((resolve) => setTimeout(resolve));
        yielded = performance.now();
      }
    }
  }

  try {
    onProgress?.({ done, total });
    await Promise.all(workspaces.map(drive));
  } finally {
    nextJob = Number.POSITIVE_INFINITY;
    await threads?.destroy();
  }

  for (let row = known; row < words.length; row++) addNoise(network.vector(row), stream(row), 1 / dimensions - spread);
  const vectors = network.read("inputs", words);
  if (!vectors.values.every(Number.isFinite)) throw new InputError("training diverged; lower the learning rate");
  return options.withContexts ? blend(vectors, network.read("outputs", words)) : vectors;
}
