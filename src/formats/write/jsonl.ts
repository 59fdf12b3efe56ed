import type { Writer } from "./writer.js";

/** A line per tagged word. */
export const writer: Writer = {
  write({ pieces }) {
    let lines = "";
    for (const { words } of pieces) {
      for (const word of words) lines += `${JSON.stringify(word)}\n`;
    }
    return lines;
  },
};
