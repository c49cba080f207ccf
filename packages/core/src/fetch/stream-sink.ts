import type { Sink } from "../http/exchange.ts";
import { encodeUtf8 } from "../util/bytes.ts";

/** A sink behind a `ReadableStream`. It keeps its own queue, which it can measure and drop. */
export class StreamSink implements Sink {
  readonly readable: ReadableStream<Uint8Array>;
  readonly #onFinished: () => void;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;
  #queue = "";
  #isWanted = false;

  constructor(onGone: () => void, onFinished: () => void) {
    this.#onFinished = onFinished;
    const source: UnderlyingDefaultSource<Uint8Array> = {
      start: (controller) => {
        this.#controller = controller;
      },
      pull: () => {
        this.#isWanted = true;
        this.#flush();
      },
      cancel: () => {
        this.#controller = undefined;
        this.#queue = "";
        onGone();
      },
    };
    this.readable = new ReadableStream(source, { highWaterMark: 0 });
  }

  get buffered(): number {
    return this.#queue.length;
  }

  write(text: string): void {
    this.#queue += text;
    if (this.#isWanted) this.#flush();
  }

  end(): void {
    this.#flush();
    this.#controller?.close();
    this.#controller = undefined;
    this.#onFinished();
  }

  abort(): void {
    this.#queue = "";
    this.end();
  }

  #flush(): void {
    const text = this.#queue;
    if (text === "") return;
    this.#queue = "";
    this.#isWanted = false;
    this.#controller?.enqueue(encodeUtf8(text));
  }
}
