import { ErrorCode, type LogLevel } from "@tripod-mcp/core";
import { encodeHeaderValue, finishesWithin } from "@tripod-mcp/core/toolkit";
import { ConnectionLost, Failure, failureOf, HttpFailure, ignore, isRefusal, UpstreamError } from "../failure.ts";
import { isObject, type Json } from "../json.ts";
import { QUESTION_KINDS, type Settings, type Strings } from "../options.ts";
import { capabilitiesOf, type Question } from "../questions.ts";
import { VIEW_EXTENSIONS } from "../views.ts";
import { HttpTransport } from "./http-transport.ts";
import { IncomingReply, type ReplyMemory } from "./reply-memory.ts";
import { Cancellation, type Signal } from "./signal.ts";
import { StdioTransport } from "./stdio-transport.ts";
import type { Receiver, Transport } from "./transport.ts";

/** A call that is under way on a connection. */
export interface ActiveCall {
  /** The call's method and the name of its item, such as "tools/call search". */
  readonly label: string;
  /** Whether the caller can answer any kind of elicitation, sampling or roots request. */
  readonly takesQuestions: boolean;
  ask(question: Question, withdrawn: AbortSignal): Promise<unknown>;
  log(level: LogLevel, data: unknown, logger?: string): void;
  progress(done: number, total?: number, message?: string): void;
  keepAlive(): void;
  /** Says that other calls wait for the connection. */
  shortenWait(): void;
  fail(failure: Failure): void;
}

export interface RequestOptions {
  /** The request is cancelled when this signal aborts, and rejects with its reason. */
  readonly signal?: Signal | undefined;
  readonly timeoutMs?: number | undefined;
  /** The reply counts toward this caller's share of memory. */
  readonly caller?: string | undefined;
  /** This call gets the request's progress, log messages and questions. */
  readonly call?: ActiveCall;
  /** These headers and capabilities are sent only to a 2026-07-28 upstream. */
  readonly headers?: Strings | undefined;
  readonly capabilities?: Json;
  /** Takes over the reply, which counts toward memory until it is released. */
  keep?(reply: IncomingReply): void;
  /** Marks the request as a stream of changes, and is called when the upstream acknowledges it. */
  onAcknowledged?(): void;
}

/** What a connection needs of its pool. */
export interface ConnectionOwner {
  readonly settings: Settings;
  readonly credentials: Strings;
  readonly replies: ReplyMemory;
  /** Whether all calls come from one signed-in identity. */
  readonly isPrivate: boolean;
  /** Asks whether the upstream is still what it was when the connection opened. */
  isCurrent(connection: Connection): Promise<boolean>;
  notified(connection: Connection, method: string, params: Json): void;
  resumed(connection: Connection): void;
  /** The connection takes no more requests. `closed` resolves when its session or process has ended. */
  retired(connection: Connection, closed: Promise<void>): void;
  warn(problem: string): void;
}

interface Pending extends Pick<RequestOptions, "keep" | "onAcknowledged"> {
  call: ActiveCall | undefined;
  /** Stops the request's timer, and its watch of the caller's signal. */
  disarm(): void;
  resolve(result: Json): void;
  reject(error: unknown): void;
}

export const MODERN_VERSION = "2026-07-28";
export const CLIENT_INFO = { name: "tripod-gateway", version: "1.0.0" };
const SUBSCRIPTION_ID = "io.modelcontextprotocol/subscriptionId";
const UNSUPPORTED_VERSION = -32022;
/** Servers use these codes for a session or a revision that they do not know, but for other faults too. */
const VAGUE_CODES = [-32000, -32001, -32600];
const LOG_LEVELS = /^(debug|info|notice|warning|error|critical|alert|emergency)$/;
const GOODBYE_MS = 1000;
/** Of the cancelled requests that the upstream may still answer, this many are told apart. */
const MAX_STRAYS = 1000;

/** JSON-RPC with one session or process of an upstream. It gives each question and log message to the call that it belongs to. */
export class Connection implements Receiver {
  readonly calls = new Set<ActiveCall>();
  /** A connection is modern until a handshake has been made on it. */
  isModern = true;
  serverCapabilities: Record<string, Json | undefined> = {};
  isRetired = false;
  usedAt = performance.now();
  readonly #owner: ConnectionOwner;
  readonly #transport: Transport;
  readonly #pending = new Map<unknown, Pending>();
  /** The upstream's open questions, by id. It withdraws one by aborting it. */
  readonly #questions = new Map<unknown, AbortController>();
  /** The ids of calls that were cancelled or lost. The upstream may still run them, and their questions would look like the next call's. */
  readonly #strays = new Set<unknown>();
  readonly #sending = new Set<Promise<void>>();
  readonly #closed: Promise<void>;
  #beginClosing: () => void = ignore;
  #lastId = 0;

