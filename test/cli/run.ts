import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { SHARD_WORDS } from "../../src/core/size.js";

export const CLI = fileURLToPath(new URL("../../build/dist/cli.js", import.meta.url));

/** Starts a program, which is killed after the test if it still runs. */
export function launch(program: string, args: string[], { cwd = undefined, input = "" } = {}) {
  const child = spawn(program, args, { cwd });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise<{ status: number | string; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code, signal) => resolve({ status: code ?? signal, ...output })),
  );
  return { child, output, done };
}

export const start = (args: string[], options?) => launch(process.execPath, [CLI, ...args], options);

/** Runs the built command to its end. */
export const polysem = (args: string[], options?) => start(args, options).done;

export const parseLines = (text: string) => text.split("\n").flatMap((line) => (line ? [JSON.parse(line)] : []));

const SENTENCES = ["The bank approved my loan.", "We fished from the river bank.", "Exotic plants crowd out trees."];

/** About this many shards of text that is quick to tag, since most of it is blank. */
export function sparseText(shards: number): string {
  return Array.from({ length: shards * 100 }, (_, i) => `${SENTENCES[i % 3].padEnd(SHARD_WORDS * 0.06)}\n\n`).join("");
}
