import type { Schema } from "@tripod-mcp/schema";
import type { SharedChannel } from "../backplane/channels.ts";
import type { SharedTable, TableOptions } from "../backplane/table.ts";
import type { Limits } from "../dispatch/limits.ts";
import type { MaybeAuth, RequestContext, RequestInfo } from "../items/context.ts";
import type { Access } from "../items/item.ts";
import type { Arguments } from "../items/tool.ts";
import type { Era } from "../protocol/revisions.ts";
import type { Result } from "../protocol/types.ts";
import type { Definitions } from "../registry/module.ts";
import type { Announcer } from "../registry/provider.ts";
import type { BeforeRunContext } from "../runs/before-run.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { ExtensionHttp } from "./http.ts";
import type { Lease, LeaseOptions } from "./lease.ts";
import type { SavedRequest } from "./saved-request.ts";
import type { Sealed } from "./vault.ts";

/** Records that all replicas share. Each expires, and counts toward its holder's share. */
export type { SharedChannel, SharedTable };

/** What an extension gets of its server. Its tables and channels are its own, and no other extension's. */
export interface ExtensionHost extends Announcer {
  readonly limits: Readonly<Limits>;
  /** This replica's id. It is new each time that the server starts. */
  readonly replicaId: string;
  /** The time since the backplane was connected, or last came back from an outage. */
  readonly connectedForMs: number;
  /** Whether the process runs only on behalf of requests, so that timers and background work cannot be relied on. */
  readonly isServerless: boolean;
  /** Whether the server has the `tenant` option. */
  readonly hasTenants: boolean;
  /** Whether the server has the `backplane` option, so that a caller's next request may reach another replica. */
  readonly hasBackplane: boolean;
  table<T>(name: string, options: TableOptions): SharedTable<T>;
  /** Creates this replica's lease in a table of this name. The lease also shows which other replicas are alive. */
  lease(name: string, options: LeaseOptions): Lease;
  channel<T = unknown>(...nameParts: string[]): SharedChannel<T>;
  /**
   * Throws a retryable error if the backplane has just come back from an outage. Call it when a request finds no
   * record.
   */
  refuseWhileRecovering(): void;
  /** Throws an error that names the remedy, on a serverless host whose requests share no tables. Call it in `start`. */
  requireState(what: string): void;
  /** Takes work that no request waits for. Its errors go to `onError`, and shutdown gives it time. */
  inBackground(work: Promise<unknown>): void;
  /** Gives an error to `onError`, unless it was thrown on purpose. Returns what a client may be told of it. */
  explain(error: unknown): { code: number; message: string; data?: unknown };
  /** Lets `work` use tables in a process that serves nothing, such as a worker. */
  whileConnected(work: () => Promise<void>): Promise<void>;
  /**
   * Validates and advertises the scopes of something that the extension serves itself. It returns a function that
   * withdraws them.
   */
  declareAccess(label: string, access: Access): () => void;
  /**
   * Restores the `ctx` of a request that `ctx.save` saved, on any replica. Its `context` and `tenant` are loaded
   * afresh.
   */
  restore(saved: SavedRequest): Promise<RequestContext>;
  /** Turns a credential into JSON to store. It is encrypted if the server has a `secret`. */
  seal<T>(value: T): Promise<Sealed<T>>;
  /** Gives back the value that `seal` took. It rejects if the server no longer has the secret that sealed it. */
  unseal<T>(stored: Sealed<T>): Promise<T>;
  /** Writes a line to the server's log. Repeats of a `kind` are counted, so it must never hold a caller's text. */
  warn(kind: string, message: string): void;
}

/** A request, as an extension's method or filter sees it. Its members can be destructured. */
export interface ExtensionContext<C = unknown, A extends MaybeAuth = MaybeAuth> extends RequestContext<C, A> {
  /** The key of the caller's fair share. Give it as the `holder` of what is stored for the caller. */
  readonly caller: string | undefined;
  /** Throws the 403 challenge unless the caller has all of these scopes. */
  requireScopes(scopes: readonly string[]): void;
  /** Sends a notification on the request's stream. For a client that reads slowly, only an essential one is never dropped. */
  notify(method: string, params?: JsonObject, options?: { isEssential?: boolean }): void;
  /**
   * Hears a channel until the request ends, with `ctx.context` kept fresh. `hear` gets undefined when the stream opens,
   * and whenever messages may have been missed. If it throws, it gets the same message again.
   */
  follow<T>(channel: SharedChannel<T>, hear: (message: T | undefined) => unknown): Promise<void>;
  /** Runs `cleanUp` when the request ends, however it ends. */
  defer(cleanUp: () => unknown): void;
  /** Whether notifications are waiting for the client to read. */
  readonly isBehind: boolean;
  /** Loads `context` and `tenant` again. */
  reload(): Promise<void>;
  /**
   * Saves the request as JSON for `host.restore`, with `params` in place of its own, and with the headers that were
   * read.
   */
  save(params?: JsonObject): Promise<SavedRequest>;
}

