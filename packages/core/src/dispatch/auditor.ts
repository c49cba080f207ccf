import type { MaybeAuth } from "../items/context.ts";
import type { Entry } from "../registry/entry.ts";
import { type Hooks, hookPoint } from "../util/hooks.ts";
import type { JsonObject } from "../util/json.ts";
import type { Call } from "./call.ts";

/** How a request or a task ended. After "input-required" and "task" the call goes on. */
export type CallOutcome = "ok" | "error" | "denied" | "invalid" | "cancelled" | "input-required" | "task";

/** What `onCall` is told of a tool call, a prompt, a read or a task that has ended. */
export interface CallEntry<A extends MaybeAuth = MaybeAuth> {
  /** The id that all entries of one call share. The handler has it as `ctx.callId`. */
  readonly callId: string;
  /** The id of the task that the call has become, if any. */
  readonly taskId: string | undefined;
  readonly method: "tools/call" | "prompts/get" | "resources/read";
  /** The name or the URI that the request gave. It is empty if that was not a string. */
  readonly name: string;
  /** The arguments as repair and middleware left them, or as they were sent if the call was refused before that. */
  readonly args: JsonObject;
  readonly auth: A;
  /** The request's tenant. It is undefined if the call ended before `tenant` had run. */
  readonly tenant: string | undefined;
  readonly outcome: CallOutcome;
  /** What the client was told, if the outcome is "error", "denied" or "invalid". */
  readonly message: string | undefined;
  /** The time that this request took. In a task's last entry it is the time since the task began. */
  readonly durationMs: number;
}

/** Reports how calls end. It is declared here so that the tasks feature can use it without importing its feature. */
export interface Auditor {
  /** The dispatcher calls this for each request that has passed the rate limit. */
  watch(call: Call): void;
  /** Gives the part of a call's arguments that may be reported. */
  argumentsOf(call: Call): JsonObject;
  /**
   * Hands over an entry. `bytes` is the memory that it keeps alive, which counts toward the caller's share. `confirm` is
   * called when the hook has finished with the entry, and shutdown waits for it. Gives false if there is no room now.
   */
  offer(entry: CallEntry, caller: string | undefined, bytes: number, confirm: () => Promise<void>): boolean;
}

export const AUDITOR = hookPoint<Auditor>();

/** These hooks take out of a tool call's arguments what must not be reported. The entry is undefined if none was found. */
export const REDACT_ARGUMENTS = hookPoint<(args: JsonObject, entry: Entry | undefined) => JsonObject>();

/** Gives a tool call's arguments as they may be reported. If a hook throws, none of them may. */
export function redactArguments(hooks: Hooks, call: Call, args: JsonObject, entry: Entry | undefined): JsonObject {
  try {
    return hooks.at(REDACT_ARGUMENTS).reduce((each, redact) => redact(each, entry), args);
  } catch (error) {
    call.report(error);
    return {};
  }
}
