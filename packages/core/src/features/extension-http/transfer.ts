import type { Call, Outcome, Peer } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { HttpContext, HttpExtension } from "../../extensions/http.ts";
import { handshakeClient } from "../../protocol/envelope.ts";
import { Rejected } from "../../protocol/errors.ts";
import { refusal } from "../../protocol/rejections.ts";
import type { Revision } from "../../protocol/revisions.ts";
import type { Result } from "../../protocol/types.ts";
import { isVisible, requireScopes } from "../../registry/access.ts";
import type { Kernel } from "../../server/kernel.ts";
import type { Endpoint } from "../../transports/http/endpoint.ts";
import type { Reply, Writer } from "../../transports/http/reply.ts";
import { withErrorStatus } from "../../transports/http/statuses.ts";
import { PIECE_SIZE } from "../../util/long-text.ts";
import { requestOf } from "./request.ts";
import { sendResponse } from "./response.ts";

const NOT_FOUND = refusal("not-found", "Not found", "path");
/** A transfer holds about one piece of each body at a time. */
const TRANSFER_BYTES = 2 * PIECE_SIZE;

/**
 * One HTTP request to an extension, from its admission to the last byte of its response. A call stands for it, so that
 * the rate limit, the fair shares and graceful shutdown treat it as they do any other.
 */
export class Transfer implements Peer, Writer {
  readonly sender: Reply;
  readonly inFlight: InFlight;
  readonly canStream = false;
  readonly canAnswer = false;
  readonly #kernel: Kernel;
  readonly #endpoint: Endpoint;
  readonly #extension: HttpExtension;
  readonly #path: string;
  readonly #call: Call;

  constructor(kernel: Kernel, endpoint: Endpoint, reply: Reply, extension: HttpExtension, path: string) {
    const { served, dispatcher } = kernel;
    this.sender = reply;
    this.inFlight = endpoint.inFlight;
    this.#kernel = kernel;
    this.#endpoint = endpoint;
    this.#extension = extension;
    this.#path = path;
    const client = handshakeClient(served.find(served.versions[0]) as Revision, undefined);
    const message = { kind: "request", id: Number.NaN, method: reply.exchange.method, params: {} } as const;
    this.#call = dispatcher.createCall(this, client, { message, source: "{}", cost: TRANSFER_BYTES });
    // The log names the extension and not the path, which may hold a secret.
    this.#call.itemName = extension.id;
  }

  get caller(): string | undefined {
    return this.#call.caller;
  }

  start(): void {
    this.sender.handTo(this);
    this.#kernel.dispatcher.dispatchStream(this.#call, () => this.#serve());
  }

  send(): void {}

  finish(_call: Call, outcome: Outcome): void {
    // With no outcome the client has left, and nobody will read the status.
    if (outcome === undefined) this.sender.empty(400);
    else if (typeof outcome === "object") this.sender.fail(withErrorStatus(outcome));
    void this.sender.exchange.discardBody();
  }

  gone(): void {
    this.#call.cancel("The client hung up");
  }

  async #serve(): Promise<Result> {
    const { hosting, channels, limits } = this.#kernel;
    const call = this.#call;
    const reply = this.sender;
    await this.#checkAccess();
    reply.watchHangUp();
    if (call.isOver) return {};
    const request = requestOf(reply.exchange, call, limits.bodyTimeoutMs);
    const response = await this.#extension.http.handler(request, this.#context());
    // The process may be frozen once it has replied, so what the handler announced must be on the backplane first.
    if (!hosting.runsBetweenRequests && hosting.sharesIo) await channels.backplane.written();
    const hasCors = this.#endpoint.address.listedOriginOf(reply) !== undefined;
    await sendResponse(response, { request, reply, call, hasCors });
    return {};
  }

  async #checkAccess(): Promise<void> {
    const { http, isOffered } = this.#extension;
    if (!isOffered()) throw new Rejected(NOT_FOUND);
    if (!http.needsToken) return;
    await this.#kernel.loadContext?.(this.#call);
    if (!isVisible(http, this.#call)) throw new Rejected(NOT_FOUND);
    requireScopes(http, this.#call);
  }

  #context(): HttpContext {
    const { auth, context, tenant, remoteAddress, env, signal } = this.#call.ctx;
    return { auth, context, tenant, remoteAddress, env, signal, path: this.#path, caller: this.caller };
  }
}
