import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import type { Worker } from "node:worker_threads";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Documents, Failure, Health, Senses, Words } from "../../../src/node/server/schemas.js";
import { type Server, startServer } from "../../../src/node/server/server.js";
import { parseLines, polysem } from "../../cli/run.js";

const TEXT = "Exotic plants crowd out native trees.";
const ENDLESS = { text: `${TEXT} `.repeat(2000), options: { sweeps: 10_000 } };

let server: Server;
let thread: Worker;
const warnings = [];

beforeAll(async () => {
  process.on("worker", (worker) => {
    thread = worker;
  });
  const options = { host: "127.0.0.1", port: 0, threads: 1, maxBody: 0.1, maxQueue: 6 };
  server = await startServer(options, (message) => warnings.push(message));
});
afterAll(() => server.stop());

async function call(path, init?) {
  const response = await fetch(server.url + path, init);
  expect(response.headers.get("content-type")).toMatch(/^application\/json/);
  return { status: response.status, headers: response.headers, body: await response.json() };
}
const post = (body, init?) => call("/tag", { method: "POST", body, ...init });
const tag = (json, init?) => post(JSON.stringify(json), init);
const pending = (count) => expect.poll(async () => (await call("/health")).body.pending, { timeout: 9000 }).toBe(count);

async function expectAnswering() {
  await pending(0);
  expect((await tag({ text: "trees" })).body.words).toMatchObject([{ lemma: "tree" }]);
}

/** A request that has sent the start of its body, and stalls. */
function stalled(start = "{") {
  const upload = request(`${server.url}/tag`, { method: "POST" }).on("error", () => {});
  upload.write(start);
  return upload;
}

test.each([
  ["a sentence", TEXT],
  ["nothing", ""],
  ["a text whose answer goes out in parts", `${TEXT} `.repeat(250)],
])("%s gets the command's words", async (_, input) => {
  const { stdout } = await polysem(["tag", "--explain", "--seed", "7"], { input });
  const { body } = await tag({ text: input, options: { explain: true, seed: 7 } });
  expect(body).toEqual({ words: parseLines(stdout) });
  expect(Words.parse(body)).toEqual(body);
});

test("texts are one corpus, and may have ids and labels", async () => {
  const labelled = { id: "b", text: "The plant closed.", labels: [{ start: 4, end: 9, sense: "plant%1:06:01::" }] };
  const texts = [{ text: `${TEXT} `.repeat(150) }, { text: "the" }, labelled];
  const input = texts.map((text) => JSON.stringify(text)).join("\n");
  const { documents } = Documents.parse((await tag({ texts: [texts[0].text, "the", labelled] })).body);
  expect(documents.flat()).toEqual(parseLines((await polysem(["tag", "--from", "jsonl"], { input })).stdout));
  expect(documents.slice(1)).toMatchObject([[], [{ document: "b", sense: "plant%1:06:01::", probability: 1 }, {}]]);
  expect((await tag({ texts: [] })).body).toEqual({ documents: [] });
});

test("lookup takes a word or a sense", async () => {
  const lookUp = async (query) => Senses.parse((await call(`/lookup?q=${encodeURIComponent(query)}`)).body).senses;
  expect(await lookUp("plant%1:06:01::")).toMatchObject([{ synset: "03956922-n" }]);
  expect((await lookUp("swam"))[0].lemma).toBe("swim");
  expect(await lookUp("xyzzyq")).toEqual([]);
});

test("the OpenAPI description covers the routes, and its references lead somewhere", async () => {
  expect(Health.parse((await call("/health")).body).status).toBe("ok");
  const { body } = await call("/openapi.json");
  expect(Object.keys(body.paths)).toEqual(["/tag", "/lookup", "/health"]);
  const names = JSON.stringify(body).match(/(?<="\$ref":"#\/components\/schemas\/)[^"]+/g);
  expect(new Set(names)).toEqual(new Set(Object.keys(body.components.schemas)));
});

test.each([
  ['{"text": "cut', "not JSON"],
  ["", "not JSON"],
  [Buffer.from('{"text": "café"}', "latin1"), "UTF-8"],
  ["null", "the body:"],
  ["{}", "text:"],
  ['{"texts": ["a", 1]}', "texts.1: expected a string"],
  ['{"text": "a", "texts": []}', '"text"'],
  ['{"text": "a", "options": {"alhpa": 1}}', "alhpa"],
  ['{"text": "a", "options": {"sweeps": 1e8}}', "options.sweeps"],
  ['{"text": "a", "options": {"neighbours": 999}}', "neighbours must be"],
  ['{"text": "trees", "labels": [{"start": 0, "end": 5, "sense": "x"}]}', "is not a sense"],
])("%s gets 400", async (body, cause) => {
  expect(await post(body)).toMatchObject({ status: 400, body: { error: expect.stringContaining(cause) } });
  await expectAnswering();
});

test.each([
  ["/lookup", 400],
  ["/tag", 405],
  ["/nothing", 404],
  ["/..%2Fcli.js", 404],
])("GET %s gets %i", async (path, status) => {
  const answer = await call(path);
  expect([answer.status, Failure.safeParse(answer.body).success]).toEqual([status, true]);
});

test("a body over the limit gets 413, whether or not it states its length", async () => {
  const body = JSON.stringify({ text: " ".repeat(100_000) });
  expect((await post(body)).status).toBe(413);
  expect((await post(new Blob([body]).stream(), { duplex: "half" })).status).toBe(413);
  await expectAnswering();
});

test.each([
  ["requests", 6, "{"],
  ["bytes", 4, " ".repeat(100_000)],
])("a queue that is full of %s gets 503, until their clients hang up", async (_, count, start) => {
  const uploads = Array.from({ length: count }, () => stalled(start));
  await pending(count);
  const answer = async () => tag({ text: TEXT }).then(({ status, headers }) => [status, headers.get("retry-after")]);
  await expect.poll(answer).toEqual([503, "1"]);
  for (const upload of uploads) upload.destroy();
  await expectAnswering();
});

test("a client that hangs up frees its thread", async () => {
  await expect(tag(ENDLESS, { signal: AbortSignal.timeout(300) })).rejects.toThrow();
  await expectAnswering();
});

test("a client that hangs up in the middle of its answer frees its place", async () => {
  const upload = stalled(
    JSON.stringify({ text: "They run and break. ".repeat(1500), options: { sweeps: 1, neighbours: 0 } }),
  );
  const [response] = await once(upload.end(), "response");
  response.destroy();
  await expectAnswering();
  expect(warnings).toEqual([]);
});

test("a client that hangs up on pipelined requests frees all their places", async () => {
  const body = JSON.stringify({ text: `${TEXT} `.repeat(100), options: { sweeps: 10_000 } });
  const socket = connect(Number(new URL(server.url).port), "127.0.0.1");
  socket.write(`POST /tag HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${body.length}\r\n\r\n${body}`.repeat(2));
  await pending(2);
  socket.destroy();
  await expectAnswering();
});

test("a thread that dies fails its request, and is replaced", async () => {
  const answer = tag(ENDLESS);
  await pending(1);
  setTimeout(() => thread.terminate(), 200);
  expect(await answer).toMatchObject({ status: 500, body: { error: expect.stringContaining("thread failed") } });
  expect(warnings).toHaveLength(1);
  await expectAnswering();
});
