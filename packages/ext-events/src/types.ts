import type { Access, Extension, MaybeAuth, RequestContext, Schema } from "@tripod-mcp/core";
import type { InputOf, OutputOf } from "@tripod-mcp/core/toolkit";

export type DeliveryMode = "poll" | "push" | "webhook";

export interface EventsOptions {
  /** How long an emitted event can be replayed. Default: a day. */
  historyMs?: number | undefined;
  /** The size of each event type's history. Past it, the tenant who has most loses its oldest events. Default: 16 MiB. */
  historyBytes?: number | undefined;
  /** Switches webhooks on. They make the server call addresses that callers choose, and need `auth`. */
  webhooks?: boolean | WebhookOptions | undefined;
}

export interface WebhookOptions {
  /** The number of subscriptions on all replicas together, which callers share fairly. Default: 10,000. */
  maxSubscriptions?: number | undefined;
  /** The longest life that is granted without a refresh. Default: a day. */
  maxTtlMs?: number | undefined;
  /** How long a receiver has to answer. Default: 5 seconds. */
  timeoutMs?: number | undefined;
  /** The wait before each retry. Default: 2 s, 15 s, 2 min and 8 min. */
  retryDelaysMs?: readonly number[] | undefined;
  /** How long after a replica's last sign of life others take over its subscriptions. Default: 15 seconds. */
  leaseMs?: number | undefined;
  /** Ranges that may be called though they are not public, such as "10.20.0.0/16". */
  allowedRanges?: readonly string[] | undefined;
  /** True for a URL that is known to want this caller's deliveries. It is then sent no challenge. */
  isVerified?: ((url: URL, ctx: RequestContext) => boolean | Promise<boolean>) | undefined;
  /** Gives a host's IP addresses, which are then checked. Default: its A and AAAA records. */
  resolve?: ((hostname: string) => Promise<readonly string[]>) | undefined;
  /** The certificates to trust, as PEM, in place of the runtime's. */
  ca?: string | undefined;
}

type Args<I> = [I] extends [Schema] ? OutputOf<I> : Record<string, never>;

export interface EventDefinition<I = Schema | undefined, P = Schema, C = unknown, A extends MaybeAuth = MaybeAuth>
  extends Access<C, A> {
  description: string;
  /** A subscription's arguments. Left out, it takes none. */
  input?: I;
  /** An event's data. What it does not declare is stripped. */
  payload: P;
  /** Default: every mode that is switched on. */
  delivery?: readonly DeliveryMode[] | undefined;
  /** How often clients are told to poll, and how often a `source` is read for push and webhooks. Default: 5 seconds. */
  pollMs?: number | undefined;
  _meta?: Record<string, unknown> | undefined;
  /** Whether the caller may follow these arguments. It is asked again while events are delivered. */
  authorize?(args: Args<I>, ctx: RequestContext<C, A>): boolean | Promise<boolean>;
  /** Whether a subscription gets an event. It is required with `input`, unless the type has a `source`. */
  match?(args: Args<I>, data: OutputOf<P>, ctx: RequestContext<C, A>): boolean;
  /** Changes a copy of the data for one subscription. The result is checked against `payload`. */
  transform?(args: Args<I>, data: OutputOf<P>, ctx: RequestContext<C, A>): InputOf<P>;
}

export interface SourceRequest<Arguments> {
  args: Arguments;
  /** A cursor that the source returned, as a client sent it back. For null, return the present position and no events. */
  cursor: string | null;
  /** How many events to aim for. */
  limit: number;
  /** Events before this are not wanted. A source that seeks past some returns `truncated`. */
  since: Date | undefined;
}

export interface SourcePage<Data> {
  /** The oldest event comes first. */
  events: readonly { id: string; timestamp?: Date | string | undefined; data: Data }[];
  /** The position after these events. */
  cursor: string;
  hasMore?: boolean | undefined;
  /** Events after the given cursor were skipped, as when the upstream no longer has them. */
  truncated?: boolean | undefined;
}

export interface SourcedDefinition<I = Schema | undefined, P = Schema, C = unknown, A extends MaybeAuth = MaybeAuth>
  extends EventDefinition<I, P, C, A> {
  /** Reads an upstream that keeps its own history. */
  source(
    request: SourceRequest<Args<I>>,
    ctx: RequestContext<C, A>,
  ): SourcePage<InputOf<P>> | Promise<SourcePage<InputOf<P>>>;
}

export interface EmitOptions {
  /** The upstream's own id for the event, by which clients drop repeats. Default: a random one. */
  id?: string | undefined;
  /** When it happened. Default: now. */
  timestamp?: Date | string | undefined;
  /** Only callers of this tenant get the event, and undefined means those who have none. */
  tenant?: string | undefined;
  /** Every tenant gets the event. On a server with the `tenant` option, `emit` needs either this or `tenant`. */
  allTenants?: boolean | undefined;
  _meta?: Record<string, unknown> | undefined;
}

export interface DefinedEvent {
  readonly name: string;
  /** Ends its subscriptions, unless the name is at once defined again in a way that they still fit. */
  remove(): void;
}

export interface EmittedEvent<Data> extends DefinedEvent {
  /** Resolves once the event is in the history that all replicas share. */
  emit(data: Data, options?: EmitOptions): Promise<void>;
}

export interface SourcedEvent extends DefinedEvent {
  /** Has every replica read the source now, without waiting for `pollMs`. */
  wake(): Promise<void>;
}

/** A server's event types. Give it to `server.extend`. */
export interface Events<C = unknown, A extends MaybeAuth = MaybeAuth> extends Extension<C, A> {
  define<const P extends Schema, const I extends Schema | undefined = undefined>(
    name: string,
    definition: SourcedDefinition<I, P, C, A>,
  ): SourcedEvent;
  define<const P extends Schema, const I extends Schema | undefined = undefined>(
    name: string,
    definition: EventDefinition<I, P, C, A>,
  ): EmittedEvent<InputOf<P>>;
}
