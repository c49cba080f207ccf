import { encodeUtf8 } from "../../util/bytes.ts";
import type { Piece } from "../../util/long-text.ts";
import type { Sink, SinkListener } from "../http/exchange.ts";

interface StreamSinkOptions {
  /** The size of the whole body, if it is known. */
  readonly length: number | undefined;
  /** True if a body that is aborted should just end, where its client can tell by itself that it was cut short. */
  readonly abortsQuietly: boolean;
  onFinished(): void;
}

/** A sink behind a `ReadableStream`, which is ready while the runtime waits for a chunk. */
export class StreamSink implements Sink {
  readonly readable: ReadableStream<Uint8Array>;
  isReady = false;
  readonly #abortsQuietly: boolean;
  readonly #onFinished: () => void;
  #controller: ReadableStreamDefaultController<Uint8Array> | undefined;

  constructor(listener: SinkListener, { length, abortsQuietly, onFinished }: StreamSinkOptions) {
    this.#abortsQuietly = abortsQuietly;
    this.#onFinished = onFinished;
    const source: UnderlyingDefaultSource<Uint8Array> & { expectedLength: number | undefined } = {
      // Some runtimes send a Content-Length only if the stream declares it in this way. The others ignore it.
      expectedLength: length,
      start: (controller) => {
        this.#controller = controller;
      },
      pull: () => {
        this.isReady = true;
        listener.ready();
      },
      cancel: () => {
        this.#controller = undefined;
        listener.gone();
      },
    };
    this.readable = new ReadableStream(source, { highWaterMark: 0 });
  }

  write(piece: Piece): void {
    this.isReady = false;
    this.#controller?.enqueue(typeof piece === "string" ? encodeUtf8(piece) : piece);
  }

  end(): void {
    this.#controller?.close();
    this.#controller = undefined;
    this.#onFinished();
  }

  /** An error makes the runtime close the connection. */
  abort(mustFail: boolean): void {
    if (mustFail || !this.#abortsQuietly) {
      // Some runtimes insist on the argument, and others would print any reason that was given.
      this.#controller?.error(undefined);
      this.#controller = undefined;
    }
    this.end();
  }
}
