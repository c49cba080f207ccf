import type { Running, ServeOptions, Server } from "@tripod-mcp/core";
import { type Runtime, serveOn } from "@tripod-mcp/core/adapter";
import { DenoExchange } from "./deno-exchange.ts";
import { Sending } from "./sending.ts";

const bind: Runtime["bind"] = (endpoint, { port, hostname }) => {
  const closer = new AbortController();
  const sending = new Sending();
  const listener = Deno.serve(
    { port, hostname, signal: closer.signal, onListen() {} },
    (request, info) =>
      new Promise<Response>((respond) => endpoint.handle(new DenoExchange(request, respond, info, sending))),
  );
  // After shutdown(), nothing can close a connection whose client stalls, and the process never ends.
  return { port: listener.addr.port, stop: () => sending.finished(), destroy: () => closer.abort() };
};

/** Serves MCP over HTTP, on `Deno.serve`. */
export function serve<C>(server: Server<C>, options?: ServeOptions): Promise<Running> {
  return serveOn({ process, bind }, server, options);
}
