export { useScratch } from "./kdens";
export { gather, spread, unpackLinks } from "./links";
export { listDensities, moveTokens, moveTypes, refreshAll, useProblem } from "./moves";
export { compareAll, split } from "./neighbours";
export * from "./offsets";
export { fillUniform, seed } from "./random";
export { useSenseKernel } from "./sense-kernel";
export { addRow, dot, mix, toRow } from "./vectors";

/** The first byte that the host may use. */
export function heapBase(): usize {
  return __heap_base;
}
