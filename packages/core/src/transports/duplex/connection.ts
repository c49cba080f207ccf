import type { RateCheck } from "../../dispatch/admission.ts";
import type { Call, Outcome } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import { isRequestId } from "../../jsonrpc/classify.ts";
import { errorMessage, idToEcho, type RequestId } from "../../jsonrpc/message.ts";
import type { ParsedMessage } from "../../jsonrpc/parse.ts";
import { handshakeClient } from "../../protocol/envelope.ts";
import { opensHandshake } from "../../protocol/handshake.ts";
import type { Rejection } from "../../protocol/rejections.ts";
import type { ServedRevisions } from "../../protocol/revisions.ts";
import type { Kernel } from "../../server/kernel.ts";
import { type BatchPeer, dispatchBatch } from "../../sessions/batch.ts";
import { CANCELLED } from "../../sessions/cancellations.ts";
import { sessionKey } from "../../sessions/session-key.ts";
import { isObject } from "../../util/json.ts";
import { PIECE_SIZE } from "../../util/long-text.ts";
import type { Overflow } from "../../util/send-queue.ts";
import type { SessionKeeper } from "./handshake.ts";
import { checkLine } from "./ladder.ts";

/** Where a connection's messages go. */
export interface Output {
  readonly buffered: number;
  /** Says whether the message was taken. */
  write(line: string, overflow?: Overflow): boolean;
}

/** Serves a client whose calls all answer on one output: a pipe, or an event stream. */
export abstract class DuplexConnection implements BatchPeer {
  readonly sender: Sender;
  readonly canStream = true;
  canAnswer = true;
  readonly inFlight: InFlight;
  protected abstract readonly handshake: SessionKeeper;
  protected readonly kernel: Kernel;
  protected readonly calls = new Map<RequestId, Call>();
  /** This is set when a notification was dropped because the client was behind. */
  protected hasDropped = false;
  readonly #output: Output;

  constructor(kernel: Kernel, inFlight: InFlight, output: Output, sender: Sender) {
    this.sender = sender;
    this.kernel = kernel;
    this.inFlight = inFlight;
    this.#output = output;
  }

  serve({ message, source, cost }: ParsedMessage, served: ServedRevisions): void {
    const { sessions, admission, dispatcher, limits, requestLog } = this.kernel;
    const { session } = this.handshake;
    const verdict = checkLine(message, session, served, limits.batchEntries);
    if (requestLog.isDebug && (message.kind === "notification" || message.kind === "response"))
      requestLog.ended("ok", {
        transport: this.sender.transport,
        method: "method" in message ? message.method : undefined,
      });
    if (verdict?.kind === "rejection") this.refuse(idToEcho(message), verdict);
    else if (message.kind === "notification") {
      const id =
        message.method === "notifications/cancelled" && isObject(message.params) ? message.params.requestId : undefined;
      if (isRequestId(id)) this.calls.get(id)?.cancel(CANCELLED);
    } else if (session && message.kind === "response") {
      const count = (): RateCheck => admission.count(this.sender, handshakeClient(session.revision, session), message);
      sessions.channels.backplane.inBackground(sessions.receive(sessionKey(session, this.sender.auth), message, count));
    } else if (verdict && message.kind === "batch") dispatchBatch(this.kernel, this, verdict, message);
    else if (verdict && message.kind === "request") {
      if (verdict.session && opensHandshake(message)) this.handshake.begin(verdict.session);
      const call = dispatcher.createCall(this, verdict, { message, source, cost });
      this.track(call);
      dispatcher.dispatch(call);
    }
  }

  track(call: Call): void {
    this.calls.set(call.id, call);
    call.onEnd(() => this.calls.get(call.id) === call && this.calls.delete(call.id));
  }

  get isBehind(): boolean {
    return this.#output.buffered > PIECE_SIZE;
  }

  /** All calls share the output, so it is not closed for the sake of one. Notifications are dropped instead. */
  send(message: string, isEssential = false): void {
    if (this.#output.write(message, isEssential ? "queue" : "drop")) return;
    this.hasDropped = true;
    const why = "more waited for the client than limits.queuedBytes";
    this.kernel.log.warn("dropped-notification", `A notification was dropped: ${why}`);
  }

  finish(call: Call, outcome: Outcome): void {
    if (outcome === undefined) return;
    const { session } = call.client;
    if (session && call.method === "initialize") this.handshake.settle(session, typeof outcome === "string");
    try {
      if (typeof outcome === "object") this.fail(call.id, outcome);
      else {
        const ahead = Math.min(this.#output.buffered, PIECE_SIZE);
        const refused = this.kernel.admission.memory.refuseResponse(call.caller, outcome.length, 1, ahead);
        this.#output.write(refused ? errorMessage(call.id, refused) : outcome);
      }
    } catch (error) {
      this.refuse(call.id, call.explain(error));
    }
  }

  finishBatch(responses: readonly string[]): void {
    try {
      if (responses.length > 0) this.#output.write(`[${responses.join()}]`);
    } catch (error) {
      this.refuse(null, this.kernel.reporter.explain(error, {}));
    }
  }

  /** Turns down a message that has not become a call, and logs why. */
  protected refuse(id: RequestId | null, rejection: Rejection): void {
    this.kernel.requestLog.turnedAway(rejection, {
      transport: this.sender.transport,
      address: this.sender.remoteAddress,
    });
    this.fail(id, rejection);
  }

  /** Sends an error that has been logged. */
  protected fail(id: RequestId | null, rejection: Rejection): void {
    this.#output.write(errorMessage(id, rejection));
  }
}
