import { InputError, UsageError } from "../../core/errors.js";
import { errorAt } from "../../core/source.js";

const BINARY = "binary data, not text (UTF-16 without a byte-order mark needs --encoding utf-16le)";

/** Bytes that are not text in the encoding that was tried. */
export class EncodingError extends InputError {}

/** For a file whose encoding has an option of its own: makes an EncodingError advise that one. */
export function advising(option: string): (error: unknown) => never {
  return (error) => {
    if (error instanceof EncodingError) error.message = error.message.replace("--encoding", option);
    throw error;
  };
}

function countNewlines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/**
 * Decodes by the WHATWG rules: a byte-order mark wins over `label`, and is dropped.
 * The first chunk must hold the whole mark.
 */
export async function* decodeText(
  bytes: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  name: string | undefined,
  label = "utf-8",
): AsyncGenerator<string> {
  // Loading counts at start-up, and that of the East Asian encodings most.
  const { getBOMEncoding, normalizeEncoding, TextDecoder } = await (label === "utf-8"
    ? import("@exodus/bytes/encoding-lite.js")
    : import("@exodus/bytes/encoding.js"));
  if ((normalizeEncoding(label) ?? "replacement") === "replacement") {
    throw new UsageError(`unknown encoding "${label}": use a name such as utf-8, windows-1252 or shift_jis`);
  }

  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let line = 1;
  const failure = (before: string, cause: string): EncodingError =>
    new EncodingError(errorAt(name, line + countNewlines(before), cause).message);
  function decode(chunk: Uint8Array, stream: boolean): string {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? label, { fatal: true });
    let text: string;
    try {
      text = decoder.decode(chunk, { stream });
    } catch {
      const lossy = new TextDecoder(decoder.encoding).decode(chunk);
      // A later chunk may start inside a character, which is no fault.
      const before = lossy.slice(0, Math.max(0, lossy.indexOf("\ufffd", line > 1 ? 3 : 0)));
      const cause = `not valid ${decoder.encoding}: name the encoding with --encoding, such as windows-1252 or shift_jis`;
      throw failure(before, lossy.includes("\0") ? BINARY : cause);
    }
    if (text.includes("\0")) throw failure(text.slice(0, text.indexOf("\0")), BINARY);
    line += countNewlines(text);
    return text;
  }
  for await (const chunk of bytes) yield decode(chunk, true);
  decode(new Uint8Array(), false);
}
