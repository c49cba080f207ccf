import type { OutputOf, Schema } from "@tripod-mcp/schema";
import type { RequestId } from "../jsonrpc/message.ts";
import type { QuestionKind } from "../protocol/capabilities.ts";
import type { ProtocolVersion } from "../protocol/revisions.ts";
import type {
  ClientCapabilities,
  Implementation,
  LogLevel,
  Root,
  SamplingRequest,
  SamplingResult,
} from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";

/** The caller that a token stands for. */
export interface AuthInfo {
  readonly subject: string;
  readonly scopes: readonly string[];
  /** The resource, or resources, that the token was issued for. */
  readonly audience: string | readonly string[];
  /** Unix seconds, or `Infinity` for a key that never expires. */
  readonly expiresAt: number;
  /** The authorization server that issued the token. The same subject under two issuers is two callers. */
  readonly issuer?: string | undefined;
  /** The OAuth client that the token was issued to. */
  readonly clientId?: string | undefined;
  /** The `auth.resource` at which the token was accepted. Tripod sets it, whatever the verifier says. */
  readonly resource?: string | undefined;
  /** Anything else that the verifier knows, such as a JWT's claims. */
  readonly claims?: Readonly<Record<string, unknown>>;
}

/** A caller whose token is known to have these claims. */
export type WithClaims<Claims> = AuthInfo & { readonly claims: Readonly<Claims> };

/** The type of `ctx.auth`. On a server whose `auth` is not `optional` it is `AuthInfo` alone. */
export type MaybeAuth = AuthInfo | undefined;

/** The type of `ctx.tenant`. On a server whose `tenant` option always gives one it is `string` alone. */
export type MaybeTenant = string | undefined;

/** The type of `ctx.env`. An adapter whose host has bindings declares them by merging into this interface. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be merged into
export interface Environment {}

/** A request, as `context` and `limits.rateKey` see it. */
export interface RequestInfo<A extends MaybeAuth = MaybeAuth> {
  readonly id: RequestId;
  readonly method: string;
  readonly params: Readonly<JsonObject>;
  readonly protocolVersion: ProtocolVersion;
  readonly transport: "http" | "stdio";
  readonly auth: A;
  readonly clientCapabilities: Readonly<ClientCapabilities>;
  /** The name and version that the client claims. Nothing verifies them. */
  readonly clientInfo: Implementation | undefined;
  /** The peer's IP address, where the adapter knows it. Behind a proxy it is the proxy's. */
  readonly remoteAddress: string | undefined;
  /** The bindings of a Cloudflare Worker. Elsewhere it is empty. */
  readonly env: Environment;
  /** An HTTP request header, in any letter case. */
  header(name: string): string | undefined;
}

/** A request, as middleware and `visible` see it. */
export interface RequestContext<C = unknown, A extends MaybeAuth = MaybeAuth, T extends MaybeTenant = MaybeTenant>
  extends RequestInfo<A> {
  /** What the server's `context` option returned for this request. */
  readonly context: C;
  /** What the server's `tenant` option returned for this request. */
  readonly tenant: T;
  /**
   * This signal aborts when the call is cancelled, and in a handler also when a question ends the round. It never
   * aborts after success.
   */
  readonly signal: AbortSignal;
}

export interface FormQuestion<S extends Schema = Schema> {
  message: string;
  /** A flat object of strings, numbers, booleans, enums and arrays of enums. */
  schema: S;
  /**
   * Whether to accept an answer that comes with no `requestState`, and so cannot be tied to this question, caller or
   * call.
   */
  unbound?: boolean;
}

export interface UrlQuestion {
  message: string;
  url: string | URL;
}

export type FormAnswer<T> = { action: "accept"; content: T } | { action: "decline" | "cancel"; content?: undefined };

export interface UrlAnswer {
  /** `accept` means that the user agreed to open the URL, not that they finished there. */
  action: "accept" | "decline" | "cancel";
}

/** A value after a trip through JSON. */
export type Jsonified<T> = T extends { toJSON(): infer Json }
  ? Json
  : T extends ReadonlyMap<unknown, unknown> | ReadonlySet<unknown>
    ? Record<string, never>
    : T extends object
      ? { [Key in keyof T]: Jsonified<T[Key]> }
      : T;

/** What a tool, resource or prompt handler can do. Its members can be destructured. */
export interface Context<C = unknown, A extends MaybeAuth = MaybeAuth, L = unknown, T extends MaybeTenant = MaybeTenant>
  extends RequestContext<C, A, T> {
  /** The values that `around` passed to `run`, such as a transaction. */
  readonly locals: L;
  /** Runs `cleanUp` when this run of the handler ends, however it ends. The last that was added runs first. */
  defer(cleanUp: () => unknown): void;
  /** Runs `cleanUp` if the request is cancelled or fails with an error, even while a question of this run is open. */
  onAbandon(cleanUp: () => unknown): void;
  /** The call's id. It is the same in every round, so it can serve as an idempotency key. */
  readonly callId: string;
  /** The id of the task that this call has become. Undefined while it runs inline. */
  readonly taskId: string | undefined;
  /** Reports progress, if the client asked for it. A value that is not above the last is dropped. */
  progress(done: number, total?: number, message?: string): void;
  /** Whether this client can be asked a kind of question (by default, a form or a confirmation). */
  canAsk(kind?: QuestionKind): boolean;
  /** Asks the user yes or no. Like every question, it ends the round, and the handler reruns with the answer. */
  confirm(message: string): Promise<boolean>;
  /** Asks the user to fill in a form (elicitation), and validates the answer. */
  elicit<const S extends Schema>(key: string, question: FormQuestion<S>): Promise<FormAnswer<OutputOf<S>>>;
  /**
   * Asks the user to open a URL (URL elicitation), for secrets and other input that must not pass through the client.
   */
  elicit(key: string, question: UrlQuestion): Promise<UrlAnswer>;
  /**
   * Runs `work` in the first round that reaches it, and gives later rounds its result, as JSON. In a durable task that
   * is a checkpoint.
   * Under `around` the work is wrapped on its own, so read `locals` from the `ctx` that it is given. Work that no
   * rollback could undo, such as a call to another service, can be `inline`: it is done inside the handler's own `around`s.
   */
  once<V>(
    key: string,
    work: (ctx: Context<C, A, L, T>) => MaybePromise<V>,
    options?: { inline?: boolean },
  ): Promise<NoInfer<Jsonified<V>>>;
  /**
   * Turns the call into a task, in a tool with `task: { asksFirst: true }`. For a client without tasks it does nothing.
   */
  startTask(): Promise<void>;
  /** Closes a 2025-11-25 client's connection, for it to resume the call later. For other clients it does nothing. */
  disconnect(): void;
  /**
   * Asks the client's model for a completion.
   * @deprecated By MCP 2026-07-28. Call a model provider directly.
   */
  sample(key: string, request: SamplingRequest): Promise<SamplingResult>;
  /**
   * Asks for the client's root directories.
   * @deprecated By MCP 2026-07-28. Take paths as arguments or configuration.
   */
  roots(key?: string): Promise<Root[]>;
  /**
   * Sends a log message, if the client asked for its level.
   * @deprecated By MCP 2026-07-28. Log to stderr or OpenTelemetry.
   */
  log(level: LogLevel, data: unknown, logger?: string): void;
}
