import xxhash from "xxhash-wasm";
import { InputError } from "./errors.js";

/*
 * The layout of packs and domain files, little-endian:
 *   8 bytes magic | u64 XXH64 of all that follows | u32 version | u32 header length | JSON header | arrays
 * Arrays start at multiples of 16 bytes, so that they are used where they lie.
 */
const CHECKED_FROM = 16;
const HEADER_AT = 24;
const ARRAY_TYPES = { Int8Array, Uint8Array, Uint16Array, Int32Array, Float32Array };

export type StoredArray = Int8Array | Uint8Array | Uint16Array | Int32Array | Float32Array;
type Arrays<T> = { [Name in keyof T]: StoredArray | undefined };
type Directory = [name: string, type: keyof typeof ARRAY_TYPES, length: number][];

export interface Format {
  /** Eight ASCII characters. */
  magic: string;
  /** The newest. Later versions only add arrays, so every earlier one is read too. */
  version: number;
  /** What messages call such a file. */
  description: string;
}

export interface Container<Meta, T> {
  meta: Meta;
  arrays: T;
  checksum: string;
}

const aligned = (offset: number): number => Math.ceil(offset / 16) * 16;

let hashers: ReturnType<typeof xxhash> | undefined;

/** XXH64 of strings and arrays, as sixteen hexadecimal digits. It goes in slices, so that the hasher stays small. */
export async function digest(parts: (string | ArrayBufferView)[]): Promise<string> {
  hashers ??= xxhash();
  const hasher = (await hashers).create64();
  for (const part of parts) {
    const bytes =
      typeof part === "string"
        ? new TextEncoder().encode(part)
        : new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
    for (let at = 0; at < bytes.length; at += 1 << 18) hasher.update(bytes.subarray(at, at + (1 << 18)));
  }
  return hasher.digest().toString(16).padStart(16, "0");
}

export async function writeContainer<T extends Arrays<T>>(
  format: Format,
  meta: object,
  arrays: T,
): Promise<Uint8Array> {
  const parts = Object.entries(arrays as Record<string, StoredArray>);
  const directory = parts.map(([name, array]) => [name, array[Symbol.toStringTag], array.length]);
  const header = new TextEncoder().encode(JSON.stringify({ meta, directory }));
  let at = aligned(HEADER_AT + header.length);
  const bytes = new Uint8Array(parts.reduce((size, [, array]) => size + aligned(array.byteLength), at));
  for (const [, array] of parts) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), at);
    at += aligned(array.byteLength);
  }
  const view = new DataView(bytes.buffer);
  bytes.set(new TextEncoder().encode(format.magic));
  view.setUint32(16, format.version, true);
  view.setUint32(20, header.length, true);
  bytes.set(header, HEADER_AT);
  view.setBigUint64(8, BigInt(`0x${await digest([bytes.subarray(CHECKED_FROM)])}`), true);
  return bytes;
}

export async function readContainer<Meta, T extends Arrays<T>>(
  format: Format,
  source: Uint8Array,
  name: string,
): Promise<Container<Meta, T>> {
  const bytes = source.byteOffset % 4 === 0 ? source : new Uint8Array(source);
  const text = (from: number, to: number): string => new TextDecoder().decode(bytes.subarray(from, to));
  if (text(0, 8) !== format.magic) throw new InputError(`${name}: not a polysem ${format.description}`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const checksum = await digest([bytes.subarray(CHECKED_FROM)]);
  if (bytes.length < HEADER_AT || view.getBigUint64(8, true) !== BigInt(`0x${checksum}`)) {
    throw new InputError(`${name}: the ${format.description} is damaged or cut short (its checksum does not match)`);
  }
  const version = view.getUint32(16, true);
  if (version < 1 || version > format.version) {
    throw new InputError(
      `${name}: the ${format.description} has format version ${version}, and this polysem reads up to version ${format.version}`,
    );
  }
  const headerEnd = HEADER_AT + view.getUint32(20, true);
  const { meta, directory } = JSON.parse(text(HEADER_AT, headerEnd)) as { meta: Meta; directory: Directory };
  const arrays: Record<string, StoredArray> = {};
  let at = aligned(headerEnd);
  for (const [key, type, length] of directory) {
    arrays[key] = new ARRAY_TYPES[type](bytes.buffer as ArrayBuffer, bytes.byteOffset + at, length);
    at += aligned(arrays[key].byteLength);
  }
  return { meta, arrays: arrays as T, checksum };
}
