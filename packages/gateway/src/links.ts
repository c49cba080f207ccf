import {
  identityOf,
  type ProviderHost,
  type RequestContext,
  ToolError,
  UnavailableError,
  type Watch,
} from "@tripod-mcp/core";
import { refuseCallersToken } from "@tripod-mcp/core/shaping";
import { andThen, type MaybePromise, orElse } from "@tripod-mcp/core/toolkit";
import { Negotiator } from "./client/negotiation.ts";
import { ReplyMemory } from "./client/reply-memory.ts";
import { describeCause, Failure, ignore, NotRun } from "./failure.ts";
import { Link, type LinkOwner } from "./link.ts";
import type { Settings, Strings } from "./options.ts";

interface Caller {
  /** Callers with the same key share a link. */
  readonly key: string;
  /** One subject can have many keys: one for each OAuth client, tenant and set of credentials. */
  readonly subject: string;
  readonly credentials: Strings;
  readonly isPrivate: boolean;
}

const SWEEP_MS = 60_000;
const IDLE_CALLER_MS = 3_600_000;
/** A subject that has a link already must leave this part of `callers` free for others. */
const KEPT_FREE = 0.25;

/** Decides which callers share a link to an upstream, and bounds the number of links. */
export class Links {
  readonly host: ProviderHost;
  readonly #settings: Settings;
  readonly #owner: LinkOwner;
  /** The callers' own links in LRU order, with the least recently used first. Only an idle link is evicted. */
  readonly #own = new Map<string, { readonly link: Link; readonly caller: Caller }>();
  /** This link serves everybody while the upstream is not known to have sessions. Once it is, the next caller keeps it. */
  #common: Link | undefined;
  #needsOwnLinks: boolean;
  /** These functions move the watches of the common link to their callers' own links. */
  readonly #moves = new Set<() => void>();
  readonly #closing = new Set<Promise<void>>();
  #sweeper: ReturnType<typeof setInterval> | undefined;
  #isClosed = false;

  constructor(settings: Settings, host: ProviderHost, listingOf: LinkOwner["listingOf"]) {
    const differsByCaller = typeof settings.credentials === "function";
    this.host = host;
    this.#settings = settings;
    this.#needsOwnLinks = differsByCaller || !(settings.target instanceof URL);
    this.#owner = {
      settings,
      listingOf,
      replies: ReplyMemory.of(host.memory),
      negotiator: new Negotiator(settings),
      warn: (problem) => this.report(problem),
      failed: (failure) => this.report(failure.message, describeCause(failure)),
      opened: ({ hasSession }) => {
        this.#needsOwnLinks = differsByCaller || hasSession;
        if (this.#needsOwnLinks) for (const move of [...this.#moves]) queueMicrotask(move);
      },
    };
  }

  /** Gives the function that finds the caller's link. Call that again once a connection has opened. */
  finderFor(ctx: RequestContext): MaybePromise<() => Link> {
    const { credentials: given, shared } = this.#settings;
    return andThen(typeof given === "function" ? given(ctx) : given, (credentials) => {
      if (credentials !== given) refuseCallersToken(Object.values(credentials ?? {}), ctx, "upstream");
      let caller: Caller | undefined;
      const identify = (): Caller => (caller ??= callerOf(ctx, credentials, shared));
      return () => this.#find(credentials, identify);
    });
  }

