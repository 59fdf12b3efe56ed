/** Bad input, or a failure that the user can mend. The message is one line: the file, the place and the cause. */
export class InputError extends Error {
  override name = "InputError";
}

/** An option or argument that is not allowed. */
export class UsageError extends Error {
  override name = "UsageError";
}
