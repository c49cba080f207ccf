import type { Call, Outcome } from "../../dispatch/call.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { lastingSender } from "../../dispatch/request-view.ts";
import type { RequestId } from "../../jsonrpc/message.ts";
import type { Reason, Rejection } from "../../protocol/rejections.ts";
import type { Kernel } from "../../server/kernel.ts";
import { DuplexConnection } from "../../transports/duplex/connection.ts";
import type { Reply } from "../../transports/http/reply.ts";
import { STREAM_CLOSED, type StreamLink } from "./link.ts";

/** These refusals answer the POST itself, since a client or a proxy acts on their status or headers. */
const SENT_AS_STATUS: readonly Reason[] = ["unauthorized", "insufficient-scope", "rate-limited", "unavailable"];

/** Carries the calls of one POST of HTTP+SSE. They run with its token and headers, and answer on its event stream. */
export class SsePost extends DuplexConnection implements Ongoing {
  protected readonly handshake: StreamLink;
  readonly #reply: Reply;
  /** A batch may use an id twice, so these are not kept by id. */
  readonly #open: Call[] = [];

  constructor(kernel: Kernel, inFlight: InFlight, reply: Reply, link: StreamLink) {
    super(kernel, inFlight, link, lastingSender(reply));
    this.handshake = link;
    this.#reply = reply;
    link.attach(this);
  }

  stop(reason: Rejection): void {
    for (const call of this.#open) {
      if (reason === STREAM_CLOSED) call.cancel(reason.message);
      else call.stop(reason);
    }
  }

  /** Lets go of the stream, unless a call still has to answer on it. */
  release(): void {
    if (this.#open.every((call) => call.isOver)) this.handshake.detach(this);
  }

  override track(call: Call): void {
    this.#open.push(call);
    this.kernel.sessions.cancellations.watch(call);
  }

  override finish(call: Call, outcome: Outcome): void {
    super.finish(call, outcome);
    this.release();
  }

  override finishBatch(responses: readonly string[]): void {
    super.finishBatch(responses);
    this.release();
  }

  protected override fail(id: RequestId | null, rejection: Rejection): void {
    if (!this.#reply.isDone && (id === null || SENT_AS_STATUS.includes(rejection.reason)))
      this.#reply.fail(rejection, id);
    else super.fail(id, rejection);
  }
}
