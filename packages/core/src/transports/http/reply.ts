import type { ResourceServer } from "../../auth/resource-server.ts";
import type { Admission } from "../../dispatch/admission.ts";
import type { Reporter } from "../../dispatch/reporter.ts";
import type { RequestLog, RequestSummary } from "../../dispatch/request-log.ts";
import type { EndpointAddress, Sender } from "../../dispatch/request-view.ts";
import type { AuthInfo } from "../../items/context.ts";
import { errorMessage, type RequestId } from "../../jsonrpc/message.ts";
import { type Rejection, unavailableRejection } from "../../protocol/rejections.ts";
import { KEEP_ALIVE, STREAM_HEADERS } from "../../protocol/sse.ts";
import { goesWhole, longText, PIECE_SIZE, type Piece, type TextPart, textOf } from "../../util/long-text.ts";
import type { Membership } from "../../util/pending-set.ts";
import type { Overflow } from "../../util/send-queue.ts";
import { type AddressRules, pathOf } from "./address-rules.ts";
import type { Exchange, ReplyHeaders } from "./exchange.ts";
import { type BodyFormat, Outbox, type OutboxSettings } from "./outbox.ts";
import { STATUSES, withErrorStatus } from "./statuses.ts";
import type { Sweeps, Swept } from "./sweeper.ts";

export const JSON_HEADERS: ReplyHeaders = { "content-type": "application/json" };
const NO_HEADERS: ReplyHeaders = {};
const HEADERS: Readonly<Record<BodyFormat, ReplyHeaders>> = {
  events: STREAM_HEADERS,
  "shared-events": STREAM_HEADERS,
  json: JSON_HEADERS,
  bytes: NO_HEADERS,
};
/** Where only a reply that has begun can notice a hang-up, a call that watches for one begins it after this long. */
const BEGIN_EARLY_MS = 1000;
const SLOW_BACKPLANE = unavailableRejection("The backplane did not answer in time. Try again shortly");

/** What an endpoint's replies have in common. */
export interface ReplySettings extends OutboxSettings {
  readonly address: AddressRules;
  readonly sweeper: Sweeps;
  readonly admission: Admission;
  readonly reporter: Reporter;
  readonly requestLog: RequestLog;
  readonly resourceServer: ResourceServer | undefined;
}

/** Whoever is filling a reply. */
export interface Writer {
  /** The caller who is charged for what waits to be sent, if that is not the token's subject. */
  readonly caller?: string | undefined;
  /** Nothing has been written for the keep-alive interval. */
  idle?(): void;
  /** The client has left, or was cut off for not reading. */
  gone?(): void;
  /** The token has expired under an open event stream. The writer can still write a last event. */
  expired?(): void;
}

/** What a request waits for before it has a writer. */
export interface Wait {
  /** Gives the refusal for a wait that has outlasted `limits.bodyTimeoutMs`. */
  ifLate(): Rejection;
  /** This is called at each sweep until then. */
  poll?(now: number): void;
  /** The wait is over, one way or another. */
  close?(): void;
}

/** The states of a reply, in the order in which it passes them. It may skip any but the first and the last. */
type Stage =
  /** The endpoint is checking the request. */
  | { readonly name: "new" }
  /** The request waits for its token to be verified, for its body, for the backplane or for room. */
  | { readonly name: "waiting"; readonly wait: Wait }
  /** A writer has the request, and has sent nothing yet. */
  | { readonly name: "working"; readonly writer: Writer }
  /** The same, but the writer wants to know if the client leaves. It may take a body in `earlyFormat` to find out. */
  | { readonly name: "watching"; readonly writer: Writer; readonly earlyFormat: BodyFormat | undefined }
  /** The body has begun. */
  | { readonly name: "sending"; readonly writer: Writer | undefined; readonly outbox: Outbox }
  /** The token has expired, and the writer is writing its last event. */
  | { readonly name: "expiring"; readonly writer: Writer | undefined; readonly outbox: Outbox }
  /** Everything has been written. The writer, and so the result, is let go, since the last bytes may be long in going. */
  | { readonly name: "done"; readonly outbox: Outbox | undefined };

