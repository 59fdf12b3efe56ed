/** The entry of a worker thread of the pool. */

import { workerData } from "piscina";
import {
  inlineRunner,
  type JobInput,
  type JobKind,
  type Outcome,
  type Rendered,
  type Runner,
  toOutcome,
} from "../corpus/jobs.js";
import type { TaggedWord } from "../model/word.js";
import { loadEngine } from "./load.js";
import { packWords } from "./transfer.js";

let runner: Promise<Runner> | undefined;

async function run(kind: JobKind, input: JobInput<JobKind>): Promise<unknown> {
  runner ??= loadEngine(workerData).then(inlineRunner);
  const result = await (await runner).run(kind, input);
  if (kind === "render") return { ...(result as Rendered), text: Buffer.from((result as Rendered).text) };
  return kind === "tag" ? packWords(result as TaggedWord[][]) : result;
}

export default function handle(job: { kind: JobKind; input: JobInput<JobKind> }): Promise<Outcome<unknown>> {
  return toOutcome(run(job.kind, job.input));
}
