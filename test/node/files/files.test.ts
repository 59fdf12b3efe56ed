import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { readText } from "../../../src/node/files/files.js";
import { collect, folderWith } from "../../helpers.js";

const textOf = async (path, encoding) => (await collect(readText(path, encoding))).join("");
const decode = (bytes, encoding) => textOf(join(folderWith({ f: bytes }), "f"), encoding);
const TEXT = "café “銀行” 😀\r\n".repeat(9000);

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
  ["gzip", gzipSync(TEXT)],
])("%s is read as it is", async (_, bytes) => expect(await decode(bytes)).toBe(TEXT));

test("other encodings are read by name", async () => {
  expect(await decode(Buffer.from([0x93, 0xe9, 0x94]), "windows-1252")).toBe("“é”");
  expect(await decode(Buffer.from([0x8b, 0xe2, 0x8d, 0x73]), "shift_jis")).toBe("銀行");
  await expect(decode("a", "klingon")).rejects.toMatchObject({ name: "UsageError" });
});

test.each([
  [Buffer.concat([Buffer.from(TEXT), Buffer.from("café\n", "latin1")]), "f:9001: not valid utf-8"],
  [Buffer.from("a\n銀").subarray(0, 4), "f:2: not valid utf-8"],
  [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0]), "f:1: binary data"],
  [Buffer.from("text", "utf16le"), "--encoding utf-16le"],
  [gzipSync(TEXT).subarray(0, 200), "f: damaged gzip data"],
])("bad bytes are refused: %#", (bytes, message) => expect(decode(bytes)).rejects.toThrow(message));
