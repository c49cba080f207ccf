import type { Server } from "@tripod-mcp/core";
import type { ServerlessOptions } from "@tripod-mcp/core/adapter";
import { Deployment } from "./deployment.ts";
import { WorkerExchange } from "./worker-exchange.ts";

export type WorkerOptions = ServerlessOptions;

/** A Worker's default export. A router can also call its `fetch` with the request alone. */
export interface Worker {
  fetch(request: Request): Promise<Response>;
}

/** Serves a server from a Cloudflare Worker: `export default toWorker(server)`. */
export function toWorker<C>(server: Server<C>, options: WorkerOptions = {}): Worker {
  const deployment = Deployment.of(server);
  const endpoint = deployment.mount(options);
  return {
    fetch: (request) =>
      new Promise((respond) => {
        const { backplane } = deployment;
        // A binding that is missing fails every request, and not just the rare one that needs it.
        backplane?.namespace();
        endpoint.handle(new WorkerExchange(request, respond, backplane));
      }),
  };
}
