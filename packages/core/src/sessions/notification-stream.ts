import type { Listener } from "../backplane/channels.ts";
import { TableFullError } from "../backplane/table.ts";
import { ChangeListener, costOfFollowing, type ListenerParts } from "../changes/change-listener.ts";
import type { Topics } from "../changes/topics.ts";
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
import type { Sessions } from "./sessions.ts";
import type { StreamMessage, SubscriptionList } from "./subscriptions.ts";

/** `context` and `visible` see this request in place of the stream's. No client can name its id in a cancellation. */
const STAND_IN: RpcRequest = { kind: "request", id: Number.NaN, method: "subscriptions/listen", params: {} };

const LIST_LOST =
  "A session was ended because its subscriptions were lost, so that its client subscribes again. They expire after " +
  "limits.sessionIdleMs with no stream, and outlast a restart only on a shared backplane";

export interface NotificationStreamParts extends ListenerParts {
  readonly dispatcher: Dispatcher;
  readonly sessions: Sessions;
  readonly registry: Registry;
  readonly topics: Topics;
}

export interface NotificationStreamOptions {
  /** The client had the stream before, and may have missed changes. */
  readonly isResumed?: boolean;
  /** The id of the subscription list that the client's last stream followed. If that list is lost, the session ends. */
  readonly expectedListId?: string | undefined;
  /** The stream's messages go out on the connection that carries the session's calls. */
  readonly sharesConnection?: boolean;
  /** This is called once changes are sure to arrive. */
  onOpen?(): void;
  /** This is called whenever `listId` may have changed. */
  onListLoaded?(): void;
}

/** A handshake session's stream of change notifications. It lasts until its call is ended. */
export class NotificationStream implements Listener {
  readonly call: Call;
  readonly #parts: NotificationStreamParts;
  readonly #key: string;
  readonly #channel: string;
  readonly #id = randomId();
  #options: NotificationStreamOptions = {};
  #listener: ChangeListener | undefined;
  /** The stream's own copy of the subscriptions, from which it restores them if the backplane loses them. */
  #list: SubscriptionList | undefined;
  /** This is set until the backplane has been found to hold the list that the client expects. */
  #expectedListId: string | undefined;
  #isConnected = false;
  #isEvicted = false;

  constructor(parts: NotificationStreamParts, peer: Peer, client: Client) {
    this.call = parts.dispatcher.createCall(peer, client, { message: STAND_IN, source: "{}" });
    this.#parts = parts;
    this.#key = sessionKeyOf(this.call);
    this.#channel = parts.sessions.subscriptions.channelOf(this.#key);
  }

  /** The id of the subscription list that the client relies on. It is undefined while the client subscribes to nothing. */
  get listId(): string | undefined {
    return this.#list?.uris.length ? this.#list.id : this.#expectedListId;
  }

  open(options: NotificationStreamOptions = {}): void {
    this.#options = options;
    this.#expectedListId = options.expectedListId;
    // A client with one connection cannot ask for its stream again, so that stream is never refused.
    if (options.sharesConnection) this.#serve().catch((error: unknown) => this.call.fail(error));
    else this.#parts.dispatcher.dispatchStream(this.call, () => this.#serve());
  }

