import type { Call } from "../../dispatch/call.ts";
import type { InFlight } from "../../dispatch/in-flight.ts";
import type { Client } from "../../protocol/envelope.ts";
import { refusal } from "../../protocol/rejections.ts";
import { type Hooks, hookPoint } from "../../util/hooks.ts";
import type { Reply } from "./reply.ts";

export const UNKNOWN_EVENT = refusal(
  "malformed",
  "Last-Event-ID names no stream of this session, or one too old to resume (limits.resumeMs)",
  "session",
);

/** The event stream of a POST, which outlasts its connection so that the client can resume it on another. */
export interface ResumableStream {
  /** Whether the client has an event id to resume from. */
  readonly isResumable: boolean;
  /** Sends a message ahead of the responses. An essential one is never dropped to save memory. */
  append(message: string, isEssential: boolean): void;
  /** Sends the responses, and ends the stream. */
  finish(responses: readonly string[]): void;
  /** Closes the connection if the calls can go on without it, and says whether it did. */
  disconnect(): boolean;
}

/** Makes the streams of handshake sessions resumable. Without one, a call ends when its client hangs up. */
export interface Resumer {
  readonly isEnabled: boolean;
  /** This is called when the reply to a session's POST becomes a stream. A batch may add to `calls` afterwards. */
  open(reply: Reply, calls: readonly [Call, ...Call[]]): ResumableStream;
  /** This is called for a GET whose `Last-Event-ID` is not one of the session's notification stream. */
  resume(reply: Reply, client: Client, lastEventId: string, inFlight: InFlight): Promise<void>;
}

export const RESUMER = hookPoint<Resumer>();

/** Finds the resumer of a server, if it has one that is enabled. */
export function resumerOf(hooks: Hooks): Resumer | undefined {
  return hooks.at(RESUMER).find(({ isEnabled }) => isEnabled);
}
