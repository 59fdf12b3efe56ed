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

/** The sums of the same words' vectors in several sets, each centred on its set's mean and of unit length. */
export function blend(...sets: WordVectors[]): WordVectors {
  const { words, dimensions } = sets[0];
  const values = new Float32Array(words.length * dimensions);
  for (const set of sets) {
    const mean = new Float32Array(dimensions);
    for (let index = 0; index < values.length; index++) mean[index % dimensions] += set.values[index] / words.length;
    for (let row = 0; row < words.length; row++) {
      const direction = unit(vectorAt(set, row).map((value, index) => value - mean[index]));
      for (let index = 0; index < dimensions; index++) values[row * dimensions + index] += direction[index];
    }
  }
  return { words, dimensions, values };
}
