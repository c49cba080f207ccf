import { requireCheckedHosts } from "../../auth/hosts.ts";
import type { ServerlessHost } from "../../backplane/hosting.ts";
import type { Limits } from "../../dispatch/limits.ts";
import { optionsShape } from "../../items/shapes.ts";
import { unavailableRejection } from "../../protocol/rejections.ts";
import { checkUsage } from "../../schema/check.ts";
import type { Kernel } from "../../server/kernel.ts";
import { RESTARTABLE } from "../../server/lifecycle.ts";
import { kernelOf, type Server } from "../../server/server.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { AddressRules, HANDLER_FIELDS, type HandlerOptions, pathShape } from "./address-rules.ts";
import { Endpoint } from "./endpoint.ts";
import type { Exchange } from "./exchange.ts";
import { Reply } from "./reply.ts";
import { RequestSweeper } from "./request-sweeper.ts";

/** What a mounted handler has besides being a function. */
export interface Mounted {
  /** Resolves once the backplane is connected, and rejects if it cannot be. Requests wait for this by themselves. */
  ready(): Promise<void>;
  /** Turns new calls away, lets those in flight finish, ends listeners and closes the backplane. */
  close(): Promise<void>;
}

/** An endpoint that takes the exchanges of somebody else's HTTP server. */
export interface MountedEndpoint extends Mounted {
  readonly limits: Limits;
  handle(exchange: Exchange): void;
}

const handlerShape = optionsShape(HANDLER_FIELDS);

/** What every mounted handler is built on. */
export function mount<C>(server: Server<C>, options: HandlerOptions): MountedEndpoint {
  const parts = kernelOf(server);
  checkUsage(handlerShape, options, "The handler's options");
  requireCheckedHosts(parts.options.auth, options.allowedHosts);
  const mounted = new Mount(parts, new Endpoint(parts, new AddressRules(options)));
  mounted.ready().catch(ignore);
  return mounted;
}

/** Where a serverless adapter's endpoint is, and who may reach it. */
export interface ServerlessOptions extends HandlerOptions {
  /** Default: "/mcp". */
  path?: string | undefined;
  /** A path for a monitor to probe: 200 while calls can be taken, and 503 otherwise. Default: none. */
  healthPath?: string | undefined;
}

export interface ServerlessEndpoint extends MountedEndpoint {
  /** The host has ended what ran the tasks and kept the memory. They fail, and new ones run in the present request. */
  restartTasks(): Promise<void>;
}

const serverlessShape = optionsShape({ ...HANDLER_FIELDS, path: pathShape, healthPath: pathShape }).partial();

/** An endpoint on a host that isolates requests. It starts with the first, as such a host runs nothing before one. */
export function mountServerless<C>(
  server: Server<C>,
  host: ServerlessHost,
  options: ServerlessOptions,
): ServerlessEndpoint {
  const parts = kernelOf(server);
  checkUsage(serverlessShape, options, "The handler's options");
  requireCheckedHosts(parts.options.auth, options.allowedHosts);
  if (parts.options.backplane || parts.options.tasks)
    throw new TypeError(
      `The backplane and tasks options cannot work here, as a connection ends with its request. ${host.remedy}`,
    );
  parts.lifecycle.runOn(host);
  parts.limits.memoryBytes = parts.options.limits?.memoryBytes ?? host.memoryBytes ?? parts.limits.memoryBytes;
  parts.admission.memory.limit = parts.limits.memoryBytes;
  const { path = "/mcp", healthPath } = options;
  const address = new AddressRules(options, { path, healthPath, hostname: "0.0.0.0" });
  const endpoint = new Endpoint(parts, address, undefined, new RequestSweeper(parts.limits, parts.hosting));
  const restartTasks = async (): Promise<void> => {
    await Promise.all(parts.hooks.at(RESTARTABLE).map((service) => parts.lifecycle.restart(service)));
  };
  return Object.assign(new Mount(parts, endpoint), { restartTasks });
}

class Mount implements MountedEndpoint {
  readonly #parts: Kernel;
  readonly #endpoint: Endpoint;
  #isAttached = false;
  #attaching: Promise<void> | undefined;
  #closing: Promise<void> | undefined;

  constructor(parts: Kernel, endpoint: Endpoint) {
    this.#parts = parts;
    this.#endpoint = endpoint;
  }

  get limits(): Limits {
    return this.#endpoint.limits;
  }

  handle(exchange: Exchange): void {
    if (this.#isAttached || this.#closing) this.#endpoint.handle(exchange);
    else {
      const unready = unavailableRejection("The server could not start. Its log says why. Try again shortly");
      const handled = this.ready().then(
        () => this.#endpoint.handle(exchange),
        () => new Reply(this.#endpoint, exchange).refuse(unready),
      );
      this.#parts.hosting.waitUntil(handled);
    }
  }

  readonly ready = (): Promise<void> => {
    this.#attaching ??= this.#parts.lifecycle.attach().then(
      () => {
        this.#isAttached = true;
      },
      (error: unknown) => {
        if (!this.#closing) this.#attaching = undefined;
        this.#parts.reporter.report(error);
        throw error;
      },
    );
    return this.#attaching;
  };

  readonly close = (): Promise<void> => {
    this.#closing ??= Promise.resolve(this.#attaching)
      .catch(ignore)
      .then(() => this.#isAttached && this.#parts.lifecycle.beginDrain())
      .then(() => this.#endpoint.inFlight.drain(this.#parts.limits.drainMs))
      .then(() => (this.#isAttached ? this.#parts.lifecycle.detach() : undefined));
    return this.#closing;
  };
}
