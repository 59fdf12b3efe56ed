import { setImmediate } from "node:timers/promises";
import type { HttpBindings } from "@hono/node-server";
import { type Context, Hono } from "hono";
import { HTTPException } from "hono/http-exception";
import { stream } from "hono/streaming";
import { getMimeType } from "hono/utils/mime";
import type { z } from "zod";
import manifest from "../../../package.json" with { type: "json" };
import { InputError, UsageError } from "../../errors.js";
import type { Tagger } from "../../library/tagger.js";
import type { TaggedWord } from "../../model/word.js";
import type { Gate } from "./gate.js";
import { describeApi } from "./openapi.js";
import { ManyTexts, OneText } from "./schemas.js";
import type { Site } from "./site.js";

type Env = { Bindings: HttpBindings };

/** Words that are turned into JSON in one turn of the event loop: a few milliseconds' worth. */
const BATCH = 500;

/** A client that reads nothing of its answer for this long loses it, and its place in the queue. */
const STALLED_MS = 60_000;

const METHODS = { "/tag": "POST", "/lookup": "GET", "/health": "GET", "/openapi.json": "GET" };

function parseJson(body: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(body));
  } catch (error) {
    throw new InputError(`the body is not JSON in UTF-8, such as {"text": "..."}: ${(error as Error).message}`);
  }
}

function parseTagRequest(body: Uint8Array): z.infer<typeof OneText | typeof ManyTexts> {
  const json = parseJson(body);
  const { data, error } = ("texts" in Object(json) ? ManyTexts : OneText).safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${path.join(".") || "the body"}: ${message}`);
}

/** The JSON of the documents' arrays, with commas between them, in parts of about BATCH words. */
function* inParts(documents: TaggedWord[][]): Generator<string> {
  let [part, count] = ["", 0];
  for (const [index, words] of documents.entries()) {
    part += index > 0 ? ",[" : "[";
    for (const [at, word] of words.entries()) {
      part += (at > 0 ? "," : "") + JSON.stringify(word);
      if (++count % BATCH > 0) continue;
      yield part;
      part = "";
    }
    part += "]";
  }
  yield part;
}

/** A megabyte of text makes fifty of JSON. A long answer goes out in parts, and other requests are served between. */
function sendWords(c: Context<Env>, before: string, documents: TaggedWord[][], after: string): Response {
  c.header("Content-Type", "application/json");
  const count = documents.reduce((sum, { length }) => sum + length, 0);
  if (count < BATCH) return c.body(before + [...inParts(documents)].join("") + after);
  c.env.outgoing.setTimeout(STALLED_MS);
  return stream(c, async (output) => {
    await output.write(before);
    for (const part of inParts(documents)) {
      if (output.aborted) return;
      await output.write(part);
      await setImmediate();
    }
    await output.write(after);
  });
}

/** The routes of `polysem serve`. Every failure is answered as `{"error": "..."}`. */
export function createApi(tagger: Tagger, gate: Gate, site: Site, warn: (message: string) => void): Hono<Env> {
  const app = new Hono<Env>();

  app.post("/tag", async (c) => {
    const { readBody, signal } = gate.admit(c.env);
    const request = parseTagRequest(await readBody());
    const options = { ...request.options, signal };
    if ("text" in request) return sendWords(c, '{"words":', [await tagger.tag(request, options)], "}");
    return sendWords(c, '{"documents":[', await tagger.tagCorpus(request.texts, options), "]}");
  });

  app.get("/lookup", async (c) => {
    const query = c.req.query("q");
    if (!query) throw new InputError("q must be a word or a sense, as in /lookup?q=plants");
    gate.admit(c.env);
    return c.json({ senses: await tagger.lookup(query) });
  });

  app.get("/health", (c) => {
    gate.checkOpen();
    return c.json({ status: "ok", version: manifest.version, pending: gate.pending });
  });

  const description = describeApi();
  app.get("/openapi.json", (c) => c.json(description));

  for (const [path, method] of Object.entries(METHODS)) {
    app.all(path, (c) => c.json({ error: `${path} takes ${method}` }, 405, { Allow: method }));
  }

  app.get("/:name?", async (c) => {
    const name = c.req.param("name") ?? "index.html";
    const read = site.get(name);
    if (!read) return c.notFound();
    // The model's files are asked for with a digest of their content.
    const caching = c.req.query("v") ? "max-age=31536000, immutable" : "no-cache";
    const headers = { "Content-Type": getMimeType(name) ?? "application/octet-stream", "Cache-Control": caching };
    return c.body((await read()) as Uint8Array<ArrayBuffer>, 200, headers);
  });

  app.notFound((c) => c.json({ error: "no such path; /openapi.json lists them" }, 404));

  app.onError((error, c) => {
    const body = { error: error.message };
    if (error instanceof InputError || error instanceof UsageError) return c.json(body, 400);
    if (error instanceof HTTPException) {
      return c.json(body, error.status, error.status === 503 ? { "Retry-After": "1" } : {});
    }
    // A client that has hung up is no failure of the server's.
    if (c.env.outgoing.socket?.destroyed === false) warn(`${c.req.method} ${c.req.path}: ${error.message}`);
    return c.json(body, 500);
  });
  return app;
}
