import type { Listener } from "../backplane/channels.ts";
import { TableFullError } from "../backplane/table.ts";
import type { Topics } from "../changes/topics.ts";
import { costOfFollowing, Watcher, type WatcherParts } from "../changes/watcher.ts";
import type { Call, Peer } from "../dispatch/call.ts";
import type { Dispatcher } from "../dispatch/dispatcher.ts";
import { LIST_KINDS } from "../items/item.ts";
import type { RpcRequest } from "../jsonrpc/message.ts";
import type { Client } from "../protocol/envelope.ts";
import { Rejected } from "../protocol/errors.ts";
import type { Result } from "../protocol/types.ts";
import type { Registry } from "../registry/registry.ts";
import { randomId } from "../util/bytes.ts";
import { inBackground } from "../util/timers.ts";
import { sessionKeyOf } from "./session-key.ts";
import type { FeedMessage, Sessions } from "./sessions.ts";

/** The stand-in for a request that `context` and `visible` see. No client can name its id in a cancellation. */
const FEED_REQUEST: RpcRequest = { kind: "request", id: Number.NaN, method: "subscriptions/listen", params: {} };

export interface FeedParts extends WatcherParts {
  readonly dispatcher: Dispatcher;
  readonly sessions: Sessions;
  readonly registry: Registry;
  readonly topics: Topics;
}

export interface FeedOptions {
  /** The client had the stream before, and may have missed changes. */
  readonly isResumed?: boolean;
  /** Its messages go out on the connection that carries the session's calls. */
  readonly sharesConnection?: boolean;
  /** Changes are now sure to arrive. */
  onOpen?(): void;
}

/** A handshake session's stream of change notifications. It lasts until its call is ended. */
export class Feed implements Listener {
  readonly call: Call;
  readonly #parts: FeedParts;
  readonly #key: string;
  readonly #channel: string;
  readonly #id = randomId();
  #watcher: Watcher | undefined;
  #uris: string[] = [];
  #isAnnounced = false;
  #isEvicted = false;

  constructor(parts: FeedParts, peer: Peer, client: Client) {
    this.call = parts.dispatcher.createCall(peer, client, { message: FEED_REQUEST, source: "{}" });
    this.#parts = parts;
    this.#key = sessionKeyOf(this.call);
    this.#channel = parts.sessions.feedChannel(this.#key);
  }

  open(options: FeedOptions = {}): void {
    // A client with one connection cannot ask for its stream again, so that one is never refused.
    if (!options.sharesConnection) this.#parts.dispatcher.dispatchStream(this.call, () => this.#serve(options, false));
    else this.#serve(options, true).catch((error: unknown) => this.call.fail(error));
  }

  hear(message: unknown): Promise<void> | undefined {
    const { opened, unsubscribed, isEvicted } = message as FeedMessage;
    if (opened === undefined && !isEvicted) {
      this.#uris = this.#uris.filter((uri) => uri !== unsubscribed);
      return this.#load();
    }
    if (isEvicted) this.#isEvicted = true;
    // Each notification must go out on one stream alone.
    else if (opened !== this.#id) this.call.cancel("The session opened another stream");
    return undefined;
  }

  async catchUp(): Promise<void> {
    if (this.#isAnnounced) return this.#load();
    await this.#connect();
    this.#watcher?.catchUp();
  }

  async #serve({ isResumed, onOpen }: FeedOptions, loadsContextLater: boolean): Promise<Result> {
    const { call } = this;
    const { channels, sessions, loadContext } = this.#parts;
    // The watcher loads a context that it lacks when the first change comes, and tries again if that fails.
    if (!loadsContextLater) await loadContext?.(call);
    call.becomeListener(({ message }) => call.cancel(message));
    const watcher = new Watcher(this.#parts, call, !loadsContextLater || loadContext === undefined);
    this.#watcher = watcher;
    // An open stream is not idle, so its subscriptions must not expire.
    const renewal = inBackground(setInterval(() => channels.backplane.inBackground(this.#load()), sessions.idleMs / 2));
    call.onEnd(() => {
      clearInterval(renewal);
      channels.unlisten(this.#channel, this);
      if (this.#isEvicted) channels.backplane.inBackground(this.#handOver());
    });
    await this.#connect();
    if (!call.isOver) onOpen?.();
    if (isResumed) watcher.catchUp();
    watcher.open();
    return new Promise((resolve) => call.onEnd(() => resolve({})));
  }

  /** While the backplane is down the stream opens all the same, since clients soon give up on one that is refused. */
  async #connect(): Promise<void> {
    const { channels } = this.#parts;
    if (this.call.isOver) return;
    try {
      await channels.listen(this.#channel, this);
      await this.#parts.sessions.takeOverAnonymous(this.call);
      await this.#load(true);
      await channels.broadcast(this.#channel, { opened: this.#id } satisfies FeedMessage);
      this.#isAnnounced = true;
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
    }
  }

  /** Follows the session's subscriptions. A stream that is opening is refused if its caller has no room for them. */
  async #load(isOpening = false): Promise<void> {
    const { registry, topics, admission } = this.#parts;
    if (this.call.isOver) return;
    await this.#store();
    const lack =
      isOpening && this.#uris.length > 0 && admission.checkMemory(this.call.caller, costOfFollowing(this.#uris));
    if (lack) this.call.fail(new Rejected(lack));
    const lists = LIST_KINDS.filter((kind) => registry.offered.has(kind)).map((kind) => topics.list(kind));
    await this.#watcher?.replace([...lists, ...this.#uris.map((uri) => topics.resource(uri))]);
  }

  /** Reads the subscriptions and renews them, or puts them back if the backplane has lost or dropped them. */
  async #store(): Promise<void> {
    const { sessions } = this.#parts;
    const { client, sender, caller } = this.call;
    let data: string[] = [];
    try {
      const stored = await sessions.subscriptions.update(this.#key, (present = this.#uris) => {
        data = this.#isEvicted ? [...new Set([...this.#uris, ...present])] : present;
        const hasEnded = client.session && sessions.hasEnded(client.session, sender.auth);
        return data.length > 0 && !hasEnded ? { data, ttlMs: sessions.idleMs, holder: caller } : undefined;
      });
      this.#isEvicted = false;
      this.#uris = stored ?? [];
    } catch (error) {
      if (!(error instanceof TableFullError)) throw error;
      this.#isEvicted = true;
      this.#uris = data;
    }
  }

  /** Stores the only copy of the subscriptions, for the session's next stream. With no room for it, the session ends. */
  async #handOver(): Promise<void> {
    await this.#store();
    if (this.#isEvicted) await this.#parts.sessions.end(this.#key, this.call.caller);
    else await this.#parts.channels.broadcast(this.#channel, {} satisfies FeedMessage);
  }
}
