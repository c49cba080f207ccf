import { once } from "node:events";
import { createServer } from "node:https";
import { text } from "node:stream/consumers";
import { certify } from "@tripod-mcp/harness";
import { Log } from "./log.js";

export { NEEDS_OPENSSL } from "@tripod-mcp/harness";

/** What the stand-in resolver gives for "localhost". Where the system has it, the real one would give another. */
export const RESOLVED = process.platform === "linux" ? "127.0.0.2" : "127.0.0.1";

/** An HTTPS server on loopback, whose certificate names "localhost" alone. */
export async function startReceiver() {
  const { ca, ...tls } = certify();
  const routes = new Map();
  const servers = [];
  let port = 0;
  async function handle(request, response) {
    const { headers, socket, url } = request;
    const raw = await text(request);
    const route = routes.get(url);
    const post = { headers, raw, body: JSON.parse(raw), address: socket.localAddress, servername: socket.servername };
    route.posts.add(post);
    const reply = await route.answer(post, new Request(route.url, { method: "POST", headers, body: raw }));
    if (reply instanceof Response) response.writeHead(reply.status, [...reply.headers].flat()).end(await reply.text());
    else if (typeof reply === "number") response.writeHead(reply).end();
    else response.end(JSON.stringify({ challenge: post.body.challenge }));
  }
  for (const address of new Set(["127.0.0.1", RESOLVED])) {
    const server = createServer(tls, (request, response) => handle(request, response).catch(() => response.destroy()));
    await once(server.listen(port, address), "listening");
    port = server.address().port;
    servers.push(server);
  }
  return {
    ca,
    /** A URL of its own. `answer` gives a status or a `Response`. With neither, it accepts, and echoes a challenge. */
    route(answer = () => {}) {
      const path = `/hooks/${routes.size}`;
      const route = { url: `https://localhost:${port}${path}`, posts: new Log(), answer };
      routes.set(path, route);
      return route;
    },
    stop() {
      for (const server of servers) server.close().closeAllConnections();
    },
  };
}
