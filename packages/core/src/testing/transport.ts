import type { AuthOptions, Verifier } from "../auth/options.ts";
import type { Call } from "../dispatch/call.ts";
import type { Item } from "../items/item.ts";
import { Tool } from "../items/tool.ts";
import type { RpcError } from "../jsonrpc/message.ts";
import type { Viewer } from "../registry/access.ts";
import type { Kernel } from "../server/kernel.ts";
import { AddressRules } from "../transports/http/address-rules.ts";
import { Endpoint } from "../transports/http/endpoint.ts";
import { randomId } from "../util/bytes.ts";
import type { JsonObject } from "../util/json.ts";
import { ignore } from "../util/maybe-promise.ts";
import { type HeaderValues, MemoryExchange } from "./memory-exchange.ts";
import { RequestError } from "./request-error.ts";
import type { TestClientOptions } from "./types.ts";

// In memory no body is slow and no stream needs keeping alive, so there is no call for a timer.
const NO_SWEEPER = { add: ignore, delete: ignore };

/** One caller's way into a server: the real HTTP endpoint, with nothing in front of it. */
export class Transport {
  readonly parts: Kernel;
  readonly #endpoint: Endpoint;
  readonly #headers: HeaderValues;
  readonly #exceptions = new Map<string, unknown>();
  readonly #providedTools = new Map<string, Tool>();
  readonly #releases = new Set<Promise<void>>();
  #holdsProviders = false;

  constructor(parts: Kernel, { auth, token = auth && randomId(), headers }: TestClientOptions) {
    this.parts = parts;
    this.#endpoint = new Endpoint(parts, new AddressRules({}), auth && trusting(auth, parts.options.auth), NO_SWEEPER);
    this.#headers = {
      host: "localhost",
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
      authorization: token && `Bearer ${token}`,
      ...headers,
    };
  }

  /**
   * A real client learns of a tool from `tools/list`. This one looks, so that middleware sees no extra request.
   * A provider's tool is known once the server has found it for this caller.
   */
  findTool(name: unknown): Tool | undefined {
    const registered = this.parts.registry.tools.get(name as string);
    if (registered && !registered.visible) return registered.item;
    return this.#providedTools.get(name as string) ?? registered?.item;
  }

  /** The server is attached only while something is under way, so that an idle client holds nothing open. */
  async whileAttached<T>(work: () => Promise<T>): Promise<T> {
    const { observers } = this.parts.reporter;
    const observe = (error: unknown, reference: string): unknown => this.#exceptions.set(reference, error);
    const learn = (item: Item, viewer: Viewer): void => {
      const isOurs = (viewer as Call).peer.inFlight === this.#endpoint.inFlight;
      if (isOurs && item instanceof Tool) this.#providedTools.set(item.key, item);
    };
    await this.parts.lifecycle.attach();
    // A provider's process or connection would otherwise be made anew, and lose its state, for every request.
    if (!this.#holdsProviders && this.parts.registry.hasProviderToStop) {
      this.#holdsProviders = true;
      await this.parts.lifecycle.attach();
    }
    this.parts.registry.observers.add(learn);
    observers.add(observe);
    try {
      return await work();
    } finally {
      this.parts.registry.observers.delete(learn);
      const { calls, tasks } = this.#endpoint.inFlight;
      const release = calls
        .emptied()
        .then(() => tasks.emptied())
        .then(() => this.parts.lifecycle.detach())
        .finally(() => {
          observers.delete(observe);
          this.#releases.delete(release);
        });
      this.#releases.add(release);
      if (calls.size + tasks.size === 0) await release;
    }
  }

  /** `protocol` has the headers that the client works out, and `overrides` those that one request was given. */
  send(method: string, protocol: HeaderValues, message?: JsonObject, overrides?: HeaderValues): MemoryExchange {
    const exchange = new MemoryExchange(method, [protocol, this.#headers, overrides ?? {}], message);
    // Later, as over a network, so that the caller is ready for what comes.
    queueMicrotask(() => this.#endpoint.handle(exchange));
    return exchange;
  }

  failure(request: string, error: RpcError, status: number): RequestError {
    const reference = [...this.#exceptions.keys()].find((each) => error.message.includes(each));
    const options = reference === undefined ? undefined : { cause: this.#exceptions.get(reference) };
    return new RequestError(request, error, status, options);
  }

  async close(): Promise<void> {
    await this.#endpoint.inFlight.drain(0);
    await Promise.all(this.#releases);
    if (!this.#holdsProviders) return;
    this.#holdsProviders = false;
    await this.parts.lifecycle.detach();
  }
}

/** The server's own rules for a caller, with a verifier that vouches for this one. */
function trusting(caller: NonNullable<TestClientOptions["auth"]>, own: AuthOptions | undefined): AuthOptions {
  const verify: Verifier = (_token, { resource }) => ({
    scopes: [],
    audience: resource,
    expiresAt: Infinity,
    ...caller,
  });
  return { ...own, resource: own?.resource ?? "http://localhost/mcp", verify };
}
