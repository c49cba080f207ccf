import type { ResourceServer } from "../../auth/resource-server.ts";
import type { Admission } from "../../dispatch/admission.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { Reporter } from "../../dispatch/reporter.ts";
import type { RequestLog, RequestSummary } from "../../dispatch/request-log.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import type { AuthInfo } from "../../items/context.ts";
import { errorMessage, type RequestId } from "../../jsonrpc/message.ts";
import { type Rejection, unavailableRejection } from "../../protocol/rejections.ts";
import { KEEP_ALIVE, STREAM_HEADERS } from "../../protocol/sse.ts";
import { longText, PIECE_SIZE, type TextPart, textOf } from "../../util/long-text.ts";
import { afterThisTurn } from "../../util/timers.ts";
import type { Backpressure } from "./backpressure.ts";
import type { Exchange, ReplyHeaders } from "./exchange.ts";
import { Outbox } from "./outbox.ts";
import { STATUSES } from "./statuses.ts";
import type { Sweeper } from "./sweeper.ts";

export const JSON_HEADERS: ReplyHeaders = { "content-type": "application/json" };
const NO_HEADERS: ReplyHeaders = {};
/** Where only a reply that has begun can notice a hang-up, how long a call that watches for one waits to begin it. */
const BEGIN_EARLY_MS = 1000;
const BACKLOG_GRACE_MS = 100;
const SLOW_BACKPLANE = unavailableRejection("The backplane did not answer in time. Try again shortly");

/** What an endpoint's replies have in common. */
export interface ReplySettings {
  readonly limits: Limits;
  readonly sweeper: Pick<Sweeper, "add" | "delete">;
  readonly backpressure: Backpressure;
  readonly admission: Admission;
  readonly reporter: Reporter;
  readonly requestLog: RequestLog;
  readonly resourceServer: ResourceServer | undefined;
}

/**
 * What becomes of a write past `limits.queuedBytes`. A question is queued all the same. Progress is dropped, and the
 * stream closed unless it soon drains. A change closes it at once, so that the client knows of its loss.
 */
export type Overflow = "queue" | "drop" | "close";

/** Whoever is filling a reply. */
export interface Writer {
  /** Who is charged for what waits to be sent, if not the token's subject. */
  readonly caller?: string | undefined;
  /** Nothing has been written for the keep-alive interval. */
  idle(): void;
  /** The client has left, or was cut off for not reading. */
  gone(): void;
  /** The token has expired under an open stream. It can still write a last event. */
  expired(): void;
}

/** What a request waits for before it has a writer. */
export interface Wait {
  /** The refusal if it outlasts `limits.bodyTimeoutMs`. */
  ifLate(): Rejection;
  /** Called at each sweep until then. */
  poll?(now: number): void;
  /** The wait is over, one way or another. */
  close?(): void;
}

/** The one answer to an exchange: empty, JSON or a stream. Once it is done, it takes and drops anything. */
export class Reply implements Sender {
  readonly exchange: Exchange;
  auth: AuthInfo | undefined;
  isDone = false;
  place = 0;
  readonly #settings: ReplySettings;
  #headers: ReplyHeaders | undefined;
  /** Until a sweep has seen it, this is left undefined. Reading the clock is a cost that a quick reply can do without. */
  #activeAt: number | undefined;
  #wait: Wait | undefined;
  #writer: Writer | undefined;
  #outbox: Outbox | undefined;
  /** The start of a stream, which waits for the end of this turn. */
  #gathered: { text: string; readonly callOff: () => void } | undefined;
  #isHeldOpen = false;
  #watchesHangUp = false;
  #earlyHeaders: ReplyHeaders | undefined;
  #isJson = false;
  #grace: "same-turn" | "later-turn" | undefined;
  #isExpiring = false;

  constructor(settings: ReplySettings, exchange: Exchange) {
    this.#settings = settings;
    this.exchange = exchange;
    if (settings.requestLog.isDebug) this.#activeAt = performance.now();
    settings.sweeper.add(this);
  }

  get caller(): string | undefined {
    return this.#writer?.caller ?? this.#settings.admission.callerOf(this);
  }

  /** How much waits for the client. */
  get buffered(): number {
    return this.#outbox?.buffered ?? 0;
  }

  get isStreaming(): boolean {
    return this.#hasBegun && !this.#isJson;
  }

  get transport(): "http" {
    return "http";
  }

  get remoteAddress(): string | undefined {
    return this.exchange.remoteAddress;
  }

