import type { Channels, Listener } from "../backplane/channels.ts";
import type { Admission } from "../dispatch/admission.ts";
import type { Call } from "../dispatch/call.ts";
import type { ContextLoader } from "../dispatch/context-loader.ts";
import { notificationMessage } from "../jsonrpc/message.ts";
import { Meta } from "../protocol/envelope.ts";
import { Rejected } from "../protocol/errors.ts";
import type { StartWatch } from "../registry/provider.ts";
import type { JsonObject } from "../util/json.ts";
import { andThen, isPromise, orElse } from "../util/maybe-promise.ts";
import type { Reservation } from "../util/shares.ts";
import { inBackground, type Timer } from "../util/timers.ts";

/** A topic is a list, a resource or an extension's channel that a client subscribes to. */
export interface Topic {
  readonly channel: string;
  /** Gives the providers that report its changes to each client directly, and not through the channel. */
  sourcesFor?(call: Call): readonly StartWatch[];
  /** Says whether a message is worth loading the context again. By default every message is. */
  mayConcern?(call: Call, message: unknown): boolean;
  /** Notifies the client of a message. An undefined message means that some may have been missed. A failure is retried. */
  tell(listener: ChangeListener, message?: unknown): unknown;
}

export interface ListenerParts {
  readonly channels: Channels;
  readonly admission: Admission;
  readonly loadContext: ContextLoader | undefined;
}

/** Access is judged on a context that is at most this old, so a caller who loses it soon stops hearing changes. */
const MAX_CONTEXT_AGE_MS = 3000;
const RETRY_MS = 1000;
const MAX_HELD_MESSAGES = 100;
/** Following one channel takes this much memory on Node, besides the copies of its name. */
const TOPIC_BYTES = 900;
const BYTES_PER_CHARACTER = 4;

/** Estimates the memory, in bytes, that following these channels takes. */
export function costOfFollowing(names: readonly string[]): number {
  return names.reduce((sum, name) => sum + TOPIC_BYTES + name.length * BYTES_PER_CHARACTER, 0);
}

/** Turns the messages of channels into notifications on one stream, in either era. */
export class ChangeListener implements Listener {
  readonly call: Call;
  readonly #parts: ListenerParts;
  readonly #topics = new Map<string, Topic>();
  /** These messages, by channel, wait for the stream to open or for a fresh context. It is undefined while none need wait. */
  #held: Map<string, unknown[]> | undefined = new Map();
  /** Each controller ends the providers' watches of one channel. */
  #watches: Map<string, AbortController> | undefined;
  #contextLoadedAt: number;
  /** This is made with the first topic, since the caller is not known before the call is admitted. */
  #reservation: Reservation | undefined;
  #retry: Timer | undefined;
  #isFailing = false;

