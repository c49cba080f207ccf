import { SHUTTING_DOWN } from "../../dispatch/in-flight.ts";
import { identityOf } from "../../items/identity.ts";
import { idToEcho, type Message } from "../../jsonrpc/message.ts";
import type { ParsedMessage } from "../../jsonrpc/parse.ts";
import { envelopeVersion, handshakeClient } from "../../protocol/envelope.ts";
import { classifyEntry } from "../../protocol/handshake.ts";
import { invalidMessageRejection, refusal } from "../../protocol/rejections.ts";
import { type Revision, ServedRevisions } from "../../protocol/revisions.ts";
import { openSession, readSession } from "../../protocol/session.ts";
import type { Kernel } from "../../server/kernel.ts";
import { pathOf, relativeOf } from "../../transports/http/address-rules.ts";
import type { Endpoint } from "../../transports/http/endpoint.ts";
import type { Exchange } from "../../transports/http/exchange.ts";
import { checkMethod, SESSION_HEADER, VERSION_HEADER } from "../../transports/http/ladder.ts";
import { acceptedBy } from "../../transports/http/media-types.ts";
import type { Reply } from "../../transports/http/reply.ts";
import type { Route } from "../../transports/http/routes.ts";
import { SessionRequests } from "../../transports/http/session-requests.ts";
import { randomId } from "../../util/bytes.ts";
import type { OwedIds, StreamLink } from "./link.ts";
import { SsePost } from "./post.ts";
import { RemoteStreams } from "./remote-stream.ts";
import { SseStream } from "./stream.ts";

/** Other servers use this name, and some clients look for it. */
const ID_PARAM = "sessionId";
const ID = /^[\w-]{22}$/;
/** The revision that defines this transport. */
const OWN_VERSION = "2024-11-05";
const NO_CONNECTION = refusal("not-found", "Connection not found: its event stream has closed. Open another by GET");

/** HTTP+SSE, the transport of 2024-11-05: a GET opens an event stream, and each POST to it is answered there. */
export class SseTransport implements Route {
  readonly requires = "token";
  readonly #kernel: Kernel;
  readonly #endpoint: Endpoint;
  readonly #path: string;
  readonly #sessions: SessionRequests;
  /** These are the handshake revisions alone, since later ones do not have this transport. */
  readonly #served: ServedRevisions;
  readonly #newest: Revision;
  /** This is made on first use, since some runtimes give no random numbers while a module loads. */
  #remoteStreams: RemoteStreams | undefined;
  /** These are the streams that this endpoint holds, by their channels. */
  readonly #streams = new Map<string, SseStream>();

  constructor(kernel: Kernel, endpoint: Endpoint, path: string) {
    const { served } = kernel;
    if (served.newestHandshake === undefined)
      throw new TypeError("ssePath needs a revision before 2026-07-28. Add one to versions, or leave ssePath out");
    this.#kernel = kernel;
    this.#endpoint = endpoint;
    this.#path = path;
    this.#sessions = new SessionRequests(kernel, endpoint.inFlight);
    this.#served = new ServedRevisions(served.versions.filter((version) => !served.find(version)?.modern));
    this.#newest = served.newestHandshake;
    warnIfOutsideResource(kernel, path);
  }

