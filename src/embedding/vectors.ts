/** A vector per word or sense, the most frequent first. */
export interface WordVectors {
  words: string[];
  dimensions: number;
  /** Row after row. */
  values: Float32Array;
}

/** A view of one word's vector. */
export function vectorAt({ dimensions, values }: WordVectors, row: number): Float32Array {
  return values.subarray(row * dimensions, (row + 1) * dimensions);
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** The vector's direction. Zero stays zero, and so has cosine 0 with everything. */
export function unit(vector: ArrayLike<number>): Float64Array {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return new Float64Array(vector).map((value) => value / length);
}
