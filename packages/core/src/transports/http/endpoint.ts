import type { AuthOptions } from "../../auth/options.ts";
import { type Authenticated, ResourceServer } from "../../auth/resource-server.ts";
import { type Arrival, Call } from "../../dispatch/call.ts";
import { InFlight } from "../../dispatch/in-flight.ts";
import type { Limits } from "../../dispatch/limits.ts";
import type { RequestLog } from "../../dispatch/request-log.ts";
import { Room } from "../../dispatch/room.ts";
import { SseTransport } from "../../features/sse/sse-transport.ts";
import { idToEcho, type Message, type RpcInvalid } from "../../jsonrpc/message.ts";
import { parseMessage } from "../../jsonrpc/parse.ts";
import type { Client } from "../../protocol/envelope.ts";
import { parseErrorRejection, type Rejection, refusal, unavailableRejection } from "../../protocol/rejections.ts";
import { readSession } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { dispatchBatch } from "../../sessions/batch.ts";
import { sessionKey } from "../../sessions/session-key.ts";
import { quote } from "../../util/json.ts";
import { isPromise } from "../../util/maybe-promise.ts";
import { type AddressRules, pathOf } from "./address-rules.ts";
import { corsHeaders, preflightHeaders } from "./cors.ts";
import type { Exchange } from "./exchange.ts";
import {
  carriesSession,
  checkAddress,
  checkMethod,
  judge,
  judgeBodyless,
  type Rules,
  SESSION_HEADER,
} from "./ladder.ts";
import { Outboxes } from "./outbox.ts";
import { PostPeer } from "./post-peer.ts";
import { Reply, type ReplySettings } from "./reply.ts";
import { SessionRequests } from "./session-requests.ts";
import { Sweeper } from "./sweeper.ts";
import { Upload, type UploadSettings } from "./upload.ts";

const SLOW_VERIFIER = unavailableRejection("The token could not be verified in time. Try again shortly");
const SLOW_BACKPLANE = unavailableRejection("The backplane did not answer in time. Try again shortly");

/** HTTP for one server: takes each exchange up the ladder, and hands what passes to the dispatcher. */
export class Endpoint implements ReplySettings, UploadSettings {
  readonly limits: Limits;
  readonly sweeper: ReplySettings["sweeper"];
  readonly room: Room;
  readonly outboxes: Outboxes;
  readonly requestLog: RequestLog;
  readonly slowBody: Rejection;
  readonly resourceServer: ResourceServer | undefined;
  readonly inFlight: InFlight;
  readonly #parts: Kernel;
  readonly #address: AddressRules;
  readonly #rules: Rules<Reply>;
  readonly #sessions: SessionRequests;
  readonly #sse: SseTransport | undefined;

