import type { Arrival } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import { idToEcho } from "../../jsonrpc/message.ts";
import type { ParsedMessage } from "../../jsonrpc/parse.ts";
import type { Client } from "../../protocol/envelope.ts";
import type { Kernel } from "../../server/kernel.ts";
import { dispatchBatch } from "../../sessions/batch.ts";
import type { AddressRules } from "./address-rules.ts";
import type { Backpressure } from "./backpressure.ts";
import { carriesSession, checkMessage, checkMethod, checkSessionRequest, type LadderRules } from "./ladder.ts";
import type { Accepted } from "./media-types.ts";
import { PostPeer } from "./post-peer.ts";
import type { Reply } from "./reply.ts";
import type { Route } from "./routes.ts";
import { SessionRequests } from "./session-requests.ts";
import type { MessageHandler } from "./upload.ts";

/** What Streamable HTTP uses of its endpoint. */
interface EndpointParts {
  readonly address: AddressRules;
  readonly inFlight: InFlight;
  readonly backpressure: Backpressure;
  readMessage(reply: Reply, onMessage: MessageHandler): void;
}

/** The route of the MCP path. It takes each request up the ladder, and hands what passes to the dispatcher. */
export class StreamableHttp implements Route {
  readonly requires = "token";
  readonly #kernel: Kernel;
  readonly #endpoint: EndpointParts;
  readonly #rules: LadderRules<Reply>;
  readonly #sessions: SessionRequests;

  constructor(kernel: Kernel, endpoint: EndpointParts) {
    const { served, dispatcher, limits, sessions } = kernel;
    this.#kernel = kernel;
    this.#endpoint = endpoint;
    this.#rules = {
      served,
      nameParamOf: dispatcher.methods.nameParamOf,
      batchEntries: limits.batchEntries,
      hasEnded: (session, reply) => sessions.hasEnded(session, reply.auth),
    };
    this.#sessions = new SessionRequests(kernel, endpoint.inFlight);
  }

  /** A mounted handler has no path of its own, since its framework has done the routing. */
  matches(path: string): boolean {
    return path === (this.#endpoint.address.path ?? path);
  }

  serve(reply: Reply): void {
    const { exchange } = reply;
    const { served } = this.#rules;
    const refused = checkMethod(exchange.method, exchange, served);
    if (refused) {
      if (refused.reason === "method-not-allowed")
        reply.addHeaders({ allow: carriesSession(exchange, served) ? "GET, POST, DELETE" : "POST" });
      reply.refuse(refused);
    } else if (exchange.method === "POST") this.#endpoint.readMessage(reply, this.#serveMessage);
    else this.#serveBodyless(reply);
  }

  #serveBodyless(reply: Reply): void {
    const client = checkSessionRequest(reply, this.#rules);
    if (client.kind === "rejection") reply.refuse(client);
    else if (reply.exchange.method === "GET") reply.waitFor(() => this.#sessions.get(reply, client));
    else reply.waitFor(() => this.#sessions.delete(reply, client));
  }

  readonly #serveMessage: MessageHandler = (reply, parsed) => {
    const { message } = parsed;
    const verdict = checkMessage(message, reply, this.#rules);
    if (verdict.kind === "rejection") reply.refuse(verdict, idToEcho(message));
    else if (verdict.kind === "serve") this.#dispatch(reply, parsed, verdict.client, verdict.accepted);
    else {
      const { client } = verdict;
      if (client && message.kind !== "invalid") reply.waitFor(() => this.#sessions.acknowledge(reply, client, message));
      else reply.empty(202);
    }
  };

  #dispatch(reply: Reply, parsed: ParsedMessage, client: Client, accepted: Accepted): void {
    const { message, cost } = parsed;
    const { dispatcher } = this.#kernel;
    const peer = new PostPeer(this.#kernel, this.#endpoint.inFlight, reply, client, accepted);
    const call = message.kind === "request" ? dispatcher.createCall(peer, client, parsed as Arrival) : undefined;
    const dispatch = (): void => {
      reply.handTo(peer);
      if (call) {
        peer.track(call);
        dispatcher.dispatch(call);
      } else if (message.kind === "batch") dispatchBatch(this.#kernel, peer, client, message);
    };
    this.#endpoint.backpressure.schedule(reply, cost, dispatch, call);
  }
}
