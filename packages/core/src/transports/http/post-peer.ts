import { TOKEN_EXPIRED } from "../../auth/resource-server.ts";
import type { Call, Outcome } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import { errorMessage, type RequestId } from "../../jsonrpc/message.ts";
import type { Client } from "../../protocol/envelope.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import { event } from "../../protocol/sse.ts";
import type { Kernel } from "../../server/kernel.ts";
import type { BatchPeer } from "../../sessions/batch.ts";
import { hookPoint } from "../../util/hooks.ts";
import { WHOLE_REPLY } from "../../util/long-text.ts";
import { SESSION_HEADER } from "./ladder.ts";
import type { Accepted } from "./media-types.ts";
import type { Reply, Writer } from "./reply.ts";
import { type ResumableStream, resumerOf } from "./resumable.ts";

type Parts = Pick<Kernel, "admission" | "sessions" | "hooks" | "reporter">;

/** Each hook is called for every call of a POST whose connection closes early. The call may go on without it. */
export const CONNECTION_CLOSED = hookPoint<(call: Call) => void>();

/** Carries a POST's call, or batch of calls. Its reply is JSON until something has to go ahead of the result. */
export class PostPeer implements BatchPeer, Writer {
  readonly canAnswer = true;
  readonly inFlight: InFlight;
  readonly #parts: Parts;
  readonly #reply: Reply;
  readonly #client: Client;
  readonly #accepted: Accepted;
  readonly #calls: Call[] = [];
  #resumable: ResumableStream | undefined;

  constructor(parts: Parts, inFlight: InFlight, reply: Reply, client: Client, accepted: Accepted) {
    this.inFlight = inFlight;
    this.#parts = parts;
    this.#reply = reply;
    this.#client = client;
    this.#accepted = accepted;
  }

  get sender(): Sender {
    return this.#reply;
  }

  get caller(): string | undefined {
    return this.#calls[0]?.caller;
  }

  get canStream(): boolean {
    return this.#accepted.stream;
  }

  track(call: Call): void {
    this.#calls.push(call);
    if (this.#resumable) this.#parts.sessions.cancellations.watch(call);
  }

  get isBehind(): boolean {
    return this.#reply.isBehind;
  }

  send(message: string, isEssential = false): void {
    if (!this.canStream) return;
    if (!isEssential && !this.#calls[0]?.isListener) this.#reply.gather();
    const resumable = this.#openResumable();
    if (resumable) resumable.append(message, isEssential);
    else if (isEssential) this.#reply.write(event(message), "queue");
    else this.#reply.write(event(message), this.#calls[0]?.isListener ? "close" : "drop");
  }

  finish(call: Call, outcome: Outcome): void {
    const reply = this.#reply;
    try {
      if (typeof outcome === "string") {
        if (call.method === "initialize") this.#issueSession();
        const refused = this.#parts.admission.memory.refuseResponse(reply.caller, outcome.length);
        if (refused) this.#respond(errorMessage(call.id, refused));
        else if (outcome.length > WHOLE_REPLY && !this.#mustStream) reply.json(call.responseParts ?? outcome);
        else this.#respond(outcome);
      } else if (outcome === undefined) {
        if (this.canStream) this.#endStream([]);
        else reply.fail(failureRejection(call.abortReason ?? ""), call.id);
      } else if (outcome.reason === "call-failed" || reply.isStreaming) this.#respond(errorMessage(call.id, outcome));
      else reply.fail(outcome, call.id);
    } catch (error) {
      this.#fail(error, call.id);
    }
  }

  finishBatch(responses: readonly string[]): void {
    try {
      if (this.#mustStream) this.#endStream(responses);
      else if (responses.length > 0) this.#reply.json(`[${responses.join()}]`);
      else this.#reply.empty(202);
    } catch (error) {
      this.#fail(error, null);
    }
  }

  watchCancellation(call: Call): void {
    if (this.#endsWithClient) this.#reply.watchHangUp(this.canStream ? "events" : "json");
    else this.#parts.sessions.cancellations.watch(call);
  }

  watchHangUp(): void {
    this.#reply.watchHangUp(this.canStream ? "events" : "json");
  }

  openStream(): void {
    if (!this.#openResumable()) this.#reply.open();
  }

  disconnect(): void {
    if (this.canStream && this.#client.revision.primedStreams && this.#openResumable()?.disconnect())
      this.#tellOfClosing();
  }

  idle(): void {
    if (this.canStream) {
      this.#openResumable();
      this.#reply.keepAlive();
    } else for (const call of this.#calls) this.watchCancellation(call);
  }

  /** A hang-up cancels a modern call. A handshake call goes on, since its client may resume it. */
  gone(): void {
    for (const call of this.#calls) {
      if (this.#endsWithClient) call.cancel("The client hung up");
      else call.onPresence?.(call, false);
    }
    this.#tellOfClosing();
  }

  /** Whether the responses have to go out as events, since the stream has begun or the client accepts nothing else. */
  get #mustStream(): boolean {
    return this.#reply.isStreaming || !this.#accepted.json;
  }

  get #endsWithClient(): boolean {
    return this.#client.revision.modern || resumerOf(this.#parts.hooks) === undefined;
  }

  #tellOfClosing(): void {
    for (const hook of this.#parts.hooks.at(CONNECTION_CLOSED)) for (const call of this.#calls) hook(call);
  }

  /** A client that can resume comes back with a new token, so its call goes on. */
  expired(): void {
    if (this.#resumable?.isResumable) return;
    for (const call of this.#calls) call.stop(TOKEN_EXPIRED);
  }

  /** Answers with an error when the reply could not be built, as when memory runs out, since no caller would catch that. */
  #fail(error: unknown, id: RequestId | null): void {
    const response = errorMessage(
      id,
      this.#parts.reporter.explain(error, { authorization: this.sender.header("authorization") }),
    );
    if (this.#reply.isStreaming) this.#reply.end(event(response));
    else this.#reply.json(response);
  }

  #respond(response: string): void {
    if (this.#mustStream) this.#endStream([response]);
    else this.#reply.json(response);
  }

  #endStream(responses: readonly string[]): void {
    if (this.#resumable) this.#resumable.finish(responses);
    else this.#reply.end(responses.map((response) => event(response)).join(""));
  }

  #issueSession(): void {
    const { session } = this.#client;
    if (session) this.#reply.addHeaders({ [SESSION_HEADER]: session.id });
  }

  /** Makes the reply a resumable stream, if it can be one. A client that has left already has no id to resume from. */
  #openResumable(): ResumableStream | undefined {
    const [first] = this.#calls;
    if (this.#resumable || this.#reply.isDone || !first?.client.session) return this.#resumable;
    const resumer = resumerOf(this.#parts.hooks);
    if (resumer === undefined) return undefined;
    if (first.method === "initialize") this.#issueSession();
    this.#resumable = resumer.open(this.#reply, this.#calls as [Call]);
    for (const call of this.#calls) this.#parts.sessions.cancellations.watch(call);
    return this.#resumable;
  }
}