/** Any state can be asked for its writer and its outbox, though it may have neither. */
type State = Stage & { readonly writer?: Writer | undefined; readonly outbox?: Outbox | undefined };

const NEW: State = { name: "new" };
const ANSWERED: State = { name: "done", outbox: undefined };

/** The one answer to an exchange: empty, JSON or a stream. Once it is done, it takes and drops anything. */
export class Reply implements Sender, Swept {
  readonly exchange: Exchange;
  readonly #settings: ReplySettings;
  readonly #swept: Membership;
  #state = NEW;
  #auth: AuthInfo | undefined;
  #headers: ReplyHeaders | undefined;
  /** The time of the last activity. The next sweep sets it, so that a quick reply never reads the clock. */
  #activeAt: number | undefined;

  constructor(settings: ReplySettings, exchange: Exchange) {
    this.#settings = settings;
    this.exchange = exchange;
    if (settings.requestLog.isDebug) this.#activeAt = performance.now();
    this.#swept = settings.sweeper.add(this);
  }

  get transport(): "http" {
    return "http";
  }

  get remoteAddress(): string | undefined {
    return this.exchange.remoteAddress;
  }

  get auth(): AuthInfo | undefined {
    return this.#auth;
  }

  get endpoint(): EndpointAddress {
    const { address, resourceServer } = this.#settings;
    return { path: address.path ?? pathOf(this.exchange.url), resource: resourceServer?.resourceOf(this) };
  }

  get caller(): string | undefined {
    return this.#writer?.caller ?? this.#settings.admission.callerOf(this);
  }

  get isDone(): boolean {
    return this.#state.name === "done";
  }

  /** Whether the reply is, or was, an event stream. */
  get isStreaming(): boolean {
    const format = this.#outbox?.format;
    return format === "events" || format === "shared-events";
  }

  /** The size of what waits for the client. */
  get buffered(): number {
    return this.#outbox?.buffered ?? 0;
  }

  get isBehind(): boolean {
    return this.buffered > 0;
  }

  header(name: string): string | undefined {
    return this.exchange.header(name);
  }

  setAuth(auth: AuthInfo | undefined): void {
    this.#auth = auth;
  }

  addHeaders(headers: ReplyHeaders): void {
    this.#headers = { ...this.#headers, ...headers };
  }