  constructor(owner: ConnectionOwner) {
    const { target, timeoutMs } = owner.settings;
    this.#owner = owner;
    this.#transport =
      target instanceof URL
        ? new HttpTransport(target, owner.credentials, this)
        : new StdioTransport(target, owner.credentials, timeoutMs, this);
    this.#closed = new Promise<void>((resolve) => {
      this.#beginClosing = resolve;
    }).then(async () => {
      await finishesWithin(GOODBYE_MS, Promise.all(this.#sending));
      await this.#transport.close();
    });
  }

  get hasSession(): boolean {
    return this.#transport.hasSession;
  }

  get hasStrayCall(): boolean {
    return this.#strays.size > 0;
  }

  /** Whether a request other than a stream of changes is open. */
  get isBusy(): boolean {
    for (const { onAcknowledged } of this.#pending.values()) if (!onAcknowledged) return true;
    return this.calls.size > 0;
  }

  /** These capabilities are declared where no one caller's apply: in a handshake, and for lists. */
  get clientCapabilities(): Json {
    const kinds = this.#owner.settings.questions ?? QUESTION_KINDS.filter((kind) => kind !== "roots");
    return capabilitiesOf(kinds, VIEW_EXTENSIONS);
  }

  /** Sends a request. It rejects with an `UpstreamError` if that is the answer, and otherwise with a `Failure`. */
  async request(method: string, params: Json, options: RequestOptions): Promise<Json> {
    if (this.isRetired) throw new ConnectionLost();
    try {
      return await this.exchange(method, params, options, this.isModern);
    } catch (error) {
      if (await this.#showsLoss(error, method)) {
        this.retire();
        throw new ConnectionLost(error);
      }
      throw (error instanceof HttpFailure && error.answer) || error;
    }
  }

  /** Sends a request in the form of either era, and draws no conclusion from a failure. */
  exchange(method: string, params: Json, options: RequestOptions, isModern: boolean): Promise<Json> {
    const { signal, timeoutMs, caller, call, keep, onAcknowledged } = options;
    if (signal?.aborted) return Promise.reject(signal.reason);
    const id = ++this.#lastId;
    const stream = this.#transport instanceof HttpTransport ? new Cancellation() : undefined;
    const abort = (): void => this.#cancel(id, signal?.reason, method, isModern);
    const expire = (): void => this.#cancel(id, new Failure(`did not answer within ${timeoutMs} ms`), method, isModern);
    const timer = timeoutMs === undefined ? undefined : setTimeout(expire, timeoutMs);
    signal?.addEventListener("abort", abort);
    const disarm = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    };
    return new Promise<Json>((resolve, reject) => {
      const fail = (error: unknown): void => {
        if (!(error instanceof UpstreamError)) stream?.abort(error);
        reject(error);
      };
      this.#pending.set(id, { call, keep, onAcknowledged, disarm, resolve, reject: fail });
      const sent =
        isModern || call ? Object.assign({}, params, { _meta: this.#metaOf(id, params, options, isModern) }) : params;
      const sending = stream && {
        signal: stream,
        headers: isModern ? mirrorsOf(method, params, options.headers) : {},
        caller,
        keepAlive: () => call?.keepAlive(),
      };
      this.#transport
        .send({ jsonrpc: "2.0", id, method, params: sent }, sending)
        .catch((error: unknown) => this.#failSending(id, failureOf(error), isModern));
    });
  }

  /** Completes a handshake that has agreed on this revision. */
  async initialized(version: string): Promise<void> {
    this.isModern = false;
    await this.#transport.initialized?.(version);
  }

  /** Takes no more requests, and closes once those that are open have ended. */
  retire(): void {
    if (!this.isRetired) {
      this.isRetired = true;
      this.#owner.retired(this, this.#closed);
    }
    if ([...this.#pending.values()].every((each) => each.onAcknowledged)) this.#end(new ConnectionLost());
  }

  /** Refuses open questions and cancels open calls, so that the upstream does not go on waiting, and then closes. */
  close(): Promise<void> {
    const failure = new Failure("was disconnected");
    for (const call of this.calls) call.fail(failure);
    this.#end(failure);
    this.retire();
    return this.#closed;
  }

  begin(reader: IncomingReply["reader"]): IncomingReply {
    return new IncomingReply(this.#owner.replies, this.#owner.settings.maxResponseBytes, reader);
  }

  receive(parsed: unknown, reply: IncomingReply, carrier?: unknown): void {
    let isKept = false;
    for (const message of Array.isArray(parsed) ? parsed : [parsed]) {
      if (!isObject(message)) continue;
      const { id, method, result, error } = message;
      const params = isObject(message.params) ? message.params : {};
      if (typeof method === "string") {
        if (id === undefined || id === null) this.#onNotification(method, params, carrier);
        else this.#inBackground(this.#answer(id, { method, params }, carrier));
        continue;
      }
      this.#strays.delete(id);
      // A server that could not read a request's id answers with an id of null.
      const pending = this.#take(id ?? carrier);
      if (error !== undefined && error !== null) pending?.reject(new UpstreamError(error));
      else if (!isObject(result)) pending?.reject(new Failure("sent a response with no result"));
      else {
        isKept ||= pending?.keep !== undefined;
        pending?.keep?.(reply);
        pending?.resolve(result);
      }
    }
    if (!isKept) reply.release();
  }

  isPending(id: unknown): boolean {
    return this.#pending.has(id);
  }

  fail(id: unknown, failure: Failure): void {
    this.#take(id)?.reject(failure);
  }

  resumed(): void {
    this.#owner.resumed(this);
  }

  ended(cause: Error): void {
    // Over HTTP each open request has a stream of its own, which says how that request ended.
    if (this.#transport instanceof StdioTransport) this.#end(failureOf(cause));
    this.retire();
  }

  #end(failure: Failure): void {
    for (const id of [...this.#pending.keys()]) this.fail(id, failure);
    this.#beginClosing();
  }

  #take(id: unknown): Omit<Pending, "disarm"> | undefined {
    const pending = this.#pending.get(id);
    if (pending === undefined) return undefined;
    this.#pending.delete(id);
    pending.disarm();
    // A retired connection closes when its last request has been settled.
    if (this.isRetired) queueMicrotask(() => this.retire());
    const { call, keep, resolve, reject } = pending;
    // V8 can keep a deleted entry of a `Map` until the next full garbage collection, so the entry is emptied.
    pending.call = pending.keep = undefined;
    pending.disarm = pending.resolve = pending.reject = ignore;
    return { call, keep, resolve, reject };
  }

  #metaOf(id: number, params: Json, { capabilities, call }: RequestOptions, isModern: boolean): Json {
    const progressToken = call && id;
    const own = isModern
      ? {
          "io.modelcontextprotocol/protocolVersion": MODERN_VERSION,
          "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
          "io.modelcontextprotocol/clientCapabilities": capabilities ?? this.clientCapabilities,
          // The upstream sends every level, and the gateway filters by each caller's own.
          "io.modelcontextprotocol/logLevel": call && "debug",
          progressToken,
        }
      : { progressToken };
    return params._meta === undefined ? own : { ...(params._meta as Json), ...own };
  }

  /** Whether a failure shows that the upstream has been restarted or replaced, and so has not run the request. */
  async #showsLoss(error: unknown, method: string): Promise<boolean> {
    const answer = error instanceof HttpFailure ? error.answer : error;
    const code = answer instanceof UpstreamError ? answer.code : undefined;
    if (!(error instanceof HttpFailure))
      return code === UNSUPPORTED_VERSION && !this.hasSession && !(await this.#owner.isCurrent(this));
    if (![400, 404].includes(error.status)) return false;
    if (code !== undefined && code !== UNSUPPORTED_VERSION && !VAGUE_CODES.includes(code)) return false;
    // A 400 may be this request's own fault, and then the session and what it holds must be kept.
    if (this.hasSession && (error.status === 404 || method === "ping")) return true;
    return this.isRetired || !(await this.#owner.isCurrent(this));
  }

  #failSending(id: number, failure: Failure, isModern: boolean): void {
    if (isRefusal(failure)) this.fail(id, failure);
    else this.#cancel(id, failure, "", isModern);
  }

  #cancel(id: number, reason: unknown, method: string, isModern: boolean): void {
    const pending = this.#take(id);
    if (pending === undefined) return;
    pending.reject(reason);
    // A 2026-07-28 request over HTTP is cancelled by closing its stream, and a handshake cannot be cancelled.
    if ((isModern && this.#transport instanceof HttpTransport) || method === "initialize") return;
    if (pending.call) this.#strays.add(this.#strays.size < MAX_STRAYS ? id : "others");
    const cancellation = { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: id } };
    this.#inBackground(this.#transport.send(cancellation));
  }

  #inBackground(work: Promise<void>): void {
    const sending: Promise<void> = work.catch(ignore).finally(() => this.#sending.delete(sending));
    this.#sending.add(sending);
  }

  #onNotification(method: string, params: Json, carrier: unknown): void {
    const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);
    const { progressToken, progress, total, message, level, data, logger, requestId, _meta } = params;
    if (method === "notifications/progress" && typeof progress === "number")
      this.#pending
        .get(progressToken)
        ?.call?.progress(progress, typeof total === "number" ? total : undefined, textOf(message));
    else if (method === "notifications/message" && LOG_LEVELS.test(String(textOf(level))))
      this.#callFor(carrier)?.log(level as LogLevel, data, textOf(logger));
    else if (method === "notifications/subscriptions/acknowledged")
      this.#pending.get(carrier ?? Object(_meta)[SUBSCRIPTION_ID])?.onAcknowledged?.();
    else if (method !== "notifications/cancelled") this.#owner.notified(this, method, params);
    else if (!this.isModern) this.#questions.get(requestId)?.abort();
    // On stdio, a 2026-07-28 server ends a stream of changes by cancelling it.
    else if (this.#pending.get(requestId)?.onAcknowledged) this.#take(requestId)?.resolve({});
  }

  /**
   * Gives the call that a question or a log message belongs to: the one whose stream carried it. A message on no call's
   * stream goes to the only call, or to the latest if all are one identity's, and so never reaches another caller.
   */
  #callFor(carrier: unknown): ActiveCall | undefined {
    if (carrier !== undefined) return this.#pending.get(carrier)?.call;
    const calls = [...this.calls];
    if (calls.length === 1 && !this.hasStrayCall) return calls[0];
    if (!this.#owner.isPrivate || this.#transport instanceof StdioTransport) return undefined;
    return calls.findLast((call) => call.takesQuestions);
  }

  async #answer(id: unknown, question: Question, carrier: unknown): Promise<void> {
    const withdrawal = new AbortController();
    this.#questions.set(id, withdrawal);
    const answer = await this.#ask(question, withdrawal.signal, carrier).then(
      (result) => ({ result }),
      ({ code = ErrorCode.InternalError, message }) => ({ error: { code, message } }),
    );
    this.#questions.delete(id);
    if (!withdrawal.signal.aborted) await this.#transport.send({ jsonrpc: "2.0", id, ...answer });
  }

  async #ask(question: Question, withdrawn: AbortSignal, carrier: unknown): Promise<unknown> {
    const { method } = question;
    if (method === "ping") return {};
    const capability = {
      "roots/list": "roots",
      "elicitation/create": "elicitation",
      "sampling/createMessage": "sampling",
    }[method];
    if (this.isModern || typeof capability !== "string" || !this.clientCapabilities[capability])
      throw new UpstreamError({ code: ErrorCode.MethodNotFound, message: "Method not found" });
    const call = this.#callFor(carrier);
    if (call) return call.ask(question, withdrawn);
    const [only, ...others] = carrier === undefined ? this.calls : [];
    if (others.length > 0)
      this.#owner.warn("asked a question on no call's stream while several calls ran, and was refused");
    else if (only?.takesQuestions) {
      only.fail(new Failure("asked a question that may belong to a cancelled call, and was disconnected"));
      this.retire();
    }
    throw new Error("The gateway has no caller to put this question to");
  }
}

/** A 2026-07-28 request repeats its revision, its method and the name of its item in headers. */
function mirrorsOf(method: string, { name, uri }: Json, ofArguments: Strings | undefined): Strings {
  const headers: Strings = { "mcp-protocol-version": MODERN_VERSION, "mcp-method": method, ...ofArguments };
  const item = name ?? uri;
  if (typeof item === "string") headers["mcp-name"] = encodeHeaderValue(item);
  return headers;
}
