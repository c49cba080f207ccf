import type { Failure } from "../failure.ts";
import type { Json } from "../json.ts";
import type { Strings } from "../options.ts";
import type { IncomingReply, Reader } from "./reply-memory.ts";

export interface Outgoing extends Json {
  readonly id?: unknown;
  readonly method?: string;
}

/** How a request is sent. Only HTTP uses this, since only there does a request have headers and a stream of its own. */
export interface SendOptions extends Reader {
  readonly headers: Strings;
}

/** The connection, as its transport sees it. */
export interface Receiver {
  begin(reader: Reader): IncomingReply;
  /** Takes a parsed message, and with it the duty to release `reply`. `carrier` is the id of the request whose stream it came on. */
  receive(message: unknown, reply: IncomingReply, carrier?: unknown): void;
  isPending(id: unknown): boolean;
  /** Fails the request whose response could not be read. */
  fail(id: unknown, failure: Failure): void;
  /** The stream of changes is open again, after a break in which some may have been missed. */
  resumed(): void;
  /** The session or the process has ended. */
  ended(cause: Error): void;
}

/** Moves JSON-RPC messages to and from one session or process of an upstream. */
export interface Transport {
  readonly hasSession: boolean;
  /** Sends a message. If it rejects, a request will get no response. */
  send(message: Outgoing, options?: SendOptions): Promise<void>;
  /** Called after a handshake, with the revision that it agreed on. */
  initialized?(version: string): Promise<void>;
  close(): Promise<void>;
}
