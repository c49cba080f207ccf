import type { Hosting } from "../backplane/hosting.ts";
import type { RequestContext } from "../items/context.ts";
import { errorMessage, type RequestId, type RpcRequest } from "../jsonrpc/message.ts";
import type { Client } from "../protocol/envelope.ts";
import { type MethodResult, Serialized } from "../protocol/method-result.ts";
import { notRetryable, type Rejection } from "../protocol/rejections.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { Requester } from "../registry/access.ts";
import type { Entry } from "../registry/entry.ts";
import { abortError, controllerFor, isAbort } from "../util/abort.ts";
import { randomId } from "../util/bytes.ts";
import { copyJson, isObject, type JsonObject } from "../util/json.ts";
import type { TextPart } from "../util/long-text.ts";
import { ignore } from "../util/maybe-promise.ts";
import type { Membership } from "../util/pending-set.ts";
import { InFlight, type Ongoing } from "./in-flight.ts";
import type { MemoryBudget } from "./memory-budget.ts";
import type { Origin, Reporter } from "./reporter.ts";
import type { RequestLog, RequestSummary } from "./request-log.ts";
import { lastingSender, RequestView, type Sender } from "./request-view.ts";
import type { ResultBudget } from "./result-budget.ts";
import type { ResultEncoder } from "./result-encoder.ts";

/** How a call ended: with its response as JSON, with an error, or with nothing because it was cancelled. */
export type Outcome = string | Rejection | undefined;

/** A transport's side of a call: who sent it, and where its messages go. */
export interface Peer {
  readonly sender: Sender;
  readonly inFlight: InFlight;
  /** The fair share that the call uses in place of its caller's. Such a call has no rate limit. */
  readonly share?: string | undefined;
  /** Whether anything can be sent ahead of the result. */
  readonly canStream: boolean;
  /** Whether the client can answer a request that is sent to it. */
  readonly canAnswer: boolean;
  /** Whether messages are waiting for the client to read. */
  readonly isBehind?: boolean;
  /** Sends a message ahead of the result. An essential one is never dropped to save memory. */
  send(message: string, isEssential?: boolean): void;
  finish(call: Call, outcome: Outcome): void;
  /** Starts watching for a cancellation. Watching has a cost, so it starts only when something depends on it. */
  watchCancellation?(call: Call): void;
  /** Starts watching for the client to disconnect. */
  watchHangUp?(): void;
  /** Begins the reply as a stream, though there is nothing to send yet. */
  openStream?(): void;
  /** Closes the connection, if the client can resume the call on another. */
  disconnect?(): void;
}

/** The peer of a call that has no client to answer. */
export function silentPeer(sender: Sender): Peer {
  return { sender, inFlight: new InFlight(), canStream: false, canAnswer: false, send: ignore, finish: ignore };
}

/** A request, with the text that it came in. */
export interface Arrival {
  readonly message: RpcRequest;
  readonly source: string;
  /** The bytes of memory that the parsed request takes. */
  readonly cost?: number | undefined;
}

/** What every call of a server uses to end. */
export interface CallServices {
  readonly hosting: Hosting;
  readonly admission: { readonly memory: MemoryBudget };
  readonly encoder: ResultEncoder;
  readonly resultBudget: ResultBudget;
  readonly reporter: Reporter;
  readonly requestLog: RequestLog;
}

type EndListener = (outcome: Outcome) => void;

/**
 * A request's memory is estimated at this rate if its transport gives none. It covers the text and the parsed values.
 */
const BYTES_PER_CHARACTER = 4;

