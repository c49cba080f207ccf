import { TOKEN_EXPIRED } from "../../auth/resource-server.ts";
import type { Call, Outcome, Peer } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Sender } from "../../dispatch/request-view.ts";
import type { Client } from "../../protocol/envelope.ts";
import { event, primingEvent } from "../../protocol/sse.ts";
import type { Kernel } from "../../server/kernel.ts";
import { Feed } from "../../sessions/feed.ts";
import { randomId } from "../../util/bytes.ts";
import type { Reply, Writer } from "./reply.ts";

export const FEED_ID_PREFIX = "feed.";

/** Carries a session's GET stream. It keeps no log: a client that resumes it is told that everything may have changed. */
export class FeedPeer implements Peer, Writer {
  readonly canStream = true;
  readonly canAnswer = true;
  readonly sender: Sender;
  readonly inFlight: InFlight;
  readonly #reply: Reply;
  readonly #feed: Feed;
  readonly #id = FEED_ID_PREFIX + randomId(9);
  #sent = 0;

  constructor(parts: Kernel, inFlight: InFlight, reply: Reply, client: Client) {
    this.sender = reply;
    this.#reply = reply;
    this.inFlight = inFlight;
    this.#feed = new Feed(parts, this, client);
  }

  start(isResumed: boolean): void {
    const onOpen = (): void =>
      this.#feed.call.revision.primedStreams ? this.#reply.write(primingEvent(`${this.#id}.0`)) : this.#reply.open();
    this.#reply.handTo(this);
    this.#feed.open({ isResumed, onOpen });
  }

  send(message: string): void {
    this.#reply.write(event(message, `${this.#id}.${++this.#sent}`));
  }

  finish(_call: Call, outcome: Outcome): void {
    // Outside a JSON-RPC request, a 200 could not carry an error.
    if (typeof outcome === "object")
      this.#reply.fail(outcome.reason === "call-failed" ? { ...outcome, reason: "broken" } : outcome);
    else this.#reply.end();
  }

  idle(): void {
    this.#reply.keepAlive();
  }

  gone(): void {
    this.#feed.call.cancel("The client hung up");
  }

  expired(): void {
    this.#feed.call.stop(TOKEN_EXPIRED);
  }
}
