import { longText, PIECE_SIZE, type Piece } from "../../util/long-text.ts";
import { PendingSet } from "../../util/pending-set.ts";
import { type Overflow, SendQueue, type SendQueueOptions } from "../../util/send-queue.ts";
import type { Output } from "./connection.ts";

/** Calls back once the piece is written, or with the reason why it cannot be. */
export type Write = (piece: Piece, done: (error?: unknown) => void) => unknown;

/** While more than this waits, no input is read until the client has read some output. */
const HIGH_WATER_MARK = 256 * 1024;

interface PipeOptions extends SendQueueOptions {
  /** True if a write waits for the one before it anyway. Lines that come meanwhile then share the next write. */
  readonly isSerial?: boolean;
  onDrain(): void;
  onBroken(): void;
}

/**
 * Carries lines to stdout or to another replica, through a function that calls back. It counts what is unwritten by
 * itself, since runtimes differ in what they tell of that.
 */
export class Pipe implements Output {
  readonly #write: Write;
  readonly #options: PipeOptions;
  readonly #queue: SendQueue;
  readonly #writes = new PendingSet<undefined>();
  /** The size of the writes that have not called back yet. */
  #unconfirmed = 0;
  #isBroken = false;

  constructor(write: Write, options: PipeOptions) {
    this.#write = write;
    this.#options = options;
    this.#queue = new SendQueue(options);
    const isReady = (): boolean => (options.isSerial ? this.#unconfirmed === 0 : this.#unconfirmed < PIECE_SIZE);
    this.#queue.connect({
      get isReady() {
        return isReady();
      },
      write: (piece) => this.#writePiece(piece),
    });
  }

  get buffered(): number {
    return this.#unconfirmed + this.#queue.size;
  }

  get isCongested(): boolean {
    return this.buffered > HIGH_WATER_MARK;
  }

  write(line: string, overflow?: Overflow): boolean {
    if (this.#isBroken) return true;
    const isTaken = this.#queue.push(line.length < PIECE_SIZE ? `${line}\n` : longText([line, "\n"]), overflow);
    this.#queue.flush();
    return isTaken;
  }

  /** Drops what waits, and all that is written later, since nobody reads any more. */
  break(): void {
    this.#isBroken = true;
    this.#unconfirmed = 0;
    this.#queue.close();
    this.#writes.clear();
    this.#options.onBroken();
  }

  flushed(): Promise<void> {
    return this.#writes.emptied();
  }

  #writePiece(piece: Piece): void {
    const done = (error?: unknown): void => {
      if (error) this.break();
      if (this.#isBroken) return;
      this.#unconfirmed -= piece.length;
      this.#queue.flush();
      write.end();
      if (this.buffered === 0) this.#options.onDrain();
    };
    this.#unconfirmed += piece.length;
    const write = this.#writes.add(undefined);
    this.#write(piece, done);
  }
}
