import type { Decoded } from "../../util/bytes.ts";
import { ignore, type MaybePromise } from "../../util/maybe-promise.ts";
import type { BodyReceiver, Exchange, ReplyHeaders, Sink, SinkListener } from "../http/exchange.ts";
import { JSON_HEADERS } from "../http/reply.ts";
import { StreamSink } from "./stream-sink.ts";

const JSON_REPLY: ResponseInit = { headers: headersInitOf(JSON_HEADERS) };

/** An exchange over `Request` and `Response`. An adapter extends it with what its runtime knows. */
export class FetchExchange implements Exchange {
  readonly request: Request;
  readonly method: string;
  readonly #headers: Headers;
  readonly #host: string | undefined;
  readonly #respond: (response: Response) => void;
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(request: Request, respond: (response: Response) => void, method: string = request.method) {
    this.request = request;
    this.method = method;
    this.#headers = request.headers;
    this.#host = this.#headers.get("host") ?? undefined;
    this.#respond = respond;
  }

  get url(): string {
    // Runtimes paste the Host header into the URL, where a strange one would pass for a path.
    const { url } = this.request;
    const host = this.header("host") ?? "";
    return url.startsWith("http://") && url.startsWith(host, 7) && url[7 + host.length] === "/"
      ? url.slice(7 + host.length)
      : url;
  }

  get remoteAddress(): string | undefined {
    return undefined;
  }

  /** True where the runtime would print the error of a stream that is aborted, so that ending it is the better way. */
  protected get printsStreamErrors(): boolean {
    return false;
  }

  /** False only where the `Response` goes straight to the runtime. */
  get mayTakeBytes(): boolean {
    return true;
  }

  header(name: string): string | undefined {
    return name === "host" ? this.#host : (this.#headers.get(name) ?? undefined);
  }

  headerLines(): [string, string][] {
    return [...this.#headers];
  }

  async readChunk(): Promise<Uint8Array | undefined> {
    this.#reader ??= this.request.body?.getReader();
    const chunk = (await this.#reader?.read())?.value;
    if (chunk === undefined) this.#reader = undefined;
    return chunk;
  }

  /** A runtime may stall an upload that is refused midway, and the client would then never read the refusal. */
  discardBody(): MaybePromise<void> {
    this.#reader?.cancel().catch(ignore);
  }

  readBody(receiver: BodyReceiver): void {
    if (!receiver.isOpen) return;
    const fail = (): void => receiver.fail();
    if (this.mayGather(receiver)) {
      this.readWhole(receiver).then((body) => receiver.end(body), fail);
    } else this.#readChunks(receiver).catch(fail);
  }

  onHangUp(listener: () => void): void {
    const { signal } = this.request;
    if (signal.aborted) listener();
    else signal.addEventListener("abort", listener, { once: true });
  }

  reply(status: number, headers: ReplyHeaders, body?: string | Uint8Array): void {
    this.#reader?.cancel().catch(ignore);
    this.#respond(new Response((body as BodyInit | undefined) ?? null, this.initOf(status, headers)));
    this.finished();
  }

  stream(status: number, headers: ReplyHeaders, listener: SinkListener): Sink {
    const sink = new StreamSink(listener, {
      length: headers["content-length"] === undefined ? undefined : Number(headers["content-length"]),
      abortsQuietly: this.printsStreamErrors,
      onFinished: () => this.finished(),
    });
    this.#respond(new Response(sink.readable, this.initOf(status, headers)));
    return sink;
  }

  protected initOf(status: number, headers: ReplyHeaders): ResponseInit {
    return status === 200 && headers === JSON_HEADERS ? JSON_REPLY : { status, headers: headersInitOf(headers) };
  }

  /** Says whether the runtime may gather the body itself, which is quicker than reading it in chunks. */
  protected mayGather(receiver: BodyReceiver): boolean {
    return receiver.isSmall;
  }

  protected readWhole(_receiver: BodyReceiver): Promise<Uint8Array | Decoded> {
    return this.request.bytes();
  }

  /** Takes over what is left of an upload, if anything is. */
  protected takeUpload(): ReadableStreamDefaultReader<Uint8Array> | undefined {
    const { body } = this.request;
    const reader = this.#reader ?? (this.request.bodyUsed || body?.locked ? undefined : body?.getReader());
    this.#reader = undefined;
    return reader;
  }

  /** Called when the reply is complete. */
  protected finished(): void {}

  async #readChunks(receiver: BodyReceiver): Promise<void> {
    while (receiver.isOpen) {
      const chunk = await this.readChunk();
      if (chunk === undefined) break;
      receiver.push(chunk);
    }
    receiver.end();
  }
}

/** Each cookie needs a line of its own, which an object cannot give it. */
export function headersInitOf(headers: ReplyHeaders): Record<string, string> | [string, string][] {
  if (headers["set-cookie"] === undefined) return headers as Record<string, string>;
  return Object.entries(headers).flatMap(([name, values]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  );
}
