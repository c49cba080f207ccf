import { FetchExchange, type ReplyHeaders, type Sink, type SinkListener } from "@tripod-mcp/core/adapter";
import type { Sending } from "./sending.ts";

type Info = Deno.ServeHandlerInfo<Deno.NetAddr>;

/** An exchange that tells `sending` of its reply, for shutdown to wait on. */
export class DenoExchange extends FetchExchange {
  readonly #info: Info;
  readonly #sending: Sending;

  constructor(request: Request, respond: (response: Response) => void, info: Info, sending: Sending) {
    super(request, respond);
    this.#info = info;
    this.#sending = sending;
  }

  override reply(status: number, headers: ReplyHeaders, body?: string): void {
    this.#sending.addText(body?.length ?? 0);
    super.reply(status, headers, body);
  }

  override stream(status: number, headers: ReplyHeaders, listener: SinkListener): Sink {
    this.#sending.addStream(this.#info.completed);
    return super.stream(status, headers, listener);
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