  /** A `ToolError` from `headers` or `env` says that the upstream cannot serve this caller, so other providers go on. */
  #finderOrOutageFor(ctx: RequestContext): MaybePromise<() => Link> {
    return orElse(
      () => this.finderFor(ctx),
      (error) => {
        throw error instanceof ToolError ? new UnavailableError(error.message) : error;
      },
    );
  }

  /** Gives what `work` finds on the caller's link. */
  use<T>(ctx: RequestContext, work: (link: Link) => MaybePromise<T>): MaybePromise<T> {
    return andThen(this.#finderOrOutageFor(ctx), (find) =>
      orElse(
        () => this.#workOn(find(), find, work),
        (error) => {
          throw error instanceof Failure ? new UnavailableError(this.describe(error.message)) : error;
        },
      ),
    );
  }

  /** The work is done again if the common link has meanwhile become another caller's. */
  #workOn<T>(link: Link, find: () => Link, work: (link: Link) => MaybePromise<T>): MaybePromise<T> {
    const wasCommon = link === this.#common;
    return andThen(work(link), (result) => {
      const current = wasCommon ? find() : link;
      return current === link ? result : this.#workOn(current, find, work);
    });
  }

  /** Has `follow` watch the caller's link. A watch of the common link starts again when the caller gets its own. */
  async follow(ctx: RequestContext, watch: Watch, follow: (link: Link, watch: Watch) => Promise<void>): Promise<void> {
    const find = await this.#finderOrOutageFor(ctx);
    let link: Link;
    try {
      link = find();
    } catch (error) {
      throw new UnavailableError(this.report((error as Failure).message));
    }
    if (link !== this.#common || watch.signal.aborted) return follow(link, watch);
    const ending = new AbortController();
    let moved: Promise<void> | undefined;
    const end = (): void => {
      this.#moves.delete(move);
      ending.abort();
    };
    const move = (): void => {
      if (ending.signal.aborted) return;
      end();
      moved = this.follow(ctx, watch, follow).catch(ignore);
      if (hasBegun) void moved.then(() => watch.changed());
    };
    let hasBegun = false;
    this.#moves.add(move);
    watch.signal.addEventListener("abort", end);
    await follow(link, { changed: watch.changed, signal: ending.signal });
    hasBegun = true;
    await moved;
  }

  describe(problem: string): string {
    return `The upstream server ${JSON.stringify(this.#settings.name)} ${problem}`;
  }

  /** Logs a problem with its detail, and returns what a caller may be told. */
  report(problem: string, detail = ""): string {
    const message = this.describe(problem);
    this.host.warn(message, message + detail);
    return message;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    clearInterval(this.#sweeper);
    for (const key of this.#own.keys()) this.#drop(key);
    await Promise.all([...this.#closing, this.#common?.close()]);
  }

  /** Only a caller who may have a link of its own is identified. */
  #find(credentials: Strings, identify: () => Caller): Link {
    if (this.#isClosed) throw new NotRun("was disconnected");
    if (!this.#needsOwnLinks && (this.#own.size === 0 || !this.#own.has(identify().key))) {
      this.#common ??= new Link(credentials, this.#owner);
      return this.#common;
    }
    const caller = identify();
    let entry = this.#own.get(caller.key);
    if (entry === undefined) {
      this.#makeRoomFor(caller);
      entry = { link: this.#common ?? new Link(caller.credentials, this.#owner), caller };
      entry.link.pool.isPrivate = caller.isPrivate;
      this.#common = undefined;
      this.#sweeper ??= setInterval(() => this.#sweep(), SWEEP_MS);
      this.#sweeper.unref?.();
    }
    this.#own.delete(caller.key);
    this.#own.set(caller.key, entry);
    entry.link.usedAt = performance.now();
    return entry.link;
  }

  /** Evicts an idle link if need be: one of the subject that has the most, and never another's for a subject that has as many. */
  #makeRoomFor({ subject }: Caller): void {
    const { callers } = this.#settings;
    const free = callers - this.#own.size;
    if (free > Math.ceil(callers * KEPT_FREE)) return;
    const counts = new Map<string, number>();
    for (const { caller } of this.#own.values()) counts.set(caller.subject, (counts.get(caller.subject) ?? 0) + 1);
    const held = counts.get(subject) ?? 0;
    if (held === 0 && free > 0) return;
    const [victim] = [...this.#own.values()]
      .map(({ link, caller }) => ({ link, caller, count: counts.get(caller.subject) ?? 0 }))
      .filter(({ link, caller, count }) => (caller.subject === subject || count > held) && !link.isBusy)
      .sort((one, other) => other.count - one.count);
    if (victim) this.#drop(victim.caller.key);
    else if (held > 0) throw new NotRun(`has no further connection for this subject, of ${callers} in all (callers)`);
    else throw new NotRun(`is in use by ${callers} callers already (callers)`);
  }

  /** A link that many callers share is kept however long it is idle, as a direct client's connection would be. */
  #sweep(): void {
    const now = performance.now();
    const differsByCaller = typeof this.#settings.credentials === "function";
    for (const [key, { link, caller }] of this.#own) {
      const isAbandoned = (caller.isPrivate || differsByCaller) && !link.isBusy && now - link.usedAt > IDLE_CALLER_MS;
      if (isAbandoned) this.#drop(key);
      else link.pool.closeSpares(now - SWEEP_MS);
    }
  }

  #drop(key: string): void {
    const closed = this.#own.get(key)?.link.close();
    this.#own.delete(key);
    const closing: Promise<void> = Promise.resolve(closed).finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }
}

function callerOf({ auth, tenant }: RequestContext, credentials: Strings, shared: boolean): Caller {
  return {
    key: JSON.stringify(shared ? [credentials] : [credentials, identityOf(auth), tenant]),
    subject: JSON.stringify([auth?.subject, auth?.issuer]),
    credentials,
    isPrivate: !shared && auth !== undefined,
  };
}
