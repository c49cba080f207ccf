import process from "node:process";
import type { Running, ServeOptions, Server } from "@tripod-mcp/core";
import { FetchExchange, type Runtime, serveOn } from "@tripod-mcp/core/adapter";

type Info = Deno.ServeHandlerInfo<Deno.NetAddr>;

class DenoExchange extends FetchExchange {
  readonly #info: Info;

  constructor(request: Request, respond: (response: Response) => void, info: Info) {
    super(request, respond);
    this.#info = info;
  }

  override get remoteAddress(): string | undefined {
    try {
      return this.#info.remoteAddr.hostname;
    } catch {
      // Deno forgets the address once the request is answered.
      return undefined;
    }
  }
}

const bind: Runtime["bind"] = (endpoint, { port, hostname }) => {
  const listener = Deno.serve(
    { port, hostname, onListen() {} },
    (request, info) => new Promise<Response>((respond) => endpoint.handle(new DenoExchange(request, respond, info))),
  );
  // Forcing connections shut after shutdown() kills the process, so stragglers are only kept from holding it open.
  return { port: listener.addr.port, stop: () => listener.shutdown(), destroy: () => listener.unref() };
};

/** Serves MCP over HTTP, on `Deno.serve`. */
export function serve<C>(server: Server<C>, options?: ServeOptions): Promise<Running> {
  return serveOn({ process, bind }, server, options);
}
