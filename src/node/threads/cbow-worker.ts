import { workerData } from "piscina";
import { attach, type TrainArguments } from "../../embedding/cbow.js";

const { kernels } = attach(workerData);

/** Trains on a block that the main thread has put into the shared memory. */
export default function run(call: TrainArguments): void {
  kernels.train(...call);
}
