import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Message } from "../../jsonrpc/message.ts";
import type { Client } from "../../protocol/envelope.ts";
import { classifyEntry } from "../../protocol/handshake.ts";
import { refusal } from "../../protocol/rejections.ts";
import type { Kernel } from "../../server/kernel.ts";
import { sessionKey } from "../../sessions/session-key.ts";
import { GET_EVENT_ID_PREFIX, GetPeer } from "./get-peer.ts";
import { acceptedBy } from "./media-types.ts";
import type { Reply } from "./reply.ts";
import { resumerOf, UNKNOWN_EVENT } from "./resumable.ts";

/** Serves what a handshake session sends over HTTP besides calls: GET, DELETE, answers and cancellations. */
export class SessionRequests {
  readonly #kernel: Kernel;
  readonly #inFlight: InFlight;

  constructor(kernel: Kernel, inFlight: InFlight) {
    this.#kernel = kernel;
    this.#inFlight = inFlight;
  }

  async get(reply: Reply, client: Client): Promise<void> {
    if (!acceptedBy(reply.header("accept")).stream)
      return reply.refuse(refusal("not-acceptable", "The Accept header of a GET must admit text/event-stream"));
    const lastEventId = reply.header("last-event-id");
    if (!lastEventId || lastEventId.startsWith(GET_EVENT_ID_PREFIX))
      return new GetPeer(this.#kernel, this.#inFlight, reply, client).start(lastEventId);
    // A resumed stream is not counted as an open call, since its call is one already and has one connection at a time.
    const refused = this.#kernel.admission.count(reply, client, "GET").refusal;
    const resumer = resumerOf(this.#kernel.hooks);
    if (refused || resumer === undefined) reply.refuse(refused ?? UNKNOWN_EVENT);
    else await resumer.resume(reply, client, lastEventId, this.#inFlight);
  }

  async delete(reply: Reply, client: Client): Promise<void> {
    const { caller, refusal: refused } = this.#kernel.admission.count(reply, client, "DELETE");
    if (refused) return reply.refuse(refused);
    await this.#kernel.sessions.end(keyOf(client, reply), caller);
    reply.empty(200);
  }

  async acknowledge(reply: Reply, client: Client, message: Message): Promise<void> {
    for (const entry of message.kind === "batch" ? message.entries.map(classifyEntry) : [message]) {
      if (entry.kind === "notification" || entry.kind === "response")
        await this.#kernel.sessions.receive(keyOf(client, reply), entry, () =>
          this.#kernel.admission.count(reply, client, entry),
        );
    }
    reply.empty(202);
  }
}

function keyOf({ session }: Client, { auth }: Reply): string {
  if (session === undefined) throw new Error("The ladder let through a session request that has no session");
  return sessionKey(session, auth);
}
