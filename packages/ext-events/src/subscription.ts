import { type MethodContext, ProtocolError, type RequestContext } from "@tripod-mcp/core";
import type { Catalog } from "./catalog.ts";
import {
  EventsErrorCode,
  forbidden,
  invalidParams,
  isRefusal,
  notFound,
  schemaChanged,
  unsupportedMode,
} from "./errors.ts";
import type { Batch, Entry, Event, ReadRequest } from "./event.ts";
import type { EventType } from "./event-type.ts";
import type { Follower } from "./history/history.ts";
import { isAdditive, type Outline } from "./outline.ts";
import { readSource } from "./source.ts";
import type { DeliveryMode } from "./types.ts";

/** What a subscriber asked for, and the payload that it was promised. */
export interface Terms {
  readonly name: string;
  /** The arguments are kept as they were sent, before validation. */
  readonly arguments: Record<string, unknown>;
  readonly mode: DeliveryMode;
  readonly outline: Outline;
}

export interface Occurrence {
  readonly eventId: string;
  readonly name: string;
  readonly timestamp: string;
  readonly data: unknown;
  readonly _meta: Record<string, unknown> | undefined;
}

/** The result of an access check that passed. */
interface Grant {
  readonly type: EventType;
  readonly args: never;
  readonly ctx: RequestContext;
  /** When the check began, by `performance.now()`. */
  readonly at: number;
}

/** Access is checked again before a delivery if the last check is older than this. */
const MAX_GRANT_AGE_MS = 3000;

/** One caller's view of one event type, in any mode: whether they may still have it, and which events they get. */
export class Subscription {
  readonly terms: Terms;
  readonly #catalog: Catalog;
  readonly #tenant: string | undefined;
  readonly #reload: () => Promise<RequestContext>;
  #follower: Follower | undefined;
  #grant: Grant | undefined;

  /** Checks a request, and throws what the client is to be told. */
  static async open(
    catalog: Catalog,
    mode: DeliveryMode,
    params: { name: string; arguments?: Record<string, unknown> | null },
    ctx: MethodContext,
  ): Promise<Subscription> {
    const at = performance.now();
    const type = catalog.get(params.name);
    if (type === undefined || !catalog.isVisible(type, ctx)) throw notFound("event");
    const given = params.arguments ?? {};
    if (type.definition.scopes) ctx.requireScopes(type.definition.scopes);
    type.input.checkHeaders(given, ctx);
    if (!type.modes.includes(mode)) throw unsupportedMode(mode);
    const { value, problem } = await type.input.parse(structuredClone(given));
    if (problem !== undefined) throw invalidParams(`Invalid arguments: ${problem}`);
    const grant = { type, args: value as never, ctx, at };
    if (!(await isAuthorized(grant))) throw forbidden("the caller may not follow this event with these arguments");
    const terms = { name: type.name, arguments: given, mode, outline: type.outline };
    const subscription = new Subscription(catalog, terms, ctx.tenant, () => ctx.reload().then(() => ctx));
    subscription.#grant = grant;
    return subscription;
  }

  /** `reload` gives the caller's `ctx` with a fresh `context`. */
  constructor(catalog: Catalog, terms: Terms, tenant: string | undefined, reload: () => Promise<RequestContext>) {
    this.terms = terms;
    this.#catalog = catalog;
    this.#tenant = tenant;
    this.#reload = reload;
  }

  get pollMs(): number | undefined {
    return this.#grant?.type.pollMs;
  }

  /** A source is read at this interval. It is undefined for emitted events, which wake their followers. */
  get sourcePollMs(): number | undefined {
    return this.#grant?.type.definition.source && this.pollMs;
  }

  /** Resolves once `wake` is sure to be called for each new event. If it rejects, call it again, or call `unfollow`. */
  follow(wake: () => void): Promise<unknown> {
    this.#follower ??= this.#catalog.historyOf(this.terms.name).follow(this.#tenant, wake);
    return this.#follower.listen();
  }

  unfollow(): void {
    this.#follower?.stop();
    this.#follower = undefined;
  }

