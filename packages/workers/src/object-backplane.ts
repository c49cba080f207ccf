import { env } from "cloudflare:workers";
import type { Backplane, BackplaneConnection, BackplaneEvents } from "@tripod-mcp/core";
import type { Subscriber, SubscriberEvents } from "@tripod-mcp/core/adapter";
import { Hub, type HubCalls } from "./hub.ts";
import { SocketSubscriber } from "./socket-subscriber.ts";

type RemoteHub = HubCalls & Rpc.DurableObjectBranded;

/** The backplane that a Durable Object keeps. Each operation is a call of the present request, so none is shared. */
export class ObjectBackplane implements Backplane {
  readonly #binding: string;
  /** The channels that the server itself listens to. Its listeners belong to no request, so they hear inside the object. */
  readonly #serverChannels = new Set<string>();
  #events: BackplaneEvents | undefined;
  /** The hub of the object that was last made in this isolate. */
  #hub: Hub | undefined;

  constructor(binding: string) {
    this.#binding = binding;
  }

  /** Throws if the Worker lacks the binding. */
  namespace(): DurableObjectNamespace<RemoteHub> {
    const namespace = (env as Record<string, DurableObjectNamespace<RemoteHub> | undefined>)[this.#binding];
    if (typeof namespace?.getByName === "function") return namespace;
    throw new Error(
      `The Worker has no Durable Object binding named ${this.#binding}. Bind the class from toDurableObject in durable_objects.bindings, or pass it { binding }`,
    );
  }

  stub(): DurableObjectStub<RemoteHub> {
    return this.namespace().getByName("state");
  }

  /** The object calls this when it is made. */
  openHub(storage: DurableObjectStorage): Hub {
    this.#hub = new Hub(storage, (channel, message) => {
      const isHeard = this.#serverChannels.has(channel);
      if (isHeard) this.#events?.message(channel, message);
      return isHeard;
    });
    return this.#hub;
  }

  async connect(events: BackplaneEvents): Promise<BackplaneConnection> {
    this.#events = events;
    return {
      subscribe: async (channel) => void this.#serverChannels.add(channel),
      unsubscribe: async (channel) => void this.#serverChannels.delete(channel),
      publish: async (channel, message) => this.#reach().publish(channel, message),
      get: async (table, key) => this.#reach().read(table, key),
      list: async (table) => this.#reach().list(table),
      put: async (table, record, expected) => {
        const hub = this.#reach();
        const { outcome, evicted } = await hub.write(table, record, expected);
        if (hub === this.#hub) await this.#hub.tables.stayAwake();
        for (const dropped of evicted) events.evicted?.(table, dropped);
        return outcome;
      },
      close: async () => this.#serverChannels.clear(),
    };
  }

  openSubscriber(events: SubscriberEvents): Subscriber {
    if (this.#hub?.isCurrent) return this.#hub.openSubscriber(events);
    const dial = (): Promise<Response> => this.stub().fetch("http://object/", { headers: { upgrade: "websocket" } });
    return new SocketSubscriber(dial, events);
  }

  /** The object must not call its own stub: each call is billed, and Cloudflare limits the depth of such chains. */
  #reach(): HubCalls {
    return this.#hub?.isCurrent ? this.#hub : this.stub();
  }
}
