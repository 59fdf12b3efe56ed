import { TokenText } from "../context/learnt/token-text.js";
import type { Inventory } from "../inventory/inventory.js";

/** Added to each sense's count. */
const SMOOTHING = 1;

/** Labelled sentences of one kind, such as a corpus or the dictionary's examples. Each target of `text` has a label. */
export class Lessons {
  readonly text = new TokenText();
  /** Per target, its entry and its right senses. */
  readonly entries: number[] = [];
  readonly senses: number[][] = [];
  /** Per target, whether its sense is as likely as any other beforehand, as that which a gloss illustrates is. */
  private readonly uniform: boolean[] = [];
  /** Per sense, its labels here. A likelihood ratio is learnt against these. */
  private readonly counts: Float32Array;

  constructor(readonly inventory: Inventory) {
    this.counts = new Float32Array(inventory.senseSynsets.length);
  }

  /** Labels tokens of the open sentence with senses of one entry. */
  label(from: number, to: number, senses: number[], uniform = false): void {
    this.text.addTarget(from, to);
    this.entries.push(this.inventory.entryOfSense(senses[0]));
    this.senses.push(senses);
    this.uniform.push(uniform);
    if (!uniform) for (const sense of senses) this.counts[sense] += 1 / senses.length;
  }

  /** A sense's odds at a target before its context. The target's own label is left out, or a rare word would need none. */
  priorOf(target: number, sense: number): number {
    if (this.uniform[target]) return 1;
    const right = this.senses[target];
    return this.counts[sense] + SMOOTHING - (right.includes(sense) ? 1 / right.length : 0);
  }
}
