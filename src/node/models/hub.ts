import { setTimeout } from "node:timers/promises";
import { InputError } from "../../core/errors.js";
import { faultOf } from "./model-checks.js";

const ATTEMPTS = 5;
/** The hub counts requests in windows of five minutes. A longer wait is not worth sitting through. */
const LONGEST_WAIT_SECONDS = 300;
const BUSY = [429, 500, 502, 503, 504];
const NOT_GIVEN = [401, 403, 404];

/** How long the server asks to be left alone: by `Retry-After`, in seconds or as a date, or by the hub's `RateLimit`. */
function secondsAsked(headers: Headers): number | undefined {
  const asked = headers.get("retry-after") ?? headers.get("ratelimit")?.match(/\bt=(\d+)/)?.[1] ?? "";
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(0, Math.ceil(seconds));
}

/** A model's file from Hugging Face or its mirror, checked; or the status with which it is withheld or not found. */
export async function fetchFile(
  model: string,
  file: string,
  warn: (message: string) => void,
): Promise<Uint8Array | number> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const hub = (HF_ENDPOINT || "https://huggingface.co").replace(/\/$/, "");
  const headers = HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : undefined;
  const failed = (cause: string, advice: string): InputError =>
    new InputError(`${model}: cannot download the model from ${hub} (${cause}); ${advice}, or give --encoder a folder`);
  const unreachable = (error: Error): never => {
    const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
    throw failed(code ?? message, "connect");
  };

  for (let attempt = 1; ; attempt++) {
    const response = await fetch(`${hub}/${model}/resolve/main/${file}`, { headers }).catch(unreachable);
    const bytes = new Uint8Array(await response.arrayBuffer().catch(unreachable));
    const { status } = response;
    if (NOT_GIVEN.includes(status)) return status;
    if (response.ok) {
      const fault = faultOf(file, bytes);
      if (fault) throw failed(`${file}: ${fault}`, "check the mirror or proxy");
      return bytes;
    }
    const seconds = secondsAsked(response.headers) ?? 2 ** (attempt - 1);
    if (!BUSY.includes(status) || attempt === ATTEMPTS || seconds > LONGEST_WAIT_SECONDS) {
      const token = status === 429 && !HF_TOKEN ? ", set HF_TOKEN for a higher limit" : "";
      throw failed(`status ${status}`, `try later${token}`);
    }
    warn(`${hub} is busy (status ${status}); trying again in ${seconds} s`);
    await setTimeout(1000 * seconds);
  }
}
