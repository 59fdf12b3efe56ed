import type { SingleBar } from "cli-progress";
import type { Progress } from "../pipeline/passes.js";

/** A line for standard error. File names and quoted input may hold anything, so control characters are replaced. */
export function messageLine(message: string): string {
  return `polysem: ${message.replace(/\s*\n\s*/g, " ").replace(/\p{Cc}/gu, "\ufffd")}\n`;
}

const CLEAR_LINE = "\r\x1b[K";

/** What a run tells its user on standard error: warnings and, on a terminal, progress. */
export class Reporter {
  private bar: SingleBar | undefined;
  private live = false;

  constructor(private readonly quiet = false) {}

  readonly warn = (message: string): void => {
    if (!this.quiet) process.stderr.write((this.live ? CLEAR_LINE : "") + messageLine(message));
  };

  /** From now on progress is shown, if there is a terminal to show it on. */
  async showProgress(): Promise<void> {
    if (this.quiet || !process.stderr.isTTY) return;
    const { SingleBar, Presets } = (await import("cli-progress")).default;
    const format = "{bar} {percentage}% of {words} words, {left}";
    this.bar = new SingleBar({ format, barsize: 30, linewrap: true, clearOnComplete: true }, Presets.shades_classic);
    this.live = true;
  }

  readonly onRead = (words: number): void => {
    if (this.live) process.stderr.write(`${CLEAR_LINE}reading: ${words.toLocaleString("en")} words`);
  };

  private started = 0;

  readonly onProgress = ({ done, total }: Progress): void => {
    if (done === 0) {
      this.started = Date.now();
      this.bar?.start(total, 0, { words: total.toLocaleString("en"), left: "starting" });
      return;
    }
    // From the mean pace: shards finish in bursts, which would throw a moving average about.
    const seconds = Math.ceil((((Date.now() - this.started) / 1000) * (total - done)) / done);
    this.bar?.update(done, { left: `${seconds < 100 ? `${seconds} s` : `${Math.round(seconds / 60)} min`} left` });
  };

  close(): void {
    this.bar?.stop();
    if (this.live) process.stderr.write(CLEAR_LINE);
    this.live = false;
  }
}
