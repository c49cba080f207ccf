import { DurableObject } from "cloudflare:workers";
import type { BackplaneRecord, BackplaneTable, Server } from "@tripod-mcp/core";
import { Deployment } from "./deployment.ts";
import type { Hub, HubCalls } from "./hub.ts";
import { ObjectBackplane } from "./object-backplane.ts";
import type { Written } from "./stored-tables.ts";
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

  return class extends DurableObject implements HubCalls {
    readonly #hub: Hub;
    readonly #started: Promise<unknown>;

    constructor(ctx: DurableObjectState, env: Cloudflare.Env) {
      super(ctx, env);
      this.#hub = backplane.openHub(ctx.storage);
      // The isolate can outlive an object, and would go on counting the tasks of the last one as running.
      const { endpoint } = deployment;
      this.#started = Promise.allSettled([endpoint.ready(), endpoint.restart()]);
    }

    read(table: BackplaneTable, key: string): Promise<string | undefined> {
      return this.#hub.read(table, key);
    }

    list(table: BackplaneTable): Promise<BackplaneRecord[]> {
      return this.#hub.list(table);
    }

    write(table: BackplaneTable, record: BackplaneRecord, expected?: string | null): Promise<Written> {
      return this.#hub.write(table, record, expected);
    }

    publish(channel: string, message: string): Promise<number> {
      return this.#hub.publish(channel, message);
    }

    override alarm(): Promise<void> {
      return this.#hub.tables.onAlarm();
    }

    /** Takes a listener's WebSocket, or a request that the Worker has handed over. */
    override async fetch(request: Request): Promise<Response> {
      if (request.headers.has("upgrade")) return this.#hub.acceptSocket();
      await this.#started;
      return new Promise((respond) => deployment.endpoint.handle(new WorkerExchange(request, respond)));
    }
  };
}
