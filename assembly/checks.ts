/**
 * Whether this is the debug build, which the tests run. Write `if (CHECKED) assert(...)`: without the test, the release
 * build would still compute the condition wherever that reads memory.
 */
export const CHECKED = !ASC_NO_ASSERT;

/** Whether so many bytes lie in the host's part of the memory. A pointer that was `undefined` or NaN arrives as 0. */
export function inHeap(at: usize, bytes: usize): bool {
  return at >= __heap_base && <u64>at + <u64>bytes <= (<u64>memory.size()) << 16;
}

export function isIndex(index: i32, length: i32): bool {
  return <u32>index < <u32>length;
}