  /** Checks access again, unless that was done lately. It throws a refusal if the subscription must end. */
  async check(): Promise<Grant> {
    const last = this.#grant;
    const type = this.#catalog.get(this.terms.name);
    if (type === undefined) throw notFound("event");
    const at = performance.now();
    if (last?.type === type && at - last.at < MAX_GRANT_AGE_MS) return last;
    const args = last?.type === type ? last.args : await this.#argumentsFor(type);
    const ctx = await this.#reload().catch(asForbidden);
    if (ctx.tenant !== this.#tenant) throw forbidden("the caller is no longer in the tenant of the subscription");
    const grant = { type, args, ctx, at };
    const hasScopes = type.definition.scopes?.every((scope) => ctx.auth?.scopes.includes(scope)) ?? true;
    const isAllowed = hasScopes && this.#catalog.isVisible(type, ctx) && (await isAuthorized(grant));
    if (!isAllowed) throw forbidden("access was revoked");
    this.#grant = grant;
    return grant;
  }

  /** Reads the tenant's events that follow a cursor, whether or not they pass `match`. */
  async read(request: ReadRequest): Promise<Batch> {
    const { type, args, ctx } = await this.check();
    if (type.definition.source) return readSource(type, args, ctx, request, this.#report);
    const batch = await this.#catalog.historyOf(type.name).read(this.#tenant, request, this.#follower);
    // The shared log can hold events for callers with no tenant, and those that an earlier release stored for any tenant.
    const ownEntries = batch.entries.filter(
      ({ event: { tenant } }) => tenant === undefined || tenant === (this.#tenant ?? null),
    );
    const entries: Entry[] = [];
    for (const entry of ownEntries) {
      const event = await type.refit(entry.event);
      if (event) entries.push({ event, cursor: entry.cursor, position: entry.position });
    }
    return { ...batch, entries, truncated: batch.truncated || entries.length < ownEntries.length };
  }

  async wants({ event }: Entry): Promise<boolean> {
    return this.#matches(await this.check(), event);
  }

  /** Returns the event as this caller gets it, or undefined if they do not. Call it just before sending, as it checks access. */
  async occurrenceOf({ event }: Entry): Promise<Occurrence | undefined> {
    const grant = await this.check();
    if (!this.#matches(grant, event)) return undefined;
    const shown = grant.type.definition.transform ? await this.#transform(grant, event).catch(this.#report) : event;
    if (!shown) return undefined;
    const { eventId, timestamp, data, _meta } = shown;
    return { eventId, name: grant.type.name, timestamp, data, _meta };
  }

  #matches({ type, args, ctx }: Grant, { data }: Event): boolean {
    const { match } = type.definition;
    return match === undefined || this.#catalog.passes(type.label, "match", () => match(args, data, ctx));
  }

  async #transform({ type, args, ctx }: Grant, event: Event): Promise<Event> {
    const data = await type.definition.transform?.(args, structuredClone(event.data), ctx);
    return (await type.prepare({ ...event, data })).event;
  }

  /** Checks the terms against a definition that has replaced the original one, and returns the validated arguments. */
  async #argumentsFor(type: EventType): Promise<never> {
    if (!type.modes.includes(this.terms.mode)) throw unsupportedMode(this.terms.mode);
    if (!isAdditive(this.terms.outline, type.outline)) throw schemaChanged("payloadSchema");
    const { value, problem } = await type.input.parse(structuredClone(this.terms.arguments));
    if (problem !== undefined) throw schemaChanged("inputSchema");
    return value as never;
  }

  readonly #report = (error: unknown): undefined => void this.#catalog.host.explain(error);
}

async function isAuthorized({ type: { definition }, args, ctx }: Grant): Promise<boolean> {
  try {
    return definition.authorize === undefined || Boolean(await definition.authorize(args, ctx));
  } catch (error) {
    return asForbidden(error);
  }
}

function asForbidden(error: unknown): never {
  const isForbidden = error instanceof ProtocolError && error.code === EventsErrorCode.Forbidden;
  throw isRefusal(error) && !isForbidden ? forbidden(error.message) : error;
}
