// What a serverless host needs done for single calls. Each function is added at one of the kernel's hook points.
import type { Call } from "../../dispatch/call.ts";
import { failureRejection } from "../../protocol/rejections.ts";
import { HANDED_OVER } from "../../runs/task.ts";
import type { Kernel } from "../../server/kernel.ts";
import { SESSION_ENDED, WATCH_AFTER_MS } from "../../sessions/cancellations.ts";
import { sessionKeyOf } from "../../sessions/session-key.ts";
import { Reply } from "../../transports/http/reply.ts";
import { inBackground } from "../../util/timers.ts";

/** Listens for a call's cancellation and for the end of its session, since the instance hears nothing that it did not ask for. */
export function watchSession({ channels, sessions }: Kernel, call: Call): void {
  const { backplane } = channels;
  if (backplane.isAlone) return;
  sessions.cancellations.watch(call);
  const key = sessionKeyOf(call);
  const channel = sessions.endChannelOf(key);
  const hear = (): void => call.cancel(SESSION_ENDED);
  const listener = { hear, catchUp: async () => (await sessions.fetchHasEnded(key)) && hear() };
  const listen = (): void => backplane.inBackground(channels.listen(channel, listener).then(listener.catchUp));
  const timer = inBackground(setTimeout(listen, WATCH_AFTER_MS));
  call.onEnd(() => {
    clearTimeout(timer);
    channels.unlisten(channel, listener);
  });
}

/**
 * Has a request served anew where tasks can run, if they cannot run where it arrived. Says whether that is so. A request
 * whose reply has begun can no longer be handed over, and is served inline.
 */
export function handOver(call: Call): boolean {
  const { sender } = call;
  if (!(sender instanceof Reply) || sender.exchange.handOver === undefined) return false;
  if (sender.handOver(call.source)) call.cancel(HANDED_OVER);
  return true;
}

/** Ends a call whose connection has closed just before the host would, so that a client that resumes is told why. */
export function stopAfterGrace(call: Call, graceMs: number): void {
  const late = failureRejection(`This host runs a call for only ${graceMs} ms after its connection has closed`);
  const timer = setTimeout(() => call.stop(late), graceMs);
  call.onEnd(() => clearTimeout(timer));
}
