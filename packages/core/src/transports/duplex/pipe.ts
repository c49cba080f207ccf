import { PIECE_SIZE, type Piece } from "../../util/long-text.ts";
import { PendingSet } from "../../util/pending-set.ts";
import { SendQueue } from "../../util/send-queue.ts";
import type { Shares } from "../../util/shares.ts";
import type { Output } from "./connection.ts";

/** Calls back once the piece is written, or with the reason why it cannot be. */
export type Write = (piece: Piece, done: (error?: unknown) => void) => unknown;

/** Above this, no more input is read until the client has read some output. */
const HIGH_WATER_MARK = 256 * 1024;

interface PipeOptions {
  readonly memory: Shares;
  /** Who is charged for what waits. */
  readonly caller: string | undefined;
  /** Whether a write waits for the one before it anyway. Lines that come meanwhile then share the next. */
  readonly isSerial?: boolean;
  onDrain(): void;
  onBroken(): void;
}

/** Lines on their way to stdout or another replica. It keeps what is unwritten, since runtimes differ in what they tell of that. */
export class Pipe implements Output {
  readonly #write: Write;
  readonly #options: PipeOptions;
  readonly #queue: SendQueue;
  readonly #writes = new PendingSet<undefined>();
  /** How much the runtime has been given, and has not yet written. */
  #handed = 0;
  #isBroken = false;

  constructor(write: Write, options: PipeOptions) {
    this.#write = write;
    this.#options = options;
    this.#queue = new SendQueue(options.memory, options.caller);
  }

  get buffered(): number {
    return this.#handed + this.#queue.size;
  }

  get isCongested(): boolean {
    return this.buffered > HIGH_WATER_MARK;
  }

  write(line: string): void {
    if (this.#isBroken) return;
    if (this.#takesMore && this.buffered + line.length < PIECE_SIZE && this.#queue.size === 0) this.#hand(`${line}\n`);
    else {
      this.#queue.push(line);
      this.#queue.push("\n");
      this.#flush();
    }
  }

  /** Nobody reads any more. */
  break(): void {
    this.#isBroken = true;
    this.#handed = 0;
    this.#queue.clear();
    this.#writes.clear();
    this.#options.onBroken();
  }

  flushed(): Promise<void> {
    return this.#writes.emptied();
  }

  get #takesMore(): boolean {
    return this.#options.isSerial ? this.#handed === 0 : this.#handed < PIECE_SIZE;
  }

  #flush(): void {
    while (this.#queue.size > 0 && this.#takesMore) this.#hand(this.#queue.take());
  }

  #hand(piece: Piece): void {
    const done = (error?: unknown): void => {
      if (error) this.break();
      if (this.#isBroken) return;
      this.#handed -= piece.length;
      this.#flush();
      write.end();
      if (this.buffered === 0) this.#options.onDrain();
    };
    this.#handed += piece.length;
    const write = this.#writes.add(undefined);
    this.#write(piece, done);
  }
}
