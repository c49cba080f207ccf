import { SMALL_MESSAGE } from "../jsonrpc/survey.ts";
import { failureRejection, type Rejection, refusal, unavailableRejection } from "../protocol/rejections.ts";
import type { Log } from "../util/log.ts";
import { PIECE_SIZE } from "../util/long-text.ts";
import { hasRoom, type Shares } from "../util/shares.ts";

/** A little under the longest string that V8 can make, whatever `limits.memoryBytes` says. */
const MAX_REPLY_LENGTH = 500_000_000;
const COLLECT_AFTER_BYTES = 128 * 1024 * 1024;

/** A transport's view of `limits.memoryBytes`: what fits, and what to say when it does not. */
export class Room {
  readonly memory: Shares;
  readonly #log: Log;
  readonly #limit: string;
  #garbage = 0;

  constructor(memory: Shares, log: Log) {
    this.memory = memory;
    this.#log = log;
    this.#limit = `${memory.limit} bytes (limits.memoryBytes)`;
  }

  warn(kind: string, message: string): void {
    this.#log.warn(kind, message);
  }

  /** Counts garbage made while memory is short. Bun lets a burst of it grow to gigabytes before it collects any. */
  discarded(bytes: number): void {
    if (this.memory.total < this.memory.limit / 2) return;
    this.#garbage += bytes;
    if (this.#garbage < COLLECT_AFTER_BYTES) return;
    this.#garbage = 0;
    (globalThis as { Bun?: { gc(isSynchronous: boolean): void } }).Bun?.gc(true);
  }

  /** For a request that has not run. */
  full(): Rejection {
    this.warn("no-room-for-request", `A request was refused for lack of room within ${this.#limit}`);
    return unavailableRejection(
      `The server has no room for this request within ${this.#limit}. Try again shortly`,
      "room",
    );
  }

  /** For a message that does not fit. One that an idle server could not hold either is not worth a retry. */
  refuseMessage(cost: number): Rejection {
    if (hasRoom(this.memory.limit, 0, 0, cost)) return this.full();
    return refusal("too-large", `The message would take about ${cost} bytes of memory, of the server's ${this.#limit}`);
  }

  /** Says why a response cannot be held, if it cannot. `gathered` is what waits ahead of it on the same connection. */
  refuseResponse(caller: string | undefined, length: number, copies = 1, gathered = 0): Rejection | undefined {
    // An error would be no shorter than a small response.
    if (length <= SMALL_MESSAGE || gathered + length <= PIECE_SIZE) return undefined;
    // Both the result and its JSON become garbage.
    this.discarded(2 * length);
    const isTooLong = gathered + length > MAX_REPLY_LENGTH;
    if (!isTooLong && this.memory.hasRoom(caller, length * copies)) return undefined;
    const why = isTooLong
      ? `a reply can have ${MAX_REPLY_LENGTH} characters`
      : `there is no room within ${this.#limit}`;
    this.warn("no-room-for-result", `A result was dropped: ${why}`);
    return failureRejection(`The call ran, but its result of ${length} characters could not be sent: ${why}`);
  }
}
