import type { Channels } from "../backplane/channels.ts";
import { ReplicatedMap } from "../backplane/replicated-map.ts";
import type { RateCheck } from "../dispatch/admission.ts";
import type { Call } from "../dispatch/call.ts";
import type { SessionObserver } from "../dispatch/dispatcher.ts";
import type { Limits } from "../dispatch/limits.ts";
import type { AuthInfo } from "../items/context.ts";
import { isRequestId } from "../jsonrpc/classify.ts";
import type { RpcNotification, RpcResponse } from "../jsonrpc/message.ts";
import { Rejected } from "../protocol/errors.ts";
import type { Session } from "../protocol/session.ts";
import type { LogLevel } from "../protocol/types.ts";
import type { Asker } from "../runs/replay-state.ts";
import { hookPoint } from "../util/hooks.ts";
import { isObject } from "../util/json.ts";
import { Cancellations } from "./cancellations.ts";
import { sessionKey, sessionKeyOf } from "./session-key.ts";
import { StreamQuestions } from "./stream-questions.ts";
import { Subscriptions } from "./subscriptions.ts";

const DEFAULT_LOG_LEVEL: LogLevel = "info";

type CallHook = (call: Call) => void;

/** Each hook is called for a session's call that was not answered at once. */
export const SESSION_CALL_OPENED = hookPoint<CallHook>();

/** Keeps the state of handshake sessions. Whatever a plain call reads is held in memory on every replica. */
export class Sessions implements SessionObserver {
  readonly channels: Channels;
  readonly cancellations: Cancellations;
  readonly subscriptions: Subscriptions;
  readonly idleMs: number;
  readonly #questions: StreamQuestions;
  readonly #ended: ReplicatedMap;
  readonly #logLevels: ReplicatedMap;
  readonly #onOpened: readonly CallHook[];
  readonly #refreshing = new Set<string>();

  constructor(channels: Channels, limits: Limits, isAuthOptional: boolean, onOpened: readonly CallHook[]) {
    const holding = (contents: string) => ({ maxRecords: limits.sessions, contents: `${contents} (limits.sessions)` });
    this.channels = channels;
    this.#onOpened = onOpened;
    this.idleMs = limits.sessionIdleMs;
    this.cancellations = new Cancellations(channels, limits.sessions);
    this.subscriptions = new Subscriptions(channels, limits, isAuthOptional, (key, holder) => this.end(key, holder));
    this.#questions = new StreamQuestions(channels, limits);
    this.#ended = new ReplicatedMap(channels, "ended-sessions", holding("ended sessions"), (key) =>
      this.cancellations.cancelAll(key),
    );
    this.#logLevels = new ReplicatedMap(channels, "log-levels", holding("log levels of sessions"));
  }

  async start(): Promise<void> {
    await Promise.all([this.#ended.start(), this.#logLevels.start(), this.cancellations.start()]);
  }

  /** Reads what other replicas have done to a session, for a replica that may not have heard of it. */
  async refresh(key: string): Promise<void> {
    // `admitted` renews a log level when half of its life is left, so a copy is kept only that long.
    await Promise.all([this.#ended.refresh(key, this.idleMs), this.#logLevels.refresh(key, this.idleMs / 2)]);
  }

  hasEnded(session: Session, auth: AuthInfo | undefined): boolean {
    return !this.#ended.isEmpty && this.#ended.get(sessionKey(session, auth)) !== undefined;
  }

  async end(key: string, holder: string | undefined): Promise<void> {
    await this.#ended.set(key, { data: "", ttlMs: this.idleMs, holder });
    await this.subscriptions.delete(key);
    await this.channels.broadcast(this.endChannelOf(key), null);
  }

  /** The channel that tells of one session's end, for a replica that does not follow the table of ended sessions. */
  endChannelOf(key: string): string {
    return this.channels.backplane.name("session-ended", key);
  }

  /** Like `hasEnded`, but it asks the backplane for what this replica has not heard. */
  async fetchHasEnded(key: string): Promise<boolean> {
    return (await this.#ended.fetch(key)) !== undefined;
  }

  askerOf(call: Call): Asker {
    return { ask: (questions) => this.#questions.ask(call, questions) };
  }

  logLevelOf(call: Call): LogLevel {
    return (this.#logLevels.get(sessionKeyOf(call))?.value as LogLevel | undefined) ?? DEFAULT_LOG_LEVEL;
  }

  setLogLevel(call: Call, level: string): Promise<void> {
    call.hosting.requireState(call.method);
    return this.#logLevels.set(sessionKeyOf(call), { data: level, ttlMs: this.idleMs, holder: call.caller });
  }

  /** Keeps a busy session's log level from expiring, by writing it again when half of its life is left. */
  admitted(call: Call): void {
    if (this.#logLevels.isEmpty || call.method === "logging/setLevel") return;
    const key = sessionKeyOf(call);
    const level = this.#logLevels.get(key);
    if (level === undefined || level.expiresAt - performance.now() > this.idleMs / 2 || this.#refreshing.has(key))
      return;
    this.#refreshing.add(key);
    const refreshed = this.setLogLevel(call, level.value).finally(() => this.#refreshing.delete(key));
    this.channels.backplane.inBackground(refreshed);
  }

  opened(call: Call): void {
    this.cancellations.track(call);
    for (const hook of this.#onOpened) hook(call);
  }

  /** Takes an answer or a cancellation to the call that it is for. It reaches no other session's. */
  async receive(key: string, message: RpcNotification | RpcResponse, count: () => RateCheck): Promise<void> {
    if (message.kind === "response") return this.#questions.deliver(key, message, count);
    const id = message.method === "notifications/cancelled" && isObject(message.params) && message.params.requestId;
    const refusal = isRequestId(id) && this.cancellations.cancel(key, id, count);
    if (refusal) throw new Rejected(refusal);
  }
}
