import type { Server } from "@tripod-mcp/core";
import type { ServerlessOptions } from "@tripod-mcp/core/adapter";
import { Deployment } from "./deployment.ts";
import { WorkerExchange } from "./worker-exchange.ts";

export interface WorkerOptions extends ServerlessOptions {
  /** Answers every request that is not for one of Tripod's own paths, as a Hono app's `fetch` can. Default: a 404. */
  fallback?:
    | ((request: Request, env: Cloudflare.Env, ctx: ExecutionContext) => Response | Promise<Response>)
    | undefined;
}

/** A Worker's default export. A router can also call its `fetch`. Only a `fallback` needs `env` and `ctx`. */
export interface Worker {
  fetch(request: Request, env?: Cloudflare.Env, ctx?: ExecutionContext): Promise<Response>;
}

/** Serves a server from a Cloudflare Worker: `export default toWorker(server)`. */
export function toWorker<C>(server: Server<C>, options: WorkerOptions = {}): Worker {
  const deployment = Deployment.of(server);
  const endpoint = deployment.mount(options);
  return {
    fetch: (request, env, ctx) =>
      new Promise((respond) => {
        const { backplane } = deployment;
        // A binding that is missing fails every request, and not just the rare one that needs it.
        backplane?.namespace();
        endpoint.handle(new WorkerExchange(request, respond, backplane, [env, ctx]));
      }),
  };
}
