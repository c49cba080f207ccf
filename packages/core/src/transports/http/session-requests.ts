import type { InFlight } from "../../dispatch/in-flight.ts";
import { KEPT_STREAMS, type KeptStreams, readEventId } from "../../features/resumption/kept-streams.ts";
import { Resumption, UNKNOWN_EVENT } from "../../features/resumption/resumption.ts";
import type { Message } from "../../jsonrpc/message.ts";
import type { Client } from "../../protocol/envelope.ts";
import { classifyEntry } from "../../protocol/handshake.ts";
import { refusal } from "../../protocol/rejections.ts";
import type { Kernel } from "../../server/kernel.ts";
import { sessionKey } from "../../sessions/session-key.ts";
import { GET_EVENT_ID_PREFIX, GetPeer } from "./get-peer.ts";
import { acceptedBy } from "./media-types.ts";
import type { Reply } from "./reply.ts";

type Parts = Kernel;

/** The HTTP side of what a handshake session can send besides calls: GET, DELETE, answers and cancellations. */
export class SessionRequests {
  readonly #parts: Parts;
  readonly #inFlight: InFlight;

  constructor(parts: Parts, inFlight: InFlight) {
    this.#parts = parts;
    this.#inFlight = inFlight;
  }

  async get(reply: Reply, client: Client): Promise<void> {
    if (!acceptedBy(reply.header("accept")).stream)
      return reply.refuse(refusal("not-acceptable", "The Accept header of a GET must admit text/event-stream"));
    const lastEventId = reply.header("last-event-id");
    if (!lastEventId || lastEventId.startsWith(GET_EVENT_ID_PREFIX))
      return new GetPeer(this.#parts, this.#inFlight, reply, client).start(lastEventId);
    // It needs no room of its own: its call holds a place already, and has one connection at a time.
    const point = readEventId(lastEventId);
    const refused = this.#parts.admission.count(reply, client, "GET").refusal;
    if (refused || point === undefined) return reply.refuse(refused ?? UNKNOWN_EVENT);
    const from = { ...point, sessionKey: keyOf(client, reply), isPrimed: client.revision.primedStreams };
    const resumption = new Resumption(
      this.#parts.hooks.at(KEPT_STREAMS)[0] as KeptStreams,
      this.#inFlight,
      reply,
      from,
    );
    reply.handTo(resumption);
    await resumption.start();
  }

  async delete(reply: Reply, client: Client): Promise<void> {
    const { caller, refusal: refused } = this.#parts.admission.count(reply, client, "DELETE");
    if (refused) return reply.refuse(refused);
    await this.#parts.sessions.end(keyOf(client, reply), caller);
    reply.empty(200);
  }

  async acknowledge(reply: Reply, client: Client, message: Message): Promise<void> {
    for (const entry of message.kind === "batch" ? message.entries.map(classifyEntry) : [message]) {
      if (entry.kind === "notification" || entry.kind === "response")
        await this.#parts.sessions.receive(keyOf(client, reply), entry, () =>
          this.#parts.admission.count(reply, client, entry),
        );
    }
    reply.empty(202);
  }
}

function keyOf({ session }: Client, { auth }: Reply): string {
  if (session === undefined) throw new Error("The ladder let through a session request that has no session");
  return sessionKey(session, auth);
}