export interface MethodContext<C = unknown, A extends MaybeAuth = MaybeAuth> extends ExtensionContext<C, A> {
  /** Keeps the stream open until the client leaves. Return its promise. At shutdown the client is sent `result`. */
  keepOpen(result?: Result): Promise<Result>;
}

export interface ExtensionMethod<I = Schema | undefined, C = unknown, A extends MaybeAuth = MaybeAuth>
  extends Access<C, A> {
  /** The schema of the params, without `_meta`. If it is left out, the method takes none. */
  input?: I;
  /** The protocol era whose clients may call the method. Default: the extension's. */
  era?: Era | undefined;
  /** The param that 2026-07-28 clients must repeat in the `Mcp-Name` header. */
  nameParam?: string | undefined;
  /**
   * Whether the method helps work in flight to finish. If so, it is served during shutdown and when the server is full.
   */
  servesOpenCalls?: boolean | undefined;
  /**
   * Whether calls stay open by design. If so, they count toward `limits.memoryBytes` alone, and not toward
   * `limits.openCalls`.
   */
  isLongLived?: boolean | undefined;
  /** Returns the result. Undefined stands for an empty one. */
  handler(params: Arguments<I>, ctx: MethodContext<C, A>): MaybePromise<object | undefined> | MaybePromise<void>;
}

/** A field of the filter of `subscriptions/listen`. */
export interface ListenFilter<I = Schema, C = unknown, A extends MaybeAuth = MaybeAuth> {
  /** The schema of an object with this one field, such as `z.object({ jobIds: z.array(z.string()) })`. */
  input: I;
  scopes?: readonly string[] | undefined;
  /** Follows what the client asked for, and returns the part that will be served. The client is told that part. */
  open(filter: Arguments<I>, ctx: ExtensionContext<C, A>): MaybePromise<unknown>;
}

/** Adds a capability and methods to a server. `M` and `F` hold the `input` of each method and each filter. */
export interface Extension<
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  // biome-ignore lint/suspicious/noExplicitAny: an extension that is built apart has methods of any params.
  M = Record<string, any>,
  // biome-ignore lint/suspicious/noExplicitAny: likewise its filters.
  F = Record<string, any>,
> {
  /** A reversed domain, a slash and a name, as in "com.example/search". */
  id: string;
  /**
   * The extension's settings under `capabilities.extensions`. Default: `{}`. While a function gives undefined, the
   * extension is not offered. The function gets the request when a client asks for the capabilities.
   */
  capability?: JsonObject | ((request?: RequestInfo) => JsonObject | undefined) | undefined;
  /** The protocol era whose clients are offered the extension. Default: both. */
  era?: Era | undefined;
  methods?: { [Name in keyof M]: ExtensionMethod<M[Name], C, A> } | undefined;
  listen?: { [Field in keyof F]: ListenFilter<F[Field], C, A> } | undefined;
  /**
   * Fits a tool's entry in `tools/list` to a caller, which makes that list private. It returns the fields to replace, or
   * undefined to keep them all. The listing is shared among callers, and must not be changed.
   */
  adjustListing?(
    listing: Readonly<JsonObject>,
    ctx: RequestContext<C, A>,
    tool: BeforeRunContext["item"],
  ): JsonObject | undefined;
  /** Serves plain HTTP below the MCP path, at the extension's id. */
  http?: ExtensionHttp<C, A> | undefined;
  /** Rewrites the arguments that a client sent to a tool, before they are validated. Undefined keeps them. */
  adjustArguments?(
    args: JsonObject,
    ctx: RequestContext<C, A>,
    tool: BeforeRunContext["item"],
  ): MaybePromise<JsonObject | undefined>;
  /**
   * Runs after middleware and validation, ahead of each round of a tool's handler and ahead of its task. It can end the
   * round, or return other arguments for the handler. Undefined keeps them.
   */
  beforeRun?(args: unknown, ctx: BeforeRunContext<C, A>): unknown;
  /**
   * Gives the arguments of a tool call as `onCall` and spans may see them, such as a copy with no bytes in it.
   * Undefined keeps them. They may be invalid, and `tool` is undefined if the call was refused before one was found.
   */
  redactArguments?(args: Readonly<JsonObject>, tool: BeforeRunContext["item"] | undefined): JsonObject | undefined;
  /** Runs inside `server.extend`. It can add items, providers and middleware, and make its tables and channels. */
  setup?(host: ExtensionHost, server: Definitions<C, A>): void;
  /** Runs once the backplane is connected, before the server serves. If it throws, the server does not start. */
  start?(host: ExtensionHost): MaybePromise<void>;
  /** Runs when the server has stopped serving, before the backplane is closed. */
  stop?(): MaybePromise<void>;
}