  /** Begins a wait, which ends the one before it. Each wait has `limits.bodyTimeoutMs` of its own. */
  await(wait: Wait): void {
    if (this.#state.name === "waiting") this.#activeAt = performance.now();
    if (this.isDone) wait.close?.();
    else this.#enter({ name: "waiting", wait });
  }

  /** Waits for `work`, which answers the request or hands it to a writer. */
  waitFor(work: () => Promise<void>, ifLate: Rejection = SLOW_BACKPLANE): void {
    this.await({ ifLate: () => ifLate });
    work().catch((error: unknown) => this.refuseFor(error));
  }

  /** Gives the reply its writer, which has no time limit. It is called before the body begins. */
  handTo(writer: Writer): void {
    if (!this.isDone) this.#enter({ name: "working", writer });
  }

  /**
   * Starts to notice if the client leaves. That has a cost, so it is done on request, and a body that has begun notices
   * by itself. `earlyFormat` is the body that may be begun for this purpose, on a runtime that has no other way to tell.
   */
  watchHangUp(earlyFormat?: "events" | "json"): void {
    const state = this.#state;
    if (state.name !== "working") return;
    const { writer } = state;
    this.#enter({ name: "watching", writer, earlyFormat: this.exchange.missesHangUps ? earlyFormat : undefined });
    this.exchange.onHangUp(() => this.#lose());
  }

  /** Has the request served anew where tasks run, unless its body has begun. Says whether it did. */
  handOver(body?: string): boolean {
    if (this.#outbox || !this.#finish()) return false;
    this.exchange.handOver?.(body);
    return true;
  }

  /** Answers with JSON. A long body can come in parts, which are encoded without being joined. */
  json(body: string | readonly TextPart[], status = 200): void {
    if (this.#settings.requestLog.isDebug && status < 400) this.#logAnswer(status);
    this.#send(status, JSON_HEADERS, body);
  }

  empty(status: number): void {
    if (this.#settings.requestLog.isDebug) this.#logAnswer(status);
    this.#send(status, NO_HEADERS);
  }

  /** Answers with a whole body of at most one piece. The body must not have begun. */
  bytes(status: number, headers: ReplyHeaders, body: Uint8Array | undefined): void {
    if (this.#finish()) this.exchange.reply(status, { ...this.#headers, ...headers }, body);
  }

  /** Turns down a request that has not become a call, and logs why. */
  refuse(rejection: Rejection, id: RequestId | null = null): void {
    if (!this.isDone)
      this.#settings.requestLog.turnedAway(rejection, this.#summary(STATUSES[rejection.reason]), this.#activeAt);
    this.fail(rejection, id);
  }

  /** Refuses a request whose handling threw. An error that was not thrown on purpose is reported, and becomes a 500. */
  refuseFor(error: unknown): void {
    this.refuse(
      withErrorStatus(this.#settings.reporter.explain(error, { authorization: this.header("authorization") })),
    );
  }

  /** Sends the error that a call ended with. The call has logged it. */
  fail(rejection: Rejection, id: RequestId | null = null): void {
    const { reason, retryAfterSeconds } = rejection;
    const isChallenge = reason === "unauthorized" || reason === "insufficient-scope";
    const challenge = isChallenge && this.#settings.resourceServer?.challenge(rejection, this.exchange);
    if (challenge) this.addHeaders({ "www-authenticate": challenge });
    if (retryAfterSeconds !== undefined) this.addHeaders({ "retry-after": `${retryAfterSeconds}` });
    if (reason === "too-slow") this.addHeaders({ connection: "close" });
    this.json(errorMessage(id, rejection), STATUSES[reason]);
  }

  /** Begins an event stream, but holds it back for this turn. If it ends by then, it goes out as one short reply. */
  gather(): void {
    this.#begin("events")?.gather();
  }

  /** Sends the head, unless the body has begun. */
  open(format: BodyFormat = "events", status = 200): void {
    this.#begin(format, status)?.open();
  }

  /** Adds to the body, which is an event stream unless it was opened as another. Says whether the piece was taken. */
  write(piece: Piece, overflow: Overflow = "close"): boolean {
    this.open();
    this.#endIfExpired();
    const state = this.#state;
    if (state.name !== "sending" && state.name !== "expiring") return true;
    this.#activeAt = undefined;
    return state.outbox.write(piece, overflow);
  }

  /** Resolves once nothing waits for the client, because it has read everything or is gone. */
  flushed(): Promise<void> | undefined {
    return this.#outbox?.flushed();
  }

  keepAlive(): void {
    if (!this.isBehind) this.write(KEEP_ALIVE);
  }

  /** Ends the body. Its last text is exempt from the limit on what is queued, as a JSON reply is. */
  end(text = ""): void {
    this.open();
    if (this.isDone) return;
    // The text is encoded first, so that the reply is still open for an error if that throws.
    const content = text.length > PIECE_SIZE ? longText([text]) : text;
    this.#finish();
    this.#outbox?.end(content);
  }

  sweep(now: number): void {
    const state = this.#state;
    if (state.name === "done") return;
    const { bodyTimeoutMs, keepAliveMs } = this.#settings.limits;
    this.#activeAt ??= now;
    const quietMs = now - this.#activeAt;
    if (state.name === "waiting") {
      if (quietMs >= bodyTimeoutMs) this.refuse(state.wait.ifLate());
      else state.wait.poll?.(now);
      return;
    }
    if (state.name === "watching" && state.earlyFormat && quietMs >= Math.min(BEGIN_EARLY_MS, keepAliveMs))
      this.open(state.earlyFormat);
    this.#endIfExpired();
    if (this.isDone || quietMs < keepAliveMs) return;
    this.exchange.holdOpen?.();
    this.#writer?.idle?.();
    // This comes last, since writing the keep-alive unsets the time, and the next one would then be a sweep late.
    this.#activeAt = now;
  }

  get #writer(): Writer | undefined {
    return this.#state.writer;
  }

  get #outbox(): Outbox | undefined {
    return this.#state.outbox;
  }

  #enter(next: State): void {
    const left = this.#state;
    this.#state = next;
    if (left.name === "waiting") left.wait.close?.();
  }

  /** Makes the outbox, unless the body has begun already or the reply is done. */
  #begin(format: BodyFormat, status = 200): Outbox | undefined {
    if (this.#outbox || this.isDone) return undefined;
    const outbox = new Outbox(this.#settings, {
      exchange: this.exchange,
      caller: this.caller,
      format,
      status,
      headers: () => this.#withAddedHeaders(HEADERS[format]),
      onLost: () => this.#lose(),
    });
    this.#enter({ name: "sending", writer: this.#writer, outbox });
    return outbox;
  }

  /** Says whether the reply was still open. */
  #finish(): boolean {
    if (this.isDone) return false;
    const outbox = this.#outbox;
    this.#enter(outbox ? { name: "done", outbox } : ANSWERED);
    this.#swept.end();
    return true;
  }

  /** Sends a whole answer. If the body has begun, it is too late for the status, and the body ends as well as it can. */
  #send(status: number, headers: ReplyHeaders, body?: string | readonly TextPart[]): void {
    if (this.isDone) return;
    const outbox = this.#outbox;
    if (outbox?.format === "bytes") {
      this.#finish();
      outbox.abort();
    } else if (outbox) this.end(outbox.format === "json" ? [body ?? ""].flat().map(textOf).join("") : "");
    else if (typeof body === "object" || (body !== undefined && !goesWhole(body))) {
      const parts = [body].flat();
      const text = longText(this.exchange.mayTakeBytes ? parts.map(textOf) : parts);
      this.addHeaders({ "content-length": `${text.length}` });
      const begun = this.#begin("json", status);
      begun?.open();
      this.#finish();
      begun?.end(text);
    } else {
      this.#finish();
      this.exchange.reply(status, this.#withAddedHeaders(headers), body);
    }
  }

  #withAddedHeaders(headers: ReplyHeaders): ReplyHeaders {
    return this.#headers ? { ...headers, ...this.#headers } : headers;
  }

  /** A token's expiry is a date, so this alone goes by the wall clock. */
  #endIfExpired(): void {
    const state = this.#state;
    if (state.name !== "sending" || !this.#auth || !this.isStreaming || this.#auth.expiresAt * 1000 > Date.now())
      return;
    this.#enter({ ...state, name: "expiring" });
    state.writer?.expired?.();
    this.end();
  }

  #lose(): void {
    if (this.isDone) return;
    const writer = this.#writer;
    // A runtime holds on to a request until it is answered, though nobody will read this answer.
    if (this.#outbox) this.end();
    else this.empty(400);
    writer?.gone?.();
  }

  #summary(status: number): RequestSummary {
    const { method, url, remoteAddress: address } = this.exchange;
    // The query is left out, since some clients put a token in it.
    const path = url.replace(/^[a-z]+:\/\/[^/?]*|[?#].*/gis, "");
    return { transport: "http", method, path, address, status, authorization: this.header("authorization") };
  }

  /** A call logs its own end. This logs the rest: notifications, probes, metadata and the like. */
  #logAnswer(status: number): void {
    if (this.#writer || this.isDone) return;
    this.#settings.requestLog.ended(status < 400 ? "ok" : "error", this.#summary(status), this.#activeAt);
  }
}
