import { createRequire } from "node:module";
import type { Transformer } from "../../context/encoder/pieces.js";
import { InputError } from "../../core/errors.js";
import type { ModelFiles } from "./model-files.js";

/** An optional peer dependency. As a variable, its name is left alone by the type checker and by bundlers. */
const PACKAGE: string = "@huggingface/transformers";

interface Tensor {
  data: Float32Array;
  dims: number[];
}

interface TransformerTokeniser {
  model_max_length: number;
  pad_token_id?: number;
  unk_token_id?: number;
  encode(text: string, options?: { add_special_tokens: boolean }): number[];
}

interface TransformerModel {
  (inputs: Record<string, Tensor>): Promise<{ last_hidden_state?: Tensor }>;
  config: { max_position_embeddings?: number };
}

/** The part of the package that is used. */
interface Library {
  Tensor: new (type: "int64", data: BigInt64Array, dims: number[]) => Tensor;
  AutoTokenizer: { from_pretrained(model: string, options: object): Promise<TransformerTokeniser> };
  AutoModel: { from_pretrained(model: string, options: object): Promise<TransformerModel> };
}

export function checkInstalled(): void {
  try {
    createRequire(import.meta.url).resolve(PACKAGE);
  } catch (cause) {
    throw new InputError(`--encoder needs an optional package: npm install ${PACKAGE}`, { cause });
  }
}

async function open({ folder, id, dtype }: ModelFiles, threads: number): Promise<Transformer> {
  const library: Library = await import(/* @vite-ignore */ PACKAGE);
  const session_options = { intraOpNumThreads: threads, interOpNumThreads: 1, logSeverityLevel: 4 };
  const tokeniser = await library.AutoTokenizer.from_pretrained(folder, { local_files_only: true });
  const network = await library.AutoModel.from_pretrained(folder, { local_files_only: true, dtype, session_options });

  const pieces = (text: string): number[] => tokeniser.encode(text, { add_special_tokens: false });
  const [plain, marked] = [pieces("a"), tokeniser.encode("a")];
  const before = marked.slice(0, marked.indexOf(plain[0]));
  const after = marked.slice(before.length + plain.length);

  async function run(sequences: number[][]): Promise<Float32Array[]> {
    const shape = [sequences.length, before.length + Math.max(...sequences.map(({ length }) => length)) + after.length];
    const ids = new BigInt64Array(shape[0] * shape[1]).fill(BigInt(tokeniser.pad_token_id ?? 0));
    const mask = new BigInt64Array(ids.length);
    sequences.forEach((sequence, row) => {
      const whole = [...before, ...sequence, ...after].map(BigInt);
      ids.set(whole, row * shape[1]);
      mask.fill(1n, row * shape[1], row * shape[1] + whole.length);
    });
    const { last_hidden_state: output } = await network({
      input_ids: new library.Tensor("int64", ids, shape),
      attention_mask: new library.Tensor("int64", mask, shape),
    });
    if (!output) throw new Error("it gives no last_hidden_state");
    return sequences.map(({ length }, row) => {
      const first = row * shape[1] + before.length;
      return output.data.subarray(first * output.dims[2], (first + length) * output.dims[2]);
    });
  }

  const positions = Math.min(tokeniser.model_max_length, network.config.max_position_embeddings ?? Infinity);
  const dimensions = (await run([plain]))[0].length / plain.length;
  const length = positions - before.length - after.length;
  return { id, dimensions, length, unknown: tokeniser.unk_token_id, pieces, run };
}

export function openTransformer(files: ModelFiles, threads: number): Promise<Transformer> {
  return open(files, threads).catch((cause) => {
    throw new InputError(`${files.folder}: cannot run the model: ${cause.message.split("\n")[0]}`, { cause });
  });
}
