import { PARTS_OF_SPEECH } from "../core/document.js";
import type { Frequencies } from "./information-content.js";
import type { Inventory } from "./inventory.js";

/** Added to every synset's own count. Without any counts, information content then follows from the tree's shape. */
const SMOOTHING = 0.1;

type Taxonomy = Pick<Inventory, "parents" | "senseSynsets" | "senseCounts" | "firstSense" | "entryParts">;

/**
 * Jiang and Conrath's distance, IC(a) + IC(b) - 2 IC(most informative common ancestor), where IC is minus the natural
 * logarithm of a synset's frequency. Each part of speech has a root above all its synsets.
 */
export class JiangConrath {
  private readonly logCounts: Float64Array;
  private readonly logTotals: number[];
  /** Per synset that was asked about: itself and its ancestors, the most informative first. */
  private readonly lineages: (number[] | undefined)[];

  constructor(
    private readonly taxonomy: Taxonomy,
    given?: Frequencies,
  ) {
    const { parents, senseSynsets, senseCounts, firstSense, entryParts } = taxonomy;
    const size = parents.first.length - 1;
    const own = new Float64Array(size);
    const totals = PARTS_OF_SPEECH.map(() => 0);
    entryParts.forEach((part, entry) => {
      for (let sense = firstSense[entry]; sense < firstSense[entry + 1]; sense++) {
        const count = senseCounts[sense] + (own[senseSynsets[sense]] === 0 ? SMOOTHING : 0);
        own[senseSynsets[sense]] += count;
        totals[part] += count;
      }
    });
    const counts = new Float64Array(size);
    own.forEach((count, synset) => {
      for (const ancestor of this.ancestorsOf(synset)) counts[ancestor] += count;
    });
    for (const [synset, count] of given?.counts ?? []) counts[synset] = count || SMOOTHING;
    this.logCounts = counts.map(Math.log);
    this.logTotals = totals.map((total, part) => Math.log(given?.totals.get(part) || total));
    this.lineages = new Array(size).fill(undefined);
  }

  /** Of two synsets of a part of speech. */
  distance(a: number, b: number, part: number): number {
    const { logCounts } = this;
    const first = this.lineageOf(a);
    const second = this.lineageOf(b);
    let [i, j] = [0, 0];
    while (i < first.length && j < second.length && first[i] !== second[j]) {
      if (this.order(first[i], second[j]) < 0) i++;
      else j++;
    }
    const common = i < first.length && j < second.length ? logCounts[first[i]] : this.logTotals[part];
    return Math.max(0, 2 * common - logCounts[a] - logCounts[b]);
  }

  private order(a: number, b: number): number {
    return this.logCounts[a] - this.logCounts[b] || a - b;
  }

  private lineageOf(synset: number): number[] {
    this.lineages[synset] ??= this.ancestorsOf(synset).sort((a, b) => this.order(a, b));
    return this.lineages[synset];
  }

  /** Each stands once, however many paths or cycles lead to it. */
  private ancestorsOf(synset: number): number[] {
    const { first, values } = this.taxonomy.parents;
    const found = [synset];
    for (const child of found) {
      for (let at = first[child]; at < first[child + 1]; at++) if (!found.includes(values[at])) found.push(values[at]);
    }
    return found;
  }
}
