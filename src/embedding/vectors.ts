/** A vector per word or sense, the most frequent first. */
export interface WordVectors {
  words: string[];
  dimensions: number;
  /** Row after row. */
  values: Float32Array;
}
