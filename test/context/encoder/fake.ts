import type { Transformer } from "../../../src/context/encoder/pieces.js";

const hash = (text) => [...text].reduce((sum, letter) => Math.imul(sum ^ letter.codePointAt(0), 16777619) >>> 0, 7);

/** Pieces are up to four letters, and a piece's vector is its own random one plus `mixing` times its sequence's mean. */
export function fakeTransformer({ dimensions = 200, length = 60, mixing = 2, id = "fake" } = {}) {
  const batches: number[][][] = [];
  const own = (piece) =>
    Array.from({ length: dimensions }, (_, i) => (Math.sin((piece % 99991) * 12.9898 + i * 78.233) * 43758.5453) % 1);
  const transformer: Transformer = {
    ...{ id, dimensions, length },
    pieces: (text) => (text.toLowerCase().match(/\p{L}{1,4}|[^\s\u200b]/gu) ?? []).map(hash),
    async run(sequences) {
      batches.push(sequences);
      return sequences.map((ids) => {
        const vectors = ids.map(own);
        const mean = vectors[0].map((_, i) => vectors.reduce((sum, vector) => sum + vector[i], 0) / ids.length);
        return Float32Array.from(vectors.flatMap((vector) => vector.map((value, i) => value + mixing * mean[i])));
      });
    },
  };
  return { transformer, batches, own };
}

/** Files of the right form that no library could run. The weights are a ModelProto with a version and a graph. */
export const MODEL_FILES = {
  "config.json": '{"model_type": "bert"}',
  "tokenizer.json": '{"model": {}}',
  "tokenizer_config.json": "{}",
  "onnx/model.onnx": "\x08\x07\x3a\x03net",
};
