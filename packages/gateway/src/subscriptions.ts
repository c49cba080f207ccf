import type { SubscriptionFilter } from "@modelcontextprotocol/client";
import type { Watch } from "@tripod-mcp/core";
import type { Connection } from "./connection.ts";
import { ignore } from "./failure.ts";

/** A subscription at the upstream, and the clients that share it. */
interface Subscription {
  readonly watches: Set<Watch>;
  /** This promise resolves to the function that unsubscribes. */
  opened?: Promise<() => Promise<unknown>> | undefined;
  wasInterrupted?: boolean;
}

/** Holds one subscription at the upstream for each URI that any client follows. */
export class Subscriptions {
  readonly #byUri = new Map<string, Subscription>();
  readonly #timeout: number;
  readonly #onInterrupted: () => void;

  constructor(timeoutMs: number, onInterrupted: () => void) {
    this.#timeout = timeoutMs;
    this.#onInterrupted = onInterrupted;
  }

  get size(): number {
    return this.#byUri.size;
  }

  add(uri: string, watch: Watch): void {
    const subscription = this.#byUri.get(uri) ?? { watches: new Set() };
    this.#byUri.set(uri, subscription);
    subscription.watches.add(watch);
    watch.signal.addEventListener("abort", () => {
      subscription.watches.delete(watch);
      if (subscription.watches.size > 0) return;
      this.#byUri.delete(uri);
      subscription.opened?.then((end) => end()).catch(ignore);
    });
  }

  updated(uri: string): void {
    for (const watch of this.#byUri.get(uri)?.watches ?? []) watch.changed();
  }

  /** Marks every subscription as closed, since the connection that held them is gone. */
  interrupt(): void {
    for (const subscription of this.#byUri.values())
      Object.assign(subscription, { opened: undefined, wasInterrupted: true });
  }

  /** Opens each subscription that is not open yet. */
  async open(connection: Connection): Promise<void> {
    if (!connection.client.getServerCapabilities()?.resources?.subscribe) return;
    const opening = Array.from(this.#byUri, ([uri, subscription]) => {
      subscription.opened ??= this.#open(connection, uri, subscription);
      return subscription.opened;
    });
    await Promise.all(opening);
  }

  async #open(connection: Connection, uri: string, subscription: Subscription): Promise<() => Promise<unknown>> {
    const { client, isModern } = connection;
    const timeout = this.#timeout;
    const interrupt = (): void => {
      Object.assign(subscription, { opened: undefined, wasInterrupted: true });
      this.#onInterrupted();
    };
    try {
      // A new client may have subscribed to the URI while this subscription was still opening, and then it must stay.
      let end = async (): Promise<unknown> => this.#byUri.has(uri) || client.unsubscribeResource({ uri }, { timeout });
      if (isModern) end = await listen(connection, { resourceSubscriptions: [uri] }, timeout, interrupt);
      else await client.subscribeResource({ uri }, { timeout });
      // The resource may have changed while the subscription was closed.
      if (subscription.wasInterrupted) this.updated(uri);
      return end;
    } catch (error) {
      interrupt();
      throw error;
    }
  }
}

/** Opens a 2026-07-28 stream of changes. Resolves to the function that closes it. */
export async function listen(
  connection: Connection,
  filter: SubscriptionFilter,
  timeout: number,
  onInterrupted: () => void,
) {
  const stream = await connection.client.listen(filter, { timeout });
  void stream.closed.then((cause) => cause === "local" || connection.isClosed || onInterrupted());
  return (): Promise<void> => stream.close();
}