/** One request, from dispatch to its one outcome. */
export class Call implements Ongoing, Requester {
  readonly peer: Peer;
  sender: Sender;
  readonly client: Client;
  readonly revision: Revision;
  readonly id: RequestId;
  readonly method: string;
  readonly params: JsonObject;
  /** The text that the request came in. */
  readonly source: string;
  readonly hasValidParams: boolean;
  readonly cost: number;
  /** The key for the rate limit and the fair share: the `rateKey`, or else the subject. */
  caller: string | undefined;
  context: unknown;
  tenant: string | undefined;
  /** The tool or prompt that the request names, once it has been found. */
  itemName: string | undefined;
  /** The tool, prompt or resource that the pipeline serves. */
  entry: Entry | undefined;
  /** The arguments as they were last settled, which no handler can change. They are set only if a copy is kept. */
  args: JsonObject | undefined;
  /** Whether a `ctx` or an extension has been given the params. Until then, no middleware can have changed the arguments. */
  hasShownParams = false;
  hasMetHiddenItem = false;
  /** Whether the handler would have run, had the arguments been valid. */
  hasInvalidArguments = false;
  /** What the method threw, even if it was then sent as a result. */
  error: unknown;
  result: MethodResult | undefined;
  /** Whether the result had no room even before it was serialized, so that the response is an error. */
  hasLostResult = false;
  isOver = false;
  abortReason: string | undefined;
  /** Whether a question has been sent on the call's stream, and has no answer yet. */
  isWaitingForAnswers = false;
  /** Whether the handler or an `around` has been called. A failure after that is not retryable, since it may have had effects. */
  hasRun = false;
  /** Whether every `around` has let the handler run. Until then the call can be refused, and uses up no quota. */
  hasReachedHandler = false;
  /** The task's id, if this call stands for a task's work and not for a client's request. */
  taskId: string | undefined;
  /** The id of the task that this request has started. */
  startedTaskId: string | undefined;
  /** If this set exists, it collects the names of the headers that are read, so that they can be saved. */
  headersRead: Set<string> | undefined;
  /** This promise settles when the task that the call started has ended. The request stays in memory until then. */
  taskEnded: Promise<void> | undefined;
  /** This callback is called when the client of a call that goes on without it disconnects, and when it reconnects. */
  onPresence: ((call: Call, isPresent: boolean) => void) | undefined;
  readonly #services: CallServices;
  #callId: string | undefined;
  #controller: AbortController | undefined;
  #view: RequestContext | undefined;
  #endListeners: EndListener[] | undefined;
  #membership: Membership | undefined;
  #sendLastMessages: ((reason: Rejection) => void) | undefined;

  constructor(services: CallServices, peer: Peer, client: Client, { message, source, cost }: Arrival) {
    this.#services = services;
    this.peer = peer;
    this.sender = peer.sender;
    this.client = client;
    this.revision = client.revision;
    this.id = message.id;
    this.method = message.method;
    const params = message.params ?? {};
    this.hasValidParams = isObject(params);
    this.params = isObject(params) ? params : {};
    this.cost = cost ?? source.length * BYTES_PER_CHARACTER;
    this.source = source;
  }

  get ctx(): RequestContext {
    this.#view ??= new RequestView(this, this);
    return this.#view;
  }

  get signal(): AbortSignal {
    this.#controller ??= controllerFor(this.abortReason);
    return this.#controller.signal;
  }

  /** The id that the requests and the task of one call share. A retry takes that of its first request. */
  get callId(): string {
    this.#callId ??= randomId();
    return this.#callId;
  }

  set callId(callId: string) {
    this.#callId = callId;
  }

  get hosting(): Hosting {
    return this.#services.hosting;
  }

  get isListener(): boolean {
    return this.#sendLastMessages !== undefined;
  }

