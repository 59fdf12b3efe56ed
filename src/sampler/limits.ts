/** The logarithm of 0, such that sums of many stay finite. */
export const NEVER = -1e20;
/** Keeps products of kernels and priors clear of subnormal numbers. */
export const SMALLEST = 1e-15;
