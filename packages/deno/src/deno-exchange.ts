import { FetchExchange, type ReplyHeaders, type Sink, type SinkListener } from "@tripod-mcp/core/adapter";

type Info = Deno.ServeHandlerInfo<Deno.NetAddr>;

/** A shorter reply fits the socket's buffer. */
const LARGE_REPLY = 16_384;
/**
 * A request's signal is first read after this long, so that a quick call never reads it. Deno aborts a signal that was read
 * when the reply is sent, with an error whose stack trace costs a tenth of a relayed call.
 */
const WATCH_AFTER_MS = 25;

/** An exchange that adds each long reply to `sending` until it has gone out, for shutdown to wait on. */
export class DenoExchange extends FetchExchange {
  readonly #info: Info;
  readonly #sending: Set<Promise<unknown>>;
  readonly #respond: (response: Response) => void;
  #watchTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(request: Request, respond: (response: Response) => void, info: Info, sending: Set<Promise<unknown>>) {
    super(request, respond);
    this.#info = info;
    this.#sending = sending;
    this.#respond = respond;
  }

  override onHangUp(listener: () => void): void {
    this.#watchTimer = setTimeout(() => super.onHangUp(listener), WATCH_AFTER_MS);
  }

  protected override finished(): void {
    clearTimeout(this.#watchTimer);
  }

  /** Deno tells when a stream has gone out, but not when a string has. */
  override reply(status: number, headers: ReplyHeaders, body?: string | Uint8Array): void {
    if (body === undefined || body.length < LARGE_REPLY) super.reply(status, headers, body);
    else {
      this.#track();
      const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
      const sized = { ...headers, "content-length": `${bytes.length}` };
      const start = (controller: ReadableStreamDefaultController<Uint8Array>): void => {
        controller.enqueue(bytes);
        controller.close();
      };
      this.#respond(new Response(new ReadableStream({ start }), this.initOf(status, sized)));
      this.finished();
    }
  }

  override stream(status: number, headers: ReplyHeaders, listener: SinkListener): Sink {
    this.#track();
    return super.stream(status, headers, listener);
  }

  #track(): void {
    const forget = (): boolean => this.#sending.delete(sent);
    const sent: Promise<unknown> = this.#info.completed.then(forget, forget);
    this.#sending.add(sent);
  }

  /** Deno.serve stops watching the socket once a body outgrows its first read, of about 512 bytes. */
  get missesHangUps(): boolean {
    return true;
  }

  protected override get printsStreamErrors(): boolean {
    return true;
  }

  override get mayTakeBytes(): boolean {
    return false;
  }

  override get remoteAddress(): string | undefined {
    try {
      return this.#info.remoteAddr.hostname;
    } catch {
      // Deno forgets the address once the request is answered.
      return undefined;
    }
  }
}
