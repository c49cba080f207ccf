import { env, waitUntil } from "cloudflare:workers";
import type { Server } from "@tripod-mcp/core";
import {
  mountServerless,
  type ServerlessEndpoint,
  type ServerlessHost,
  type ServerlessOptions,
} from "@tripod-mcp/core/adapter";
import type { ObjectBackplane } from "./object-backplane.ts";

/** Cloudflare ends a request 30 seconds after its client has gone. */
const GRACE_MS = 25_000;
/** This is half of an isolate's memory. Past all of it, Cloudflare ends every request in the isolate. */
const MEMORY_BYTES = 64 * 1024 * 1024;

const deployments = new WeakMap<object, Deployment>();

/** What a server's Worker and its Durable Object have in common. They may run in one isolate, or in two. */
export class Deployment {
  backplane: ObjectBackplane | undefined;
  readonly #server: Server;
  #options: ServerlessOptions = {};
  #endpoint: ServerlessEndpoint | undefined;

  static of<C>(server: Server<C>): Deployment {
    return deployments.get(server) ?? new Deployment(server as unknown as Server);
  }

  private constructor(server: Server) {
    this.#server = server;
  }

  /** The object's endpoint. It follows the rules of the Worker, which is its only client. */
  get endpoint(): ServerlessEndpoint {
    return this.#endpoint ?? this.mount();
  }

  /** `toWorker` and `toDurableObject` come in either order, and each mounts with what is known so far. */
  mount(options: ServerlessOptions = this.#options): ServerlessEndpoint {
    const { backplane } = this;
    const host: ServerlessHost = {
      remedy: "Export toDurableObject(server) from the Worker, and bind it",
      backplane,
      openSubscriber: backplane && ((events) => backplane.openSubscriber(events)),
      env,
      waitUntil,
      graceMs: GRACE_MS,
      memoryBytes: MEMORY_BYTES,
    };
    this.#endpoint = mountServerless(this.#server, host, options);
    this.#options = options;
    deployments.set(this.#server, this);
    return this.#endpoint;
  }
}
