import type { Feature } from "../../server/kernel.ts";
import { sessionKeyOf } from "../../sessions/session-key.ts";
import { RESUMER, UNKNOWN_EVENT } from "../../transports/http/resumable.ts";
import { lazy } from "../../util/lazy.ts";
import { ResumedStream } from "./resumed-stream.ts";
import { StreamLog } from "./stream-log.ts";
import { readEventId, StreamStore } from "./stream-store.ts";

/** Lets a handshake client resume a call's stream after its connection has closed. */
export const resumption: Feature = ({ hooks, hosting, channels, limits, admission }) => {
  const store = lazy(() => new StreamStore(channels, limits, admission.memory));
  hooks.add(RESUMER, {
    // The host is known only once the server is mounted. On one that keeps no state, no later request could find a stream.
    get isEnabled(): boolean {
      return hosting.keepsState;
    },
    open: (reply, calls) => new StreamLog(store(), reply, calls),
    async resume(reply, client, lastEventId, inFlight) {
      const point = readEventId(lastEventId);
      if (point === undefined) return reply.refuse(UNKNOWN_EVENT);
      const sessionKey = sessionKeyOf({ client, sender: reply });
      const from = { ...point, sessionKey, isPrimed: client.revision.primedStreams };
      const stream = new ResumedStream(store(), inFlight, reply, from);
      reply.handTo(stream);
      await stream.start();
    },
  });
};
