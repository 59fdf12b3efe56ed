/** The caller's own sense kernel. */
export declare function senseKernel(a: i32, b: i32): f32;
