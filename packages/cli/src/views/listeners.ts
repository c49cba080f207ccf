import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";

export interface Listener {
  readonly origin: string;
  close(): void;
}

export const HTML = "text/html; charset=utf-8";

/**
 * Serves on a free port of loopback, to its own pages alone. A site that has pointed its name at this machine sends
 * another `Host`, and a script of any other site sends another `Origin`.
 */
export async function listen(handle: RequestListener): Promise<Listener> {
  const server = createServer((request, response) => {
    const { host, origin: sender = origin } = request.headers;
    response.setHeader("cache-control", "no-store").setHeader("x-content-type-options", "nosniff");
    if (`http://${host}` === origin && sender === origin) handle(request, response);
    else response.writeHead(403).end("Open the address that tripod dev printed.");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { origin, close: () => server.close().closeAllConnections() };
}
