import type { AuthOptions, Verifier } from "../auth/options.ts";
import type { Call } from "../dispatch/call.ts";
import { ON_EXCEPTION } from "../dispatch/reporter.ts";
import type { Item } from "../items/item.ts";
import { Tool } from "../items/tool.ts";
import type { RpcError } from "../jsonrpc/message.ts";
import type { Requester } from "../registry/access.ts";
import { ON_PROVIDED_ITEM } from "../registry/registry.ts";
import type { Kernel } from "../server/kernel.ts";
import { FetchExchange } from "../transports/fetch/fetch-exchange.ts";
import { AddressRules } from "../transports/http/address-rules.ts";
import { Endpoint } from "../transports/http/endpoint.ts";
import { randomId } from "../util/bytes.ts";
import type { JsonObject } from "../util/json.ts";
import { ignore } from "../util/maybe-promise.ts";
import { type HeaderValues, MemoryExchange } from "./memory-exchange.ts";
import { RequestError } from "./request-error.ts";
import type { TestClientOptions } from "./types.ts";

// In memory no body is slow and no stream needs keeping alive, so no timer is needed.
const NO_SWEEPER = { add: () => ({ end: ignore }) };

/** What a test client learns from inside the server while it has a request under way. */
interface Observer {
  exception(error: unknown, reference: string): void;
  providedItem(item: Item, requester: Requester): void;
}

const observersByKernel = new WeakMap<Kernel, Set<Observer>>();

/** Hooks cannot be removed, so all the test clients of a server share one pair, which calls those that are busy. */
function observersOf(kernel: Kernel): Set<Observer> {
  const known = observersByKernel.get(kernel);
  if (known) return known;
  const observers = new Set<Observer>();
  observersByKernel.set(kernel, observers);
  kernel.hooks.add(ON_EXCEPTION, (error, reference) => {
    for (const observer of observers) observer.exception(error, reference);
  });
  kernel.hooks.add(ON_PROVIDED_ITEM, (item, requester) => {
    for (const observer of observers) observer.providedItem(item, requester);
  });
  return observers;
}

/** Connects one test client to the server's real HTTP endpoint, with no socket in between. */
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
   * A real client learns of a tool from `tools/list`. This one looks in the registry, so that middleware sees no extra request.
   * A provider's tool is known once the server has found it for this caller.
   */
  findTool(name: unknown): Tool | undefined {
    const registered = this.parts.registry.tools.get(name as string);
    if (registered && !registered.visible) return registered.item;
    return this.#providedTools.get(name as string) ?? registered?.item;
  }

  /** The server is attached only while something is under way, so that an idle client holds nothing open. */
  async whileAttached<T>(work: () => Promise<T>): Promise<T> {
    await this.parts.lifecycle.attach();
    // A provider's process or connection would otherwise be made anew, and lose its state, for every request.
    if (!this.#holdsProviders && this.parts.registry.providers.some(({ stop }) => stop !== undefined)) {
      this.#holdsProviders = true;
      await this.parts.lifecycle.attach();
    }
    const observers = observersOf(this.parts);
    const observer: Observer = {
      exception: (error, reference) => void this.#exceptions.set(reference, error),
      providedItem: (item, requester) => {
        const isOurs = (requester as Partial<Call>).peer?.inFlight === this.#endpoint.inFlight;
        if (isOurs && item instanceof Tool) this.#providedTools.set(item.key, item);
      },
    };
    observers.add(observer);
    try {
      return await work();
    } finally {
      const { calls, tasks } = this.#endpoint.inFlight;
      const release = calls
        .emptied()
        .then(() => tasks.emptied())
        .then(() => this.parts.lifecycle.detach())
        .finally(() => {
          observers.delete(observer);
          this.#releases.delete(release);
        });
      this.#releases.add(release);
      if (calls.size + tasks.size === 0) await release;
    }
  }

  /** `protocol` has the headers that the client works out, and `overrides` those that one request was given. */
  send(method: string, protocol: HeaderValues, message?: JsonObject, overrides?: HeaderValues): MemoryExchange {
    const exchange = new MemoryExchange(method, [protocol, this.#headers, overrides ?? {}], message);
    // The request is handled later, as over a network, so that the caller can first get ready for the reply.
    queueMicrotask(() => this.#endpoint.handle(exchange));
    return exchange;
  }

  /** Sends a plain HTTP request, as to a route of an extension. */
  fetch(request: Request): Promise<Response> {
    request.headers.set("host", this.#headers.host ?? "localhost");
    return new Promise((respond) => this.#endpoint.handle(new FetchExchange(request, respond)));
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

/** Gives the server's own auth options, with a verifier that takes any token as this caller's. */
function trusting(caller: NonNullable<TestClientOptions["auth"]>, own: AuthOptions | undefined): AuthOptions {
  const verify: Verifier = (_token, { resource }) => ({
    scopes: [],
    audience: resource,
    expiresAt: Infinity,
    ...caller,
  });
  return { ...own, resource: own?.resource ?? "http://localhost/mcp", verify };
}
