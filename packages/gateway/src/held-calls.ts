import type { LogLevel, ProviderHost, SharedChannel } from "@tripod-mcp/core";
import type { Downstream, Step, UpstreamCall } from "./call.ts";
import { ignore } from "./failure.ts";
import type { Answers } from "./questions.ts";

type Order = { answers: Answers; replyTo: string } | { stop: "cancel" | "give-up" };
type Report =
  | { step: Step }
  | { progress: [done: number, total: number | null, message: string | null] }
  | { log: [level: LogLevel, data: unknown, logger: string | null] }
  | { isAlive: true };

const HEARTBEAT_MS = 2000;
const SILENCE_MS = 5 * HEARTBEAT_MS;
export const GONE: Step = {
  failure: "no longer waits for this answer. The call was not sent again, and may have had some effect",
};
const LOST: Step = { failure: "was called by a replica that has stopped. The call may have taken effect" };

/**
 * Calls that a handshake upstream keeps open while their callers are asked. Each is bound to this process, and an answer
 * can reach any replica, so each listens on a channel. Its id is random, and leaves the server only in sealed state.
 */
export class HeldCalls {
  readonly #host: ProviderHost;
  readonly #calls = new Map<string, UpstreamCall>();

  constructor(host: ProviderHost) {
    this.#host = host;
  }

  /** Resolves once every replica can reach the call. */
  async hold(call: UpstreamCall): Promise<void> {
    this.#calls.set(call.id, call);
    void call.ended.then(() => this.#calls.delete(call.id));
    const cancelling = new AbortController();
    const hear = (order: Order): void => {
      if ("answers" in order) void this.#serveReplica(call, order, cancelling.signal);
      else if (order.stop === "cancel") cancelling.abort();
      else call.giveUp();
    };
    const stop = await this.#channel<Order>(call.id).listen({ hear });
    void call.ended.then(stop);
  }

  resume(id: string, answers: Answers, downstream: Downstream): Promise<Step> {
    return this.#calls.get(id)?.resume(answers, downstream) ?? this.#resumeElsewhere(id, answers, downstream);
  }

  giveUp(id: string): void {
    const call = this.#calls.get(id);
    if (call) call.giveUp();
    else this.#channel<Order>(id).send({ stop: "give-up" }).catch(ignore);
  }

  #channel<T>(id: string): SharedChannel<T> {
    return this.#host.channel<T>("gateway", id);
  }

  async #serveReplica(call: UpstreamCall, order: { answers: Answers; replyTo: string }, signal: AbortSignal) {
    const channel = this.#channel<Report>(order.replyTo);
    const report = (message: Report): void => void channel.send(message).catch(ignore);
    const heartbeat = setInterval(() => report({ isAlive: true }), HEARTBEAT_MS);
    const cleanUps: (() => void)[] = [];
    const step = await call.resume(order.answers, {
      signal,
      defer: (cleanUp) => cleanUps.push(cleanUp),
      progress: (done, total, message) => report({ progress: [done, total ?? null, message ?? null] }),
      log: (level, data, logger) => report({ log: [level, data, logger ?? null] }),
    });
    clearInterval(heartbeat);
    await channel.send({ step }).catch(ignore);
    for (const cleanUp of cleanUps) cleanUp();
  }

  async #resumeElsewhere(id: string, answers: Answers, downstream: Downstream): Promise<Step> {
    const orders = this.#channel<Order>(id);
    const replyTo = crypto.randomUUID();
    let finish: (step: Step) => void = ignore;
    const finished = new Promise<Step>((resolve) => {
      finish = resolve;
    });
    let silence: ReturnType<typeof setTimeout> | undefined;
    const hear = (report: Report): void => {
      clearTimeout(silence);
      silence = setTimeout(() => finish(LOST), SILENCE_MS);
      if ("step" in report) finish(report.step);
      if ("log" in report) downstream.log(report.log[0], report.log[1], report.log[2] ?? undefined);
      if ("progress" in report)
        downstream.progress(report.progress[0], report.progress[1] ?? undefined, report.progress[2] ?? undefined);
    };
    const cancel = (): void => void orders.send({ stop: "cancel" }).catch(ignore);
    const stop = await this.#channel<Report>(replyTo).listen({ hear });
    try {
      hear({ isAlive: true });
      if (downstream.signal.aborted) cancel();
      downstream.signal.addEventListener("abort", cancel);
      return (await orders.send({ answers, replyTo })) ? await finished : GONE;
    } finally {
      clearTimeout(silence);
      downstream.signal.removeEventListener("abort", cancel);
      stop();
    }
  }
}
