/** Features as a flat list: index, value, index, value... */
export type Features = number[];

/** The weights of a log-linear model, by feature name. A feature that was never fitted weighs 0. */
export class Weights {
  readonly names: string[] = [];
  readonly values: number[] = [];
  private readonly indices = new Map<string, number>();

  constructor(private readonly fitted: Readonly<Record<string, number>> = {}) {}

  index(name: string): number {
    let index = this.indices.get(name);
    if (index === undefined) {
      index = this.names.push(name) - 1;
      this.indices.set(name, index);
      this.values.push(this.fitted[name] ?? 0);
    }
    return index;
  }

  /** Gives consecutive indices to "prefix row column" for all rows and columns, and returns the first. */
  table(prefix: string, rows: readonly unknown[], columns: readonly unknown[]): number {
    return rows.flatMap((row) => columns.map((column) => this.index(`${prefix} ${row} ${column}`)))[0];
  }

  score(features: Features): number {
    let score = 0;
    for (let i = 0; i < features.length; i += 2) score += this.values[features[i]] * features[i + 1];
    return score;
  }
}
