import type { Entry } from "../event.ts";
import type { Progress } from "./records.ts";

/** An event or a control envelope that a receiver has yet to acknowledge. */
export interface Message {
  readonly id: string;
  readonly content: Entry | { readonly type: "gap" } | { readonly type: "terminated"; readonly error: object };
  /** The position after this message, and after the settled ones that directly follow it. */
  cursor: string;
  /** The short ids of those settled messages. */
  settledAfter: string[];
  attempts: number;
  firstTriedAt?: number;
  dueAt: number;
}

/** A record lists at most this many messages as settled beyond its cursor, which keeps it under 3 KB larger. */
const MAX_SETTLED = 200;

const shortId = (id: string): string => id.slice(-12);

/** Holds one subscription's unsettled messages in order. A message is settled when it is acknowledged or given up. */
export class Outbox {
  /** Every message up to this cursor is settled. */
  #watermark: string;
  #messages: Message[] = [];
  /** An earlier owner settled these messages beyond the watermark, so they are skipped when they are read again. */
  readonly #inherited: Set<string>;

  constructor({ cursor, settled }: Progress) {
    this.#watermark = cursor;
    this.#inherited = new Set(settled);
  }

  get size(): number {
    return this.#messages.length;
  }

  /** Reading goes on from this cursor. */
  get end(): string {
    return this.#messages.at(-1)?.cursor ?? this.#watermark;
  }

  /** The message that is due first. */
  get next(): Message | undefined {
    return this.#messages.reduce(
      (first, other) => (other.dueAt < (first as Message).dueAt ? other : first),
      this.#messages[0],
    );
  }

  /** What another replica needs to go on from here with no repeat. */
  get progress(): Pick<Progress, "cursor" | "settled"> {
    const settled = [...this.#messages.flatMap(({ settledAfter }) => settledAfter), ...this.#inherited];
    return { cursor: this.#watermark, settled: settled.length > 0 ? settled.slice(0, MAX_SETTLED) : undefined };
  }

  add(id: string, content: Message["content"], cursor: string): void {
    const message = { id, content, cursor, settledAfter: [], attempts: 0, dueAt: performance.now() };
    this.#messages.push(message);
    if (this.#inherited.delete(shortId(id))) this.settle(message);
  }

  /** Moves on past events that need no message. */
  skipTo(cursor: string): void {
    const last = this.#messages.at(-1);
    if (last) last.cursor = cursor;
    else this.#watermark = cursor;
  }

  /** Notes that reading has reached the present, so no more of what an earlier owner settled can come. */
  caughtUp(): void {
    this.#inherited.clear();
  }

  /** Returns the cursor that a message may carry, which is its own only if all messages before it are settled. */
  cursorFor(message: Message): string {
    return message === this.#messages[0] ? message.cursor : this.#watermark;
  }

  settle(message: Message): void {
    const index = this.#messages.indexOf(message);
    const before = this.#messages[index - 1];
    this.#messages.splice(index, 1);
    if (before === undefined) {
      this.#watermark = message.cursor;
      return;
    }
    before.cursor = message.cursor;
    before.settledAfter = [...before.settledAfter, shortId(message.id), ...message.settledAfter].slice(0, MAX_SETTLED);
  }

  clear(): void {
    this.#messages = [];
  }
}
