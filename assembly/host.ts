/** The caller's own sense kernel. */
export declare function senseKernel(a: i32, b: i32): f32;

/** Zeroed bytes of the host's heap, aligned for SIMD. The memory may grow. */
export declare function allocate(bytes: usize): usize;
