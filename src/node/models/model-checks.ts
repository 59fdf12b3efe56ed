/** Tells a model's files from what mirrors, proxies and Git leave in their place. Neither status nor type can be trusted. */

/** A field without which the file is of no use. */
const NEEDED: Record<string, string | undefined> = { "config.json": "model_type", "tokenizer.json": "model" };

/** The number of `graph` in ONNX's ModelProto. */
const GRAPH_FIELD = 7;
const [VARINT, LENGTH_DELIMITED] = [0, 2];

/** Whether the bytes are a whole row of Protocol Buffers fields, of ModelProto's two kinds, with a graph among them. */
function isOnnx(bytes: Uint8Array): boolean {
  let at = 0;
  function varint(): number {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = bytes[at++] ?? 0;
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }
  let hasGraph = false;
  while (at < bytes.length) {
    const [tag, value] = [varint(), varint()];
    if (tag % 8 === LENGTH_DELIMITED) at += value;
    else if (tag % 8 !== VARINT) return false;
    hasGraph ||= tag === GRAPH_FIELD * 8 + LENGTH_DELIMITED;
  }
  return hasGraph && at === bytes.length;
}

function isSettings(file: string, bytes: Uint8Array): boolean {
  try {
    const settings = JSON.parse(new TextDecoder().decode(bytes));
    const needed = NEEDED[file];
    return !Array.isArray(settings) && !("error" in settings) && (needed === undefined || needed in settings);
  } catch {
    return false;
  }
}

/** Why `bytes` cannot be the model's `file`, if they cannot. */
export function faultOf(file: string, bytes: Uint8Array): string | undefined {
  const weights = file.endsWith(".onnx");
  if (weights ? isOnnx(bytes) : isSettings(file, bytes)) return undefined;
  const head = new TextDecoder().decode(bytes.subarray(0, 200)).trimStart();
  if (head.startsWith("<")) return "a web page in place of the file";
  if (head.startsWith("version https://git-lfs")) return "a Git LFS pointer in place of the file";
  return weights ? "not a whole ONNX model" : "not a model's settings in JSON";
}
