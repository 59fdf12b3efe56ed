// The fields of the records in assembly/records.ts, in 32-bit words. Addresses here count such words too.
export const Token = { z: 2, senses: 4, edges: 5, values: 6, flags: 7, size: 8 } as const;
export const Edge = { neighbour: 0, z: 1, table: 2, own: 3, theirs: 4, size: 5 } as const;
export const Group = { tokens: 0, counts: 1, tables: 2, evidence: 3, size: 4 } as const;
export const Type = { groups: 0, candidates: 1, width: 2, concentration: 3, logPi: 4, tables: 5, size: 6 } as const;
export const FIXED = 1;
export const REPEATS = 1 << 16;
/** The logarithm of 0, such that sums of many stay finite. */
export const NEVER = -1e20;
/** Keeps products of kernels and priors clear of subnormal numbers. */
export const SMALLEST = 1e-15;