  /** On a path that it shares with Streamable HTTP, it takes only the requests that are its own. */
  matches(path: string, exchange: Exchange): boolean {
    if (path !== this.#path) return false;
    const isShared = (this.#endpoint.address.path ?? path) === path;
    return !isShared || opensStream(exchange) || connectionOf(exchange) !== undefined;
  }

  serve(reply: Reply): void {
    const { exchange } = reply;
    const { hosting } = this.#kernel;
    const id = connectionOf(exchange);
    if (id === undefined && !opensStream(exchange)) {
      // On a 405, a client that tried Streamable HTTP first falls back.
      reply.addHeaders({ allow: "GET" });
      const advice = `ssePath speaks HTTP+SSE, which begins with a GET. Streamable HTTP is at ${this.#endpoint.address.path || "/"}`;
      reply.refuse(refusal("method-not-allowed", `Method not allowed: ${advice}`));
    }
    // The calls of this transport outlast their POSTs, as tasks do.
    else if (!hosting.runsAfterReply) reply.refuse(refusal("not-found", hosting.lackOfState("HTTP+SSE")));
    else if (exchange.handOver) reply.handOver();
    else if (id === undefined) this.#open(reply);
    else this.#read(reply, id);
  }

  #read(reply: Reply, id: string): void {
    const refused = checkMethod("POST", reply, this.#served);
    if (refused) reply.refuse(refused);
    else
      this.#endpoint.readMessage(reply, (_reply, parsed) => {
        const post = (): void => reply.waitFor(() => this.#post(reply, id, parsed));
        const { kind } = parsed.message;
        if (kind === "request" || kind === "batch") this.#endpoint.backpressure.schedule(reply, parsed.cost, post);
        else post();
      });
  }

  async #post(reply: Reply, id: string, parsed: ParsedMessage): Promise<void> {
    const { message } = parsed;
    if (message.kind === "invalid")
      return reply.refuse(invalidMessageRejection(message.problem, undefined), idToEcho(message));
    const ids = owedIdsOf(message);
    const channel = this.#channelOf(id, reply);
    const link: StreamLink | undefined = ID.test(id)
      ? (this.#streams.get(channel) ?? (await this.#reach(channel, ids, reply, parsed)))
      : undefined;
    if (!link) return reply.refuse(NO_CONNECTION, idToEcho(message));
    if (message.kind === "notification" || message.kind === "response") {
      const { session } = link;
      if (session === undefined) return reply.empty(202);
      return this.#sessions.acknowledge(reply, handshakeClient(session.revision, session), message);
    }
    const post = new SsePost(this.#kernel, this.#endpoint.inFlight, reply, link);
    try {
      if (link.isDraining && ids.length > 0) reply.refuse(SHUTTING_DOWN, idToEcho(message));
      // A POST that was refused while it waited is safe to send again, so it must not run.
      if (reply.isDone) return;
      if (link.session === undefined && needsSession(message)) this.#startBareSession(link, reply);
      post.serve(parsed, this.#served);
    } finally {
      post.release();
    }
    // Once the call has begun, the wait must not end in a 503.
    reply.handTo({ idle: () => reply.empty(202) });
    await link.sessionSent;
    reply.empty(202);
  }

  /** Some clients reconnect with neither `initialize` nor their last event id. They get a session with no capabilities. */
  #startBareSession(link: StreamLink, reply: Reply): void {
    const revision = this.#served.find(reply.header(VERSION_HEADER) ?? OWN_VERSION) ?? this.#newest;
    const session = openSession(revision, {});
    link.begin(session);
    link.settle(session, true);
  }

  /** Finds a stream on another replica. The message is charged to its caller while it waits for that. */
  async #reach(
    channel: string,
    ids: OwedIds,
    { caller }: Reply,
    { cost = 0 }: ParsedMessage,
  ): Promise<StreamLink | undefined> {
    // Where requests are isolated, one object holds all the streams, so there is no other replica to ask.
    if (!this.#kernel.hosting.sharesIo) return undefined;
    this.#remoteStreams ??= new RemoteStreams(this.#kernel, this.#endpoint.inFlight);
    const reservation = this.#endpoint.memory.reserve(caller, cost);
    try {
      return await this.#remoteStreams.open(channel, ids, caller);
    } finally {
      reservation.release();
    }
  }

  #open(reply: Reply): void {
    if (!acceptedBy(reply.header("accept")).stream) {
      reply.refuse(refusal("not-acceptable", "The Accept header of a GET must admit text/event-stream"));
      return;
    }
    const id = randomId();
    const channel = this.#channelOf(id, reply);
    const target = targetOf(reply.exchange.url);
    target.searchParams.set(ID_PARAM, id);
    // With two slashes, the path would name another host.
    const endpoint = target.pathname.replace(/^\/+/, "/") + target.search;
    const earlier = readSession(reply.header("last-event-id") ?? "", this.#served);
    const resumed = earlier && !this.#kernel.sessions.hasEnded(earlier, reply.auth) ? earlier : undefined;
    const stream = new SseStream(
      this.#kernel,
      this.#endpoint.inFlight,
      reply,
      handshakeClient(this.#newest, undefined),
    );
    this.#streams.set(channel, stream);
    stream.call.onEnd(() => this.#streams.delete(channel));
    stream.open({ channel, endpoint, resumed });
  }

  /** The id grants nothing: under another identity it names another channel, on which nobody listens. */
  #channelOf(id: string, { auth }: Reply): string {
    return this.#kernel.channels.backplane.name("http-sse", id, identityOf(auth) ?? "");
  }
}

/** The official clients will not sign in for a resource that their URL does not begin with. */
function warnIfOutsideResource({ options: { auth }, log }: Kernel, ssePath: string): void {
  if (typeof auth?.resource !== "string" || auth.authorizationServers === undefined) return;
  const base = pathOf(new URL(auth.resource).pathname);
  if (`${ssePath}/`.startsWith(`${base}/`)) return;
  const remedy = `Set ssePath to ${base} or a path below it, such as ${base}/sse`;
  log.warn("sse-path", `Clients cannot sign in at ${ssePath || "/"}, which is outside auth.resource. ${remedy}`);
}

function opensStream(exchange: Exchange): boolean {
  return exchange.method === "GET" && exchange.header(SESSION_HEADER) === undefined;
}

/** Gives the id of the connection that a POST is for, if it names one. */
function connectionOf({ method, url }: Exchange): string | undefined {
  if (method !== "POST" || !url.includes(ID_PARAM)) return undefined;
  return targetOf(url).searchParams.get(ID_PARAM) ?? undefined;
}

function targetOf(url: string): URL {
  return new URL(`http://localhost${relativeOf(url)}`);
}

function needsSession(message: Message): boolean {
  if (message.kind !== "request") return message.kind === "batch";
  return message.method !== "initialize" && message.method !== "ping" && envelopeVersion(message.params) === undefined;
}

function owedIdsOf(message: Message): OwedIds {
  const entries = message.kind === "batch" ? message.entries.map(classifyEntry) : [message];
  return entries.flatMap((entry) => (entry.kind === "request" || entry.kind === "invalid" ? [entry.id] : []));
}