  hear(message: unknown): Promise<void> | undefined {
    const { opened, unsubscribed, isEvicted } = message as StreamMessage;
    if (opened === undefined && !isEvicted) {
      this.#list &&= { id: this.#list.id, uris: this.#list.uris.filter((uri) => uri !== unsubscribed) };
      return this.#load();
    }
    if (isEvicted) this.#isEvicted = true;
    // The specification has each notification go out on one stream alone.
    else if (opened !== this.#id) this.call.cancel("The session opened another stream");
    return undefined;
  }

  async catchUp(): Promise<void> {
    if (this.#isConnected) return this.#load();
    await this.#connect();
    this.#listener?.catchUp();
  }

  async #serve(): Promise<Result> {
    const { call } = this;
    const { channels, sessions, loadContext } = this.#parts;
    const { isResumed, sharesConnection, onOpen } = this.#options;
    // The listener loads a context that it lacks when the first change comes, and tries again if that fails.
    if (!sharesConnection) await loadContext?.(call);
    call.becomeListener(({ message }) => call.cancel(message));
    const listener = new ChangeListener(this.#parts, call, !sharesConnection || loadContext === undefined);
    this.#listener = listener;
    // An open stream is not idle, so its subscriptions must not expire.
    const renew = (): void => channels.backplane.inBackground(this.catchUp());
    const renewal = inBackground(setInterval(renew, sessions.idleMs / 2));
    call.onEnd(() => {
      clearInterval(renewal);
      channels.unlisten(this.#channel, this);
      if (this.#isEvicted) channels.backplane.inBackground(this.#saveForNextStream());
    });
    await this.#connect();
    if (!call.isOver) onOpen?.();
    if (isResumed) listener.catchUp();
    listener.open();
    return new Promise((resolve) => call.onEnd(() => resolve({})));
  }

  /** While the backplane is down the stream opens all the same, since clients soon give up on one that is refused. */
  async #connect(): Promise<void> {
    const { channels, sessions } = this.#parts;
    if (this.call.isOver) return;
    try {
      await channels.listen(this.#channel, this);
      await sessions.subscriptions.takeOverAnonymous(this.call);
      if (await this.#isExpectedListLost()) return await this.#endSession();
      this.#expectedListId = undefined;
      await this.#load(true);
      await channels.broadcast(this.#channel, { opened: this.#id } satisfies StreamMessage);
      this.#isConnected = true;
    } catch (error) {
      if (!(error instanceof Rejected)) throw error;
    }
  }

  async #isExpectedListLost(): Promise<boolean> {
    const { subscriptions } = this.#parts.sessions;
    const expected = this.#expectedListId;
    const isStored = async (): Promise<boolean> => (await subscriptions.get(this.#key))?.id === expected;
    if (expected === undefined || (await isStored())) return false;
    // The client's last stream may still be open on some replica, and then it restores the list from its copy.
    await subscriptions.tellStream(this.#key, {});
    return !(await isStored());
  }

  /** Ending the session is the only way that the protocol has to tell a client that it must subscribe again. */
  async #endSession(): Promise<void> {
    this.#parts.channels.backplane.log.warn("lost-subscriptions", LIST_LOST);
    await this.#parts.sessions.end(this.#key, this.call.caller);
    this.call.cancel("The session ended");
  }

  /** Follows the session's subscriptions. A stream that is opening is refused if its caller has no memory for them. */
  async #load(isOpening = false): Promise<void> {
    const { registry, topics, admission } = this.#parts;
    if (this.call.isOver || this.#expectedListId !== undefined) return;
    await this.#reconcile();
    const uris = this.#list?.uris ?? [];
    const lack = isOpening && uris.length > 0 && admission.checkMemory(this.call.caller, costOfFollowing(uris));
    if (lack) this.call.fail(new Rejected(lack));
    const lists = LIST_KINDS.filter((kind) => registry.offered.has(kind)).map((kind) => topics.list(kind));
    await this.#listener?.replace([...lists, ...uris.map((uri) => topics.resource(uri))]);
    this.#options.onListLoaded?.();
  }

  /** Reads the stored list and renews it, or restores it if the backplane has lost or evicted it. */
  async #reconcile(): Promise<void> {
    const { sessions } = this.#parts;
    const { client, sender, caller } = this.call;
    let list: SubscriptionList | undefined;
    try {
      await sessions.subscriptions.update(this.#key, caller, (stored) => {
        list = reconciled(this.#list, stored);
        const hasEnded = client.session && sessions.hasEnded(client.session, sender.auth);
        return list?.uris.length && !hasEnded ? list : undefined;
      });
      this.#isEvicted = false;
    } catch (error) {
      if (!(error instanceof TableFullError)) throw error;
      this.#isEvicted = true;
    }
    this.#list = list;
  }

  /** Stores the only copy of the subscriptions as the stream closes. If the table is still full, the session ends. */
  async #saveForNextStream(): Promise<void> {
    await this.#reconcile();
    if (this.#isEvicted) await this.#endSession();
    else await this.#parts.channels.broadcast(this.#channel, {} satisfies StreamMessage);
  }
}

/** A stored list with another id was begun after the stream's list was lost, so it holds only the newer subscriptions. */
function reconciled(own?: SubscriptionList, stored?: SubscriptionList): SubscriptionList | undefined {
  if (!own?.uris.length || own.id === stored?.id) return stored;
  return { id: own.id, uris: [...new Set([...own.uris, ...(stored?.uris ?? [])])] };
}