  constructor(
    parts: Kernel,
    address: AddressRules,
    auth: AuthOptions | undefined = parts.options.auth,
    sweeper: ReplySettings["sweeper"] = new Sweeper(parts.limits),
  ) {
    const { limits, served, sessions, dispatcher } = parts;
    this.limits = limits;
    this.sweeper = sweeper;
    this.requestLog = parts.requestLog;
    this.room = new Room(parts.admission.memory, parts.log);
    this.outboxes = new Outboxes(limits, this.room, sweeper);
    this.resourceServer = auth && new ResourceServer(parts, auth);
    this.inFlight = new InFlight();
    this.#parts = parts;
    this.#address = address;
    this.#rules = {
      served,
      nameParamOf: dispatcher.methods.nameParamOf,
      batchEntries: limits.batchEntries,
      hasEnded: (session, reply) => sessions.hasEnded(session, reply.auth),
    };
    this.#sessions = new SessionRequests(parts, this.inFlight);
    this.#sse = address.ssePath === undefined ? undefined : new SseTransport(parts, this, address, this.#sessions);
    this.slowBody = refusal(
      "too-slow",
      `The body did not arrive within ${limits.bodyTimeoutMs} ms (limits.bodyTimeoutMs)`,
    );
  }

  /** Answers an exchange. It never throws. */
  handle(exchange: Exchange): void {
    const reply = new Reply(this, exchange);
    try {
      this.#enter(reply);
    } catch (error) {
      this.#fail(reply, error);
    }
  }

  receive(reply: Reply, body: Uint8Array): void {
    try {
      this.#judge(reply, body);
    } catch (error) {
      this.#fail(reply, error);
    }
  }

  #enter(reply: Reply): void {
    const { exchange } = reply;
    const address = this.#address;
    const url = (exchange.isRouted && address.path) || exchange.url;
    const path = url === address.path ? url : pathOf(url);
    if (path === address.healthPath) {
      // Ahead of the Host check, since probes use an IP address.
      reply.empty(this.inFlight.isDraining || this.#parts.admission.isFull ? 503 : 200);
      return;
    }
    const metadata = this.resourceServer?.isMetadataPath(path) ? this.resourceServer : undefined;
    const corsOrigin = address.listedOriginOf(exchange);
    if (corsOrigin) reply.addHeaders(corsHeaders(corsOrigin));
    const refused = checkAddress(
      exchange,
      address.path === undefined || path === address.path || path === address.ssePath || metadata !== undefined,
      address,
    );
    if (refused) reply.refuse(refused);
    else if (exchange.method === "OPTIONS") {
      if (corsOrigin) reply.addHeaders(preflightHeaders(exchange));
      reply.empty(204);
    } else if (metadata) this.#serveMetadata(reply, metadata, path);
    else if (this.resourceServer) this.#authenticate(reply, this.resourceServer);
    else this.#route(reply);
  }

  #serveMetadata(reply: Reply, resourceServer: ResourceServer, path: string): void {
    const { method } = reply.exchange;
    const metadata = resourceServer.metadata(reply.exchange, path);
    if (typeof metadata !== "string") reply.refuse(metadata);
    else if (method === "GET" || method === "HEAD") reply.json(metadata);
    else {
      reply.addHeaders({ allow: "GET, HEAD" });
      reply.refuse(refusal("method-not-allowed", "Method not allowed: the resource metadata is read by GET"));
    }
  }

  #authenticate(reply: Reply, resourceServer: ResourceServer): void {
    const caller = resourceServer.authenticate(reply.exchange);
    if (isPromise(caller)) this.#later(reply, SLOW_VERIFIER, async () => this.#letIn(reply, await caller));
    else this.#letIn(reply, caller);
  }

  #letIn(reply: Reply, caller: Authenticated): void {
    if (caller && "kind" in caller) reply.refuse(caller);
    else if (!reply.isDone) {
      reply.auth = caller;
      this.#route(reply);
    }
  }

  #route(reply: Reply): void {
    if (this.#sse?.route(reply)) return;
    const { hosting, served, sessions } = this.#parts;
    const { method } = reply.exchange;
    const session = hosting.host && readSession(reply.header(SESSION_HEADER) ?? "", served);
    if (!session) this.#routeByMethod(reply);
    else if (!hosting.isStateless) {
      this.#later(reply, SLOW_BACKPLANE, async () => {
        await sessions.refresh(sessionKey(session, reply.auth), method !== "POST");
        if (!reply.isDone) this.#routeByMethod(reply);
      });
    } else if (method === "GET" || method === "DELETE") {
      reply.addHeaders({ allow: "POST" });
      reply.refuse(refusal("method-not-allowed", `Method not allowed: ${hosting.lackOfState(method)}`));
    } else this.#routeByMethod(reply);
  }

  #routeByMethod(reply: Reply): void {
    const { exchange } = reply;
    const { served } = this.#rules;
    const refused = checkMethod(exchange.method, exchange, served);
    if (refused) {
      if (refused.reason === "method-not-allowed")
        reply.addHeaders({ allow: carriesSession(exchange, served) ? "GET, POST, DELETE" : "POST" });
      reply.refuse(refused);
    } else if (exchange.method !== "POST") this.#serveBodyless(reply);
    else new Upload(this, reply).start();
  }

  #serveBodyless(reply: Reply): void {
    const client = judgeBodyless(reply, this.#rules);
    if (client.kind === "rejection") reply.refuse(client);
    else
      this.#later(reply, SLOW_BACKPLANE, () =>
        this.#sessions[reply.exchange.method === "GET" ? "get" : "delete"](reply, client),
      );
  }

  #judge(reply: Reply, body: Uint8Array): void {
    const parsed = parseMessage(body, this.limits.jsonDepth, this.room.memory, reply.caller);
    if (parsed.kind === "no-room") {
      reply.refuse(this.room.refuseMessage(parsed.cost), parsed.id);
      return;
    }
    if (parsed.kind === "not-json") {
      const encoding = reply.header("content-encoding");
      reply.refuse(
        parseErrorRejection(
          parsed.problem + (encoding ? `. Content-Encoding ${quote(encoding)} is not supported` : ""),
        ),
      );
      return;
    }
    const { message, cost } = parsed;
    const sse = this.#sse;
    const connection = sse?.connectionOf(reply);
    if (sse && connection !== undefined) {
      const post = (): void => this.#later(reply, SLOW_BACKPLANE, () => sse.post(reply, connection, parsed));
      if (message.kind === "request" || message.kind === "batch") this.#inTurn(reply, reply.caller, cost ?? 0, post);
      else post();
      return;
    }
    const verdict = judge(message, reply, this.#rules);
    if (verdict.kind === "rejection") reply.refuse(verdict, idToEcho(message));
    else if (verdict.kind === "acknowledge") {
      const { client } = verdict;
      if (client && message.kind !== "invalid")
        this.#later(reply, SLOW_BACKPLANE, () => this.#sessions.acknowledge(reply, client, message));
      else reply.empty(202);
    } else {
      const { client, accepted } = verdict;
      const { dispatcher, admission } = this.#parts;
      const peer = new PostPeer(this.#parts, this, reply, client, accepted);
      const call = message.kind === "request" ? dispatcher.createCall(peer, client, parsed as Arrival) : undefined;
      if (!this.outboxes.hasCallers) this.#serve(reply, peer, client, call ?? message);
      else
        this.#inTurn(reply, call ? admission.callerOf(call) : reply.caller, cost ?? 0, () =>
          this.#serve(reply, peer, client, call ?? message),
        );
    }
  }

  #serve(reply: Reply, peer: PostPeer, client: Client, work: Call | Message | RpcInvalid): void {
    reply.handTo(peer);
    if (work instanceof Call) {
      peer.track(work);
      this.#parts.dispatcher.dispatch(work);
    } else if (work.kind === "batch") dispatchBatch(this.#parts, peer, client, work);
  }

  /** A caller who is behind with long replies waits before more runs for it, since a result with no room is lost. */
  #inTurn(reply: Reply, caller: string | undefined, cost: number, serve: () => void): void {
    const { outboxes, room } = this;
    const lacking = outboxes.lacks(caller);
    if (lacking === 0) {
      serve();
      return;
    }
    const poll = (now: number): void => {
      try {
        if (outboxes.letsIn(caller, lacking, now)) serve();
      } catch (error) {
        this.#fail(reply, error);
      }
    };
    room.memory.add(caller, cost);
    reply.await({ poll, ifLate: () => room.full(), close: () => room.memory.add(caller, -cost) });
  }

  #later(reply: Reply, ifLate: Rejection, work: () => Promise<void>): void {
    reply.await({ ifLate: () => ifLate });
    work().catch((error: unknown) => this.#fail(reply, error));
  }

  #fail(reply: Reply, error: unknown): void {
    const rejection = this.#parts.reporter.explain(error, { authorization: reply.header("authorization") });
    reply.refuse(rejection.reason === "call-failed" ? { ...rejection, reason: "broken" } : rejection);
  }
}