  /** What the log may say of the call. */
  get summary(): RequestSummary {
    const { transport, remoteAddress: address } = this.sender;
    return { transport, address, item: this.itemName, ...this.#origin };
  }

  /** Gives the params for `ctx.params`. If `args` is set they get a copy of it, since a handler may change its arguments. */
  showParams(): JsonObject {
    if (!this.hasShownParams && this.args && this.params.arguments) this.params.arguments = copyJson(this.args);
    this.hasShownParams = true;
    return this.params;
  }

  /** The params as they were sent, whatever a handler has since done to its arguments. */
  originalParams(): JsonObject {
    return JSON.parse(this.source).params ?? {};
  }

  send(message: string, isEssential?: boolean): void {
    if (!this.isOver) this.peer.send(message, isEssential);
  }

  watchCancellation(): void {
    if (!this.isOver) this.peer.watchCancellation?.(this);
  }

  watchHangUp(): void {
    this.peer.watchHangUp?.();
  }

  /** The listener runs before the peer is told of the outcome, so it can still send on the peer. */
  onEnd(listener: EndListener): void {
    if (this.isOver) listener(undefined);
    else if (this.#endListeners) this.#endListeners.push(listener);
    else this.#endListeners = [listener];
  }

  /**
   * Makes the call a listener: a stream with no end of its own. `sendLastMessages` sends its last messages when the server ends
   * it.
   */
  becomeListener(sendLastMessages: (reason: Rejection) => void): void {
    if (this.isOver) return;
    this.#sendLastMessages = sendLastMessages;
    this.#membership?.end();
    this.#membership = this.peer.inFlight.listeners.add(this);
  }

  /** Counts the call as in flight, so that graceful shutdown waits for it. A listener is not counted. */
  countAsOpen(): void {
    this.#membership ??= this.peer.inFlight.calls.add(this);
  }

  /** Keeps the request's memory charged, and shutdown waiting, until the task that it started has ended. */
  keepFor(task: Ongoing & { readonly ended: Promise<void> }): void {
    this.sender = lastingSender(this.sender);
    const membership = this.peer.inFlight.tasks.add(task);
    this.hosting.waitUntil(task.ended);
    this.taskEnded = task.ended.then(() => membership.end());
  }

  /** Creates the call that stands for a task's work. It has this call's caller and context, and ends with the task. */
  forTask(taskId: string): Call {
    const { id, method, callId, caller, context, tenant, itemName, hasRun, hasReachedHandler } = this;
    const arrival = {
      message: { kind: "request", id, method, params: this.showParams() },
      source: this.source,
      cost: this.cost,
    } as const;
    const call = new Call(this.#services, silentPeer(this.sender), this.client, arrival);
    return Object.assign(call, { taskId, callId, caller, context, tenant, itemName, hasRun, hasReachedHandler });
  }

  /** The JSON-RPC response that carries a result. */
  responseOf(result: MethodResult): string {
    return this.#services.encoder.encode(this.id, result, this.revision);
  }

  /**
   * The response in parts, if the result is serialized. A long one is sent faster in parts, as it is never copied
   * whole.
   */
  get responseParts(): readonly TextPart[] | undefined {
    const { id, result, revision } = this;
    return result instanceof Serialized ? this.#services.encoder.encodeInParts(id, result, revision) : undefined;
  }

  report(error: unknown): void {
    this.#services.reporter.report(error, this.#origin);
  }

  logRefusal(rejection: Rejection): void {
    this.#services.requestLog.refused(rejection, this.summary);
  }

  /** Turns an error into the rejection that the client gets. An unexpected error also goes to `onError`. */
  explain(error: unknown): Rejection {
    const rejection = this.#services.reporter.explain(error, this.#origin);
    return this.hasRun ? notRetryable(rejection) : rejection;
  }

  /** Gives a tool's result as it fits `resultChars`. */
  withinBudget(served: MethodResult): MethodResult {
    const { resultBudget } = this.#services;
    resultBudget.warnIfLong(this.entry?.item, served);
    return resultBudget.fit(this.entry?.item, served);
  }

  succeed(served: MethodResult): void {
    if (this.isOver) return;
    const { admission, resultBudget } = this.#services;
    let result: MethodResult;
    let response: string;
    try {
      result = resultBudget.fit(this.entry?.item, served);
      const refused = admission.memory.refuseUnserialized(this.caller, result, this.cost);
      if (refused) this.hasLostResult = true;
      response = refused ? errorMessage(this.id, refused) : this.responseOf(result);
      resultBudget.warnIfLong(this.entry?.item, result, response.length);
    } catch (error) {
      this.fail(error);
      return;
    }
    this.result = result;
    this.#end(response);
  }

  fail(error: unknown): void {
    if (this.abortReason === undefined || !isAbort(error)) this.#end(this.explain(error));
  }

  /** Ends the call with no response, since the client no longer wants one. */
  cancel(reason: string): void {
    this.#end(undefined, reason);
  }

  /** Ends a call whose outcome has gone elsewhere, as a task's does. */
  close(): void {
    this.#end(undefined);
  }

  /** Ends the call with an error, and aborts its handler. */
  stop(reason: Rejection): void {
    if (this.#sendLastMessages && !this.isOver) this.#sendLastMessages(reason);
    this.#end(reason, reason.message);
  }

  get #origin(): Origin {
    return { method: this.method, authorization: this.sender.header("authorization") };
  }

  #end(outcome: Outcome, abortReason?: string): void {
    if (this.isOver) return;
    this.isOver = true;
    this.abortReason = abortReason;
    if (abortReason !== undefined) this.#controller?.abort(abortError(abortReason));
    // A listener that is ended by shutdown has lost nothing.
    if (typeof outcome === "object" && !(this.isListener && this.peer.inFlight.isDraining)) this.logRefusal(outcome);
    if (this.#endListeners) for (const listener of this.#endListeners) listener(outcome);
    this.peer.finish(this, outcome);
    this.#membership?.end();
  }
}
