import type { Running, ServeOptions, Server } from "@tripod-mcp/core";
import { type Runtime, serveOn } from "@tripod-mcp/core/adapter";
import { delay } from "@tripod-mcp/core/toolkit";
import { DenoExchange } from "./deno-exchange.ts";

/** Shutdown waits this long for the last short replies to reach the socket. */
const SETTLE_MS = 20;

const bind: Runtime["bind"] = (endpoint, { port, hostname }) => {
  const closer = new AbortController();
  const sending = new Set<Promise<unknown>>();
  const listener = Deno.serve(
    { port, hostname, signal: closer.signal, onListen() {} },
    (request, info) =>
      new Promise<Response>((respond) => endpoint.handle(new DenoExchange(request, respond, info, sending))),
  );
  // After shutdown(), nothing can close a connection whose client stalls, and the process never ends.
  const stop = async (): Promise<void> => {
    await Promise.all(sending);
    await delay(SETTLE_MS);
  };
  return { port: listener.addr.port, stop, destroy: () => closer.abort() };
};

/** Serves MCP over HTTP, on `Deno.serve`. */
export function serve<C>(server: Server<C>, options?: ServeOptions): Promise<Running> {
  return serveOn({ process, bind }, server, options);
}
