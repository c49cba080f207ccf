import type { ProviderHost } from "@tripod-mcp/core";
import { andThen, type MaybePromise, scanText } from "@tripod-mcp/core/toolkit";
import { Failure } from "../failure.ts";
import { FairQueue } from "../fair-queue.ts";
import { parseJson } from "../json.ts";
import type { Signal } from "./signal.ts";

type Memory = ProviderHost["memory"];

/** The request on whose behalf a message is read. */
export interface Reader {
  readonly caller?: string | undefined;
  readonly signal: Signal;
  /** Says that the request's reply has moved up in the queue for memory, so the upstream is not the one that is late. */
  keepAlive?(): void;
}

interface Waiter {
  readonly caller: string | undefined;
  readonly reply: IncomingReply;
  readonly cost: number;
  resolve(): void;
  reject(reason: unknown): void;
}

/** A message is held as bytes, as text, as values, and as the text that the caller is sent. */
const COPIES = 4;
/** A message up to this size never waits, since a socket's buffer holds as much. */
const SMALL_BYTES = 64 * 1024;
/** One caller can have this part of `limits.memoryBytes` at most. */
const LARGEST_SHARE = 0.9;
const POLL_MS = 5;
/** The leading reply is refused if no memory comes free for this long. */
const LEADER_WAIT_MS = 10_000;

/**
 * Backpressure for the replies of all of a server's upstreams: one that has no room in `limits.memoryBytes` is not read on
 * until it has. Half-read replies could fill the memory and all wait for ever, so they leave room for one whole reply. The
 * replies that wait take turns as the leader, which alone may use that room.
 */
export class ReplyMemory {
  static readonly #OF_SERVER = new WeakMap<Memory, ReplyMemory>();
  readonly memory: Memory;
  readonly #waiting = new FairQueue<Waiter>();
  #leader: { reply: IncomingReply; waiter?: Waiter | undefined; since: number } | undefined;
  #poller: ReturnType<typeof setTimeout> | undefined;

  private constructor(memory: Memory) {
    this.memory = memory;
  }

  static of(memory: Memory): ReplyMemory {
    const replies = ReplyMemory.#OF_SERVER.get(memory) ?? new ReplyMemory(memory);
    ReplyMemory.#OF_SERVER.set(memory, replies);
    return replies;
  }

  /** Grows the reply's reservation to `cost`, and gives a promise if that takes a wait. */
  grow(reply: IncomingReply, cost: number): Promise<void> | void {
    if (cost > this.memory.limit * LARGEST_SHARE) throw this.#noRoom();
    if (this.#tryToGrow(reply, cost)) return;
    return new Promise<void>((resolve, reject) => {
      const waiter = { caller: reply.reader.caller, reply, cost, resolve, reject };
      if (this.#leader?.reply === reply) this.#leader = { reply, waiter, since: performance.now() };
      else this.#waiting.add(waiter);
      this.#poller ??= setTimeout(() => this.#poll(), POLL_MS);
    });
  }

  /** Ends the reply's turn as the leader, if it had one. */
  finish(reply: IncomingReply, isWhole: boolean): void {
    if (this.#leader?.reply !== reply) return;
    this.#leader = undefined;
    if (isWhole) for (const waiter of this.#waiting.list()) waiter.reply.reader.keepAlive?.();
  }

  #tryToGrow(reply: IncomingReply, cost: number): boolean {
    const more = cost - reply.reservation.size;
    const hasRoom =
      this.#leader?.reply === reply
        ? this.memory.hasRoom(undefined, more)
        : this.memory.hasRoom(reply.reader.caller, more + reply.maxBytes * COPIES);
    if (hasRoom) reply.reservation.resize(cost);
    return hasRoom;
  }

  /** Memory is also freed by parts of the server that know nothing of this queue, so the queue polls. */
  #poll(): void {
    const next = this.#waiting.next;
    if (next && !this.#leader) {
      this.#waiting.take(next);
      this.#leader = { reply: next.reply, waiter: next, since: performance.now() };
    }
    const leader = this.#leader;
    if (leader?.waiter && this.#settle(leader.waiter, performance.now() - leader.since > LEADER_WAIT_MS))
      leader.waiter = undefined;
    for (const waiter of this.#waiting.list()) if (this.#settle(waiter, false)) this.#waiting.take(waiter);
    const isWaitedFor = this.#waiting.size > 0 || leader?.waiter !== undefined;
    this.#poller = isWaitedFor ? setTimeout(() => this.#poll(), POLL_MS) : undefined;
  }

  /** Says whether the wait has ended, one way or another. */
  #settle({ reply, cost, resolve, reject }: Waiter, isLate: boolean): boolean {
    const { signal } = reply.reader;
    if (signal.aborted) reject(signal.reason);
    else if (this.#tryToGrow(reply, cost)) resolve();
    else if (isLate) reject(this.#noRoom());
    else return false;
    return true;
  }

  #noRoom(): Failure {
    return new Failure(
      `sent a reply for which there is no room within ${this.memory.limit} bytes (limits.memoryBytes)`,
    );
  }
}

/** One message from an upstream. It counts toward `limits.memoryBytes` from its first byte until it is released. */
export class IncomingReply {
  readonly reader: Reader;
  readonly maxBytes: number;
  readonly reservation: ReturnType<Memory["reserve"]>;
  bytes = 0;
  readonly #replies: ReplyMemory;

  constructor(replies: ReplyMemory, maxBytes: number, reader: Reader) {
    this.reader = reader;
    this.maxBytes = maxBytes;
    this.reservation = replies.memory.reserve(reader.caller);
    this.#replies = replies;
  }

  /** Makes room for a message of this many bytes, and gives a promise if that takes a wait. It throws if the message is too large. */
  expect(bytes: number): Promise<void> | void {
    if (bytes > this.maxBytes) throw new Failure(`sent a reply of over ${this.maxBytes} bytes (maxResponseBytes)`);
    this.bytes = bytes;
    return this.#reserve(bytes * COPIES);
  }

  /** Parses the whole message, and gives undefined if it is not JSON. Many small values take far more memory than their text. */
  parse(text: string): MaybePromise<unknown> {
    const reserving = text.length > SMALL_BYTES ? this.#reserve(scanText(text, true).cost) : undefined;
    return andThen(reserving, () => {
      this.#replies.finish(this, true);
      return parseJson(text);
    });
  }

  release(): void {
    this.#replies.finish(this, false);
    this.reservation.release();
  }

  #reserve(cost: number): Promise<void> | void {
    if (cost <= this.reservation.size) return;
    return cost <= SMALL_BYTES * COPIES ? this.reservation.resize(cost) : this.#replies.grow(this, cost);
  }
}

export function textOf(chunks: readonly Buffer[]): string {
  return String(chunks.length === 1 ? chunks[0] : Buffer.concat(chunks));
}
