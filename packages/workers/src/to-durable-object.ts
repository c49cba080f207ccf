import type { DurableObject } from "cloudflare:workers";
import type { Server } from "@tripod-mcp/core";
import { Deployment } from "./deployment.ts";
import { Hub } from "./hub.ts";
import { ObjectBackplane } from "./object-backplane.ts";
import { WorkerExchange } from "./worker-exchange.ts";

export interface DurableObjectOptions {
  /** The name under which the class is bound. Default: "MCP_STATE". */
  binding?: string | undefined;
}

/** Makes the class that keeps a server's state and runs its tasks: `export const McpState = toDurableObject(server)`. */
export function toDurableObject<C>(
  server: Server<C>,
  { binding = "MCP_STATE" }: DurableObjectOptions = {},
): new (
  ctx: DurableObjectState,
  env: Cloudflare.Env,
) => DurableObject {
  const deployment = Deployment.of(server);
  const backplane = new ObjectBackplane(binding);
  deployment.backplane = backplane;
  deployment.mount();

  return class extends Hub {
    readonly #started: Promise<unknown>;

    constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
      super(ctx, env);
      // The isolate can outlive an object, and would go on counting the tasks of the last one as running.
      const { endpoint } = deployment;
      this.#started = Promise.allSettled([endpoint.ready(), endpoint.restartTasks()]);
    }

    override publish(channel: string, message: string): number {
      return super.publish(channel, message) + Number(backplane.tellServer(channel, message));
    }

    override async fetch(request: Request): Promise<Response> {
      if (request.headers.has("upgrade")) return super.fetch(request);
      await this.#started;
      return new Promise((respond) => deployment.endpoint.handle(new WorkerExchange(request, respond)));
    }
  };
}
