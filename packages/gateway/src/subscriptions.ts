import type { Watch } from "@tripod-mcp/core";
import type { Connection } from "./client/connection.ts";
import { Failure, ignore, UpstreamError, within } from "./failure.ts";
import type { Json } from "./json.ts";

/** A subscription at the upstream, and the clients that share it. */
interface Subscription {
  readonly watches: Set<Watch>;
  /** This promise resolves to the function that unsubscribes. */
  opened?: Promise<() => Promise<unknown>> | undefined;
  wasInterrupted?: boolean;
}

const MAX_PARENT_LENGTH = 2048;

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

  /** Tells those who follow the URI, or one that it lies below. */
  updated(uri: string): void {
    for (const watch of this.#byUri.get(uri)?.watches ?? []) watch.changed();
    const parents = new Set<string>();
    for (const { index } of uri.slice(0, MAX_PARENT_LENGTH).matchAll(/[/?#]/g))
      parents.add(uri.slice(0, index)).add(uri.slice(0, index + 1));
    parents.delete(uri);
    for (const parent of parents) for (const watch of this.#byUri.get(parent)?.watches ?? []) watch.changed(uri);
  }

  /** Marks every subscription as closed, since the connection that held them is gone. */
  interrupt(): void {
    for (const subscription of this.#byUri.values())
      Object.assign(subscription, { opened: undefined, wasInterrupted: true });
  }

  /** Opens each subscription that is not open yet. */
  async open(connection: Connection): Promise<void> {
    if (!connection.serverCapabilities.resources?.subscribe) return;
    const opening = Array.from(this.#byUri, ([uri, subscription]) => {
      subscription.opened ??= this.#open(connection, uri, subscription);
      return subscription.opened;
    });
    await Promise.all(opening);
  }

  async #open(connection: Connection, uri: string, subscription: Subscription): Promise<() => Promise<unknown>> {
    const timeoutMs = this.#timeout;
    const interrupt = (): void => {
      Object.assign(subscription, { opened: undefined, wasInterrupted: true });
      this.#onInterrupted();
    };
    try {
      // A new client may have subscribed to the URI while this subscription was still opening, and then it must stay.
      let end = async (): Promise<unknown> =>
        this.#byUri.has(uri) || connection.request("resources/unsubscribe", { uri }, { timeoutMs });
      if (connection.isModern) end = await listen(connection, { resourceSubscriptions: [uri] }, timeoutMs, interrupt);
      else await connection.request("resources/subscribe", { uri }, { timeoutMs });
      // The resource may have changed while the subscription was closed.
      if (subscription.wasInterrupted) this.updated(uri);
      return end;
    } catch (error) {
      // A refusal concerns this URI alone, and trying again would not change it.
      if (error instanceof UpstreamError) return async () => undefined;
      interrupt();
      throw error;
    }
  }
}

/** Opens a 2026-07-28 stream of changes. Resolves to the function that closes it. */
export async function listen(
  connection: Connection,
  notifications: Json,
  timeoutMs: number,
  onInterrupted: () => void,
): Promise<() => Promise<void>> {
  const closing = new AbortController();
  const close = async (): Promise<void> => closing.abort();
  let stream: Promise<unknown> = Promise.resolve();
  const acknowledged = new Promise<void>((onAcknowledged, reject) => {
    stream = connection.request("subscriptions/listen", { notifications }, { signal: closing.signal, onAcknowledged });
    stream.then(() => reject(new Failure("ended its stream of changes at once")), reject);
  });
  await within(timeoutMs, acknowledged, "did not open its stream of changes").catch(async (error: unknown) => {
    await close();
    throw error;
  });
  void stream.catch(ignore).then(() => closing.signal.aborted || connection.isRetired || onInterrupted());
  return close;
}