  constructor(parts: ListenerParts, call: Call, hasContext = true) {
    this.call = call;
    this.#parts = parts;
    this.#contextLoadedAt = hasContext ? performance.now() : -Infinity;
    call.onEnd(() => {
      clearTimeout(this.#retry);
      this.#drop([...this.#topics.keys()]);
      this.#reservation?.release();
    });
  }

  /** Follows these topics too, if the caller has the memory for them. Resolves once their changes are sure to arrive. */
  async add(topics: readonly Topic[]): Promise<void> {
    this.call.hosting.requireState(this.call.method);
    const cost = costOfFollowing(topics.map(({ channel }) => channel));
    const refusal = this.#parts.admission.checkMemory(this.call.caller, cost);
    if (refusal) throw new Rejected(refusal);
    await this.#listen(topics);
  }

  /** Follows these topics and no others. */
  async replace(topics: readonly Topic[]): Promise<void> {
    const kept = new Set(topics.map(({ channel }) => channel));
    this.#drop([...this.#topics.keys()].filter((channel) => !kept.has(channel)));
    await this.#listen(topics);
  }

  /** Starts to tell the client, beginning with what has come since the topics were added. */
  open(isJustLoaded = false): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const [channel, messages] of held) for (const message of messages) this.hear(message, channel, isJustLoaded);
  }

  hear(message: unknown, channel: string, isJustLoaded = false): Promise<void> | undefined {
    if (this.#isForAnotherTenant(message)) return undefined;
    const isStale = this.#parts.loadContext && performance.now() - this.#contextLoadedAt > MAX_CONTEXT_AGE_MS;
    if (!this.#held && (isJustLoaded || !isStale)) return this.#tell(message, channel);
    if (this.#hasContext && this.#topics.get(channel)?.mayConcern?.(this.call, message) === false) return undefined;
    if (this.#hold(message, channel)) void this.#refresh();
    return undefined;
  }

  catchUp(): void {
    for (const channel of this.#topics.keys()) this.hear(undefined, channel);
  }

  notify(method: string, params?: JsonObject, isEssential?: boolean): void {
    const { call } = this;
    const tagged = call.revision.modern ? { _meta: { [Meta.subscriptionId]: call.id }, ...params } : params;
    call.send(notificationMessage(method, tagged), isEssential);
  }

  get #hasContext(): boolean {
    return this.#contextLoadedAt > -Infinity;
  }

  async #listen(topics: readonly Topic[]): Promise<void> {
    if (this.call.isOver) return;
    const added = topics.map(({ channel }) => channel).filter((channel) => !this.#topics.has(channel));
    this.#reservation ??= this.#parts.admission.memory.reserve(this.call.caller);
    this.#reservation.grow(costOfFollowing([...new Set(added)]));
    for (const topic of topics) this.#topics.set(topic.channel, topic);
    await Promise.all(topics.map(({ channel }) => this.#parts.channels.listen(channel, this)));
    await this.#watchSources();
  }

  /** Providers read the context, so a stream that lacks one asks them once it has been loaded. */
  async #watchSources(): Promise<void> {
    if (!this.#hasContext) return;
    const starting: Promise<unknown>[] = [];
    for (const [channel, topic] of this.#topics) {
      const sources = this.#watches?.has(channel) ? undefined : topic.sourcesFor?.(this.call);
      if (!sources?.length) continue;
      const ending = new AbortController();
      this.#watches ??= new Map();
      this.#watches.set(channel, ending);
      const changed = (uri?: string): void => void this.hear(typeof uri === "string" ? { uri } : undefined, channel);
      const watch = { changed, signal: ending.signal };
      for (const follow of sources)
        starting.push(Promise.resolve(follow(watch)).catch((error: unknown) => this.call.explain(error)));
    }
    await Promise.all(starting);
  }

  #drop(channels: readonly string[]): void {
    for (const channel of channels) {
      this.#topics.delete(channel);
      this.#watches?.get(channel)?.abort();
      this.#watches?.delete(channel);
      this.#parts.channels.unlisten(channel, this);
    }
    this.#reservation?.shrink(costOfFollowing(channels));
  }

  #isForAnotherTenant(message: unknown): boolean {
    const tenant = (message as { onlyTenant?: string | null } | undefined)?.onlyTenant;
    // Until the context has been loaded once, the tenant is not known.
    return tenant !== undefined && tenant !== (this.call.tenant ?? null) && this.#hasContext;
  }

  /** It never rejects: a message that could not be told is held, and tried again. */
  #tell(message: unknown, channel: string): Promise<void> | undefined {
    const told = (): void => {
      this.#isFailing = false;
    };
    const failed = (error: unknown): void => {
      if (this.#hold(message, channel)) this.#retryLater(error);
    };
    const telling = orElse(() => andThen(this.#topics.get(channel)?.tell(this, message), told), failed);
    return isPromise(telling) ? Promise.resolve(telling) : undefined;
  }

  /** Holds a message back. It returns true for the first, whose caller must arrange for the held messages to be released. */
  #hold(message: unknown, channel: string): boolean {
    const isFirst = this.#held === undefined;
    this.#held ??= new Map();
    const messages = this.#held.get(channel) ?? [];
    if (!messages.includes(message)) messages.push(message);
    // Past the limit they collapse into one empty message, which means "anything may have changed".
    this.#held.set(channel, messages.length > MAX_HELD_MESSAGES ? [undefined] : messages);
    return isFirst;
  }

  async #refresh(): Promise<void> {
    // A slow `context` may have looked access up at its very start.
    const startedAt = performance.now();
    try {
      await this.#parts.loadContext?.(this.call);
    } catch (error) {
      this.#retryLater(error);
      return;
    }
    this.#contextLoadedAt = startedAt;
    void this.#watchSources();
    this.open(true);
  }

  /** Changes are held while access cannot be checked, so that none leaks and none is lost. */
  #retryLater(error: unknown): void {
    if (this.call.isOver) return;
    if (!this.#isFailing) this.call.explain(error);
    this.#isFailing = true;
    this.#retry = inBackground(setTimeout(() => this.#refresh(), RETRY_MS));
  }
}
