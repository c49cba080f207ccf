import { TOKEN_EXPIRED } from "../../auth/resource-server.ts";
import type { Call, Outcome, Peer } from "../../dispatch/call.ts";
import type { InFlight, Ongoing } from "../../dispatch/in-flight.ts";
import { lastingSender, type Sender } from "../../dispatch/request-view.ts";
import type { RpcRequest } from "../../jsonrpc/message.ts";
import type { Client } from "../../protocol/envelope.ts";
import { Rejected } from "../../protocol/errors.ts";
import type { Session } from "../../protocol/session.ts";
import { endpointEvent, event } from "../../protocol/sse.ts";
import type { Result } from "../../protocol/types.ts";
import type { Kernel } from "../../server/kernel.ts";
import { Handshake } from "../../transports/duplex/handshake.ts";
import type { Reply, Writer } from "../../transports/http/reply.ts";
import { withErrorStatus } from "../../transports/http/statuses.ts";
import { ignore } from "../../util/maybe-promise.ts";
import type { Overflow } from "../../util/send-queue.ts";
import { STREAM_CLOSED, type StreamLink } from "./link.ts";
import { RemotePosts } from "./remote-posts.ts";

/** No JSON-RPC request opens the stream, so `rateKey` is shown this one. */
const STREAM_REQUEST: RpcRequest = { kind: "request", id: Number.NaN, method: "GET", params: {} };

export interface StreamOptions {
  /** Other replicas reach the stream on this channel. */
  readonly channel: string;
  /** The client is told to POST to this URL. */
  readonly endpoint: string;
  /** The session of the connection that this one replaces. */
  readonly resumed: Session | undefined;
}

/** The event stream of an HTTP+SSE connection. It counts as an open call, and keeps the session. */
export class SseStream implements Peer, Writer, StreamLink {
  readonly canStream = true;
  readonly canAnswer = true;
  readonly sender: Sender;
  readonly inFlight: InFlight;
  /** This call lasts as long as the stream. */
  readonly call: Call;
  readonly #kernel: Kernel;
  readonly #reply: Reply;
  readonly #handshake: Handshake;
  readonly #posts = new Set<Ongoing>();
  #nextEventId: string | undefined;

  constructor(kernel: Kernel, inFlight: InFlight, reply: Reply, client: Client) {
    this.sender = lastingSender(reply);
    this.inFlight = inFlight;
    this.#kernel = kernel;
    this.#reply = reply;
    this.#handshake = new Handshake(kernel, this);
    this.call = kernel.dispatcher.createCall(this, client, { message: STREAM_REQUEST, source: "{}" });
  }

  get caller(): string | undefined {
    return this.call.caller;
  }

  get session(): Session | undefined {
    return this.#handshake.session;
  }

  get buffered(): number {
    return this.#reply.buffered;
  }

  get isDraining(): boolean {
    return this.inFlight.isDraining;
  }

  open(options: StreamOptions): void {
    this.#reply.handTo(this);
    this.#kernel.dispatcher.dispatchStream(this.call, () => this.#serve(options));
  }

  begin(session: Session): void {
    this.#handshake.begin(session);
  }

  /** A client that reconnects by itself does not initialize again, but it does send back the last event id. */
  settle(session: Session, isAccepted: boolean): void {
    if (this.call.isOver) return;
    this.#handshake.settle(session, isAccepted);
    this.#nextEventId = this.session?.id;
  }

  attach(post: Ongoing): void {
    this.#posts.add(post);
  }

  detach(post: Ongoing): void {
    this.#posts.delete(post);
  }

  write(message: string, overflow: Overflow = "queue"): boolean {
    const isTaken = this.#reply.write(event(message, this.#nextEventId), overflow);
    if (isTaken) this.#nextEventId = undefined;
    return isTaken;
  }

  send(message: string): void {
    this.write(message);
  }

  finish(call: Call, outcome: Outcome): void {
    if (call !== this.call) return;
    const reason = typeof outcome === "object" ? outcome : STREAM_CLOSED;
    for (const post of [...this.#posts]) post.stop(reason);
    this.#handshake.notifications?.cancel(reason.message);
    this.#reply.fail(withErrorStatus(reason));
  }

  idle(): void {
    if (this.#reply.isStreaming) this.#reply.keepAlive();
  }

  gone(): void {
    this.call.cancel("The client hung up");
  }

  expired(): void {
    this.call.stop(TOKEN_EXPIRED);
  }

  async #serve({ channel, endpoint, resumed }: StreamOptions): Promise<Result> {
    const { call } = this;
    const { channels } = this.#kernel;
    const remotePosts = new RemotePosts(this.#kernel, this);
    this.#handshake.caller = call.caller;
    call.becomeListener(ignore);
    call.onEnd(() => channels.unlisten(channel, remotePosts));
    // While the backplane is down the stream opens all the same, and serves the POSTs that reach this replica.
    await channels.listen(channel, remotePosts).catch((error: unknown) => {
      if (!(error instanceof Rejected)) throw error;
    });
    this.#reply.open("shared-events");
    this.#reply.write(endpointEvent(endpoint));
    if (resumed && !call.isOver) this.#handshake.resume(resumed);
    return new Promise((resolve) => call.onEnd(() => resolve({})));
  }
}