  header(name: string): string | undefined {
    return this.exchange.header(name);
  }

  addHeaders(headers: ReplyHeaders): void {
    this.#headers = { ...this.#headers, ...headers };
  }

  await(wait: Wait): void {
    if (this.#wait) this.#activeAt = performance.now();
    this.#wait?.close?.();
    this.#wait = wait;
  }

  /** Waits for `work`, which answers the request or hands it on. If that outlasts `limits.bodyTimeoutMs`, it is refused. */
  waitFor(work: () => Promise<void>, ifLate: Rejection = SLOW_BACKPLANE): void {
    this.await({ ifLate: () => ifLate });
    work().catch((error: unknown) => this.refuseFor(error));
  }

  handTo(writer: Writer): void {
    this.#wait?.close?.();
    this.#wait = undefined;
    this.#writer = writer;
  }

  /** `parts` are the same text as `body`. */
  json(body: string, status = 200, parts?: readonly TextPart[]): void {
    if (this.#settings.requestLog.isDebug && status < 400) this.#logAnswer(status);
    this.#send(status, JSON_HEADERS, body, parts);
  }

  handOver(body?: string): boolean {
    if (this.#hasBegun || !this.#finish()) return false;
    this.exchange.handOver?.(body);
    return true;
  }

  empty(status: number): void {
    if (this.#settings.requestLog.isDebug) this.#logAnswer(status);
    this.#send(status, NO_HEADERS);
  }

  /** Turns down a request that has not become a call, and logs why. */
  refuse(rejection: Rejection, id: RequestId | null = null): void {
    if (!this.isDone)
      this.#settings.requestLog.turnedAway(rejection, this.#summary(STATUSES[rejection.reason]), this.#activeAt);
    this.fail(rejection, id);
  }

  /** Refuses a request whose handling threw. An error that was not thrown on purpose is reported, and becomes a 500. */
  refuseFor(error: unknown): void {
    const rejection = this.#settings.reporter.explain(error, { authorization: this.header("authorization") });
    this.refuse(rejection.reason === "call-failed" ? { ...rejection, reason: "broken" } : rejection);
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
    if (this.#hasBegun || this.isDone) return;
    this.#gathered = { text: "", callOff: afterThisTurn(() => this.#release()) };
  }

  /** Begins the reply, as an event stream by default, if it has not begun. */
  open(headers = STREAM_HEADERS): void {
    if (this.#hasBegun || this.isDone) return;
    this.#isJson = headers === JSON_HEADERS;
    this.#begin(200, headers);
  }

  write(text: string, ifBackedUp: Overflow = "close"): void {
    this.open();
    if (this.isDone || this.#expire()) return;
    if (this.#gathered && this.#gathered.text.length + text.length <= PIECE_SIZE) {
      this.#gathered.text += text;
      return;
    }
    this.#release();
    const outbox = this.#outbox as Outbox;
    if (!outbox.isBackedUp || ifBackedUp === "queue") {
      this.#activeAt = performance.now();
      outbox.write(text);
    } else if (ifBackedUp === "close" || this.#grace === "later-turn") outbox.cutOff();
    else if (this.#grace === undefined) this.#beginGrace();
  }

  get isBehind(): boolean {
    return this.#outbox?.isWaiting === true;
  }

  keepAlive(): void {
    if (!this.#outbox?.isWaiting) this.write(KEEP_ALIVE);
  }

  /** Ends the stream. Its last words are exempt from the limit on what is queued, as a JSON reply is. */
  end(text = ""): void {
    this.open();
    if (this.isDone) return;
    const gathered = this.#gathered;
    if (gathered && gathered.text.length + text.length <= PIECE_SIZE) {
      gathered.callOff();
      this.#finish();
      const headers = this.#headers ? { ...STREAM_HEADERS, ...this.#headers } : STREAM_HEADERS;
      this.exchange.reply(200, headers, gathered.text + text);
      return;
    }
    this.#release();
    // First, so that the reply is still open for an error if this throws.
    const content = text.length > PIECE_SIZE ? longText([text]) : text;
    this.#finish();
    this.#outbox?.end(content);
  }

  /** A stream notices a hang-up by itself. Before that it costs something, so it is done on request. */
  watchHangUp(canStream: boolean): void {
    if (this.#watchesHangUp || this.#hasBegun || this.isDone) return;
    this.#watchesHangUp = true;
    if (this.exchange.missesHangUps) this.#earlyHeaders = canStream ? STREAM_HEADERS : JSON_HEADERS;
    this.exchange.onHangUp(() => this.#lose());
  }

  sweep(now: number): void {
    if (this.isDone) return;
    const { bodyTimeoutMs, keepAliveMs } = this.#settings.limits;
    this.#activeAt ??= now;
    const quietMs = now - this.#activeAt;
    if (this.#wait) {
      if (quietMs >= bodyTimeoutMs) this.refuse(this.#wait.ifLate());
      else this.#wait.poll?.(now);
      return;
    }
    if (this.#earlyHeaders && quietMs >= Math.min(BEGIN_EARLY_MS, keepAliveMs)) this.open(this.#earlyHeaders);
    if (this.#expire() || quietMs < keepAliveMs) return;
    this.#activeAt = now;
    this.#holdOpen();
    this.#writer?.idle();
  }

  get #hasBegun(): boolean {
    return this.#outbox !== undefined || this.#gathered !== undefined;
  }

  #release(): void {
    const gathered = this.#gathered;
    if (gathered === undefined) return;
    this.#gathered = undefined;
    gathered.callOff();
    this.#activeAt = performance.now();
    this.#begin(200, STREAM_HEADERS).write(gathered.text);
  }

  #summary(status: number): RequestSummary {
    const { method, url, remoteAddress: address } = this.exchange;
    // The query is left out, since some clients put a token in it.
    const path = url.replace(/^[a-z]+:\/\/[^/?]*|[?#].*/gis, "");
    return { transport: "http", method, path, address, status, authorization: this.header("authorization") };
  }

  /** A call logs its own end. This is for the rest: notifications, probes, metadata and the like. */
  #logAnswer(status: number): void {
    if (this.#writer || this.isDone) return;
    this.#settings.requestLog.ended(status < 400 ? "ok" : "error", this.#summary(status), this.#activeAt);
  }

  #begin(status: number, headers: ReplyHeaders): Outbox {
    this.#holdOpen();
    const head = { status, headers: { ...headers, ...this.#headers } };
    this.#outbox = new Outbox(this.#settings.backpressure, this, head, () => this.#lose());
    return this.#outbox;
  }

  /** A handler can fill the queue within one turn, before a client that does read has had a chance to. */
  #beginGrace(): void {
    this.#settings.backpressure.log.warn(
      "dropped-progress",
      "Progress was dropped: more waited for a client than limits.queuedBytes",
    );
    this.#grace = "same-turn";
    setTimeout(() => {
      this.#grace = "later-turn";
      setTimeout(() => {
        this.#grace = undefined;
        if (!this.isDone && this.#outbox?.isBackedUp) this.#outbox.cutOff();
      }, BACKLOG_GRACE_MS);
    }, 0);
  }

  /** A token's expiry is a date, so this alone goes by the wall clock. */
  #expire(): boolean {
    if (!this.isStreaming || this.#isExpiring || this.auth === undefined || this.auth.expiresAt * 1000 > Date.now())
      return false;
    this.#isExpiring = true;
    this.#writer?.expired();
    this.end();
    return true;
  }

  #holdOpen(): void {
    if (!this.#isHeldOpen) this.exchange.holdOpen?.();
    this.#isHeldOpen = true;
  }

  #send(status: number, headers: ReplyHeaders, body?: string, parts?: readonly TextPart[]): void {
    if (this.#hasBegun) this.end(this.#isJson ? body : "");
    else if (body !== undefined && body.length > PIECE_SIZE && !this.isDone) {
      const text = longText((this.exchange.mayTakeBytes ? parts?.map(textOf) : parts) ?? [body]);
      const outbox = this.#begin(status, { ...headers, "content-length": `${text.length}` });
      this.#finish();
      outbox.end(text);
    } else if (this.#finish())
      this.exchange.reply(status, this.#headers ? { ...headers, ...this.#headers } : headers, body);
  }

  #lose(): void {
    if (this.isDone) return;
    const writer = this.#writer;
    // A runtime holds on to a request until it is answered, though nobody will read this.
    if (this.#hasBegun) this.end();
    else this.empty(400);
    writer?.gone();
  }

  /** It lets go of the writer, and so of the request and the result, since the last bytes may be long in going. */
  #finish(): boolean {
    if (this.isDone) return false;
    this.isDone = true;
    this.#wait?.close?.();
    this.#wait = this.#writer = undefined;
    this.#settings.sweeper.delete(this);
    return true;
  }
}
