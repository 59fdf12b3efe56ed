/** AdaGrad, climbing a log likelihood one example at a time. */
export class Optimiser {
  private readonly squares: Float64Array;
  private readonly gradient: Float64Array;
  private readonly touched: number[] = [];

  constructor(
    private readonly values: number[] | Float64Array,
    private readonly rate: number,
    private readonly decay: number,
  ) {
    this.squares = new Float64Array(values.length).fill(1);
    this.gradient = new Float64Array(values.length);
  }

  add(index: number, amount: number): void {
    if (this.gradient[index] === 0) this.touched.push(index);
    this.gradient[index] += amount;
  }

  /** Takes steps over the examples in changing orders, at a rate that falls to 0. `learn` adds one's gradient. */
  run<T>(examples: T[], epochs: number, learn: (example: T) => void): void {
    let left = epochs * examples.length;
    for (let epoch = 0; epoch < epochs; epoch++) {
      for (const example of shuffled(examples, epoch)) {
        learn(example);
        this.step(left-- / (epochs * examples.length));
      }
    }
  }

  private step(scale: number): void {
    for (const index of this.touched) {
      if (this.gradient[index] === 0) continue;
      const gradient = this.gradient[index] - this.decay * this.values[index];
      this.gradient[index] = 0;
      this.squares[index] += gradient * gradient;
      this.values[index] += (scale * this.rate * gradient) / Math.sqrt(this.squares[index]);
    }
    this.touched.length = 0;
  }
}

/** The same order every time, far from the given one. */
function shuffled<T>(items: T[], seed: number): T[] {
  const key = (index: number): number => Math.imul(index + 1, 2654435761 + 2 * seed * 40503) >>> 0;
  return items
    .map((_, index) => index)
    .sort((a, b) => key(a) - key(b))
    .map((index) => items[index]);
}
