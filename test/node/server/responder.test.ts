import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { Responder } from "../../../src/node/server/responder.js";

const PARTS = ["a", "b", "c", "d"].map((letter) => letter.repeat(80_000));

async function answerOf(answers: Responder) {
  async function* parts() {
    for (const part of PARTS) yield Buffer.from(part);
  }
  const server = createServer((_, outgoing) =>
    answers
      .send(outgoing, "text/plain", parts(), new AbortController().signal)
      .catch(({ message }) => outgoing.end(message)),
  );
  onTestFinished(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return (await fetch(`http://127.0.0.1:${server.address().port}`)).text();
}

test("an answer that does not fit in memory comes whole from a file", async () => {
  expect(await answerOf(new Responder(200_000))).toBe(PARTS.join(""));
});

test("only such an answer needs the temporary folder, and a sent one frees its room", async () => {
  vi.stubEnv("TMPDIR", "no such folder");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await answerOf(new Responder(200_000))).toContain("TMPDIR names another");
  const roomy = new Responder(400_000);
  for (let i = 0; i < 2; i++) expect(await answerOf(roomy)).toBe(PARTS.join(""));
});
