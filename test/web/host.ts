import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";

/** A plain static host, which compresses nothing and counts what it sends. */
export async function host(root: string) {
  const paths: string[] = [];
  const sockets = [];
  const app = new Hono().use(serveStatic({ root }));
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  server.on("request", ({ url }) => paths.push(url)).on("connection", (socket) => sockets.push(socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    paths,
    sent: () => sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0),
    close: () => server.close().closeAllConnections(),
  };
}
