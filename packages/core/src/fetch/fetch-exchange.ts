import type { Body, Exchange, ReplyHeaders, Sink } from "../http/exchange.ts";
import { JSON_HEADERS } from "../http/reply.ts";
import { concatBytes } from "../util/bytes.ts";
import { ignore } from "../util/maybe-promise.ts";
import { StreamSink } from "./stream-sink.ts";

const JSON_REPLY: ResponseInit = { headers: JSON_HEADERS };

/** An exchange over `Request` and `Response`. An adapter extends it with what its runtime knows. */
export class FetchExchange implements Exchange {
  readonly request: Request;
  readonly #headers: Headers;
  readonly #host: string | undefined;
  readonly #respond: (response: Response) => void;

  constructor(request: Request, respond: (response: Response) => void) {
    this.request = request;
    this.#headers = request.headers;
    this.#host = this.#headers.get("host") ?? undefined;
    this.#respond = respond;
  }

  get method(): string {
    return this.request.method;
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

  /** Deno.serve stops watching the socket once a body outgrows its first read, of about 512 bytes. */
  get missesHangUps(): boolean {
    return "Deno" in globalThis;
  }

  header(name: string): string | undefined {
    return name === "host" ? this.#host : (this.#headers.get(name) ?? undefined);
  }

  readBody(maxBytes: number, done: (body: Body) => void): void {
    const declared = Number(this.header("content-length") ?? Number.NaN);
    if (declared > maxBytes) done("too-large");
    else if (declared <= maxBytes) {
      this.readWhole().then(
        (bytes) => done(bytes.length > maxBytes ? "too-large" : bytes),
        () => done("broken"),
      );
    } else readCapped(this.request, maxBytes).then(done, () => done("broken"));
  }

  onHangUp(listener: () => void): void {
    const { signal } = this.request;
    if (signal.aborted) listener();
    else signal.addEventListener("abort", listener, { once: true });
  }

  reply(status: number, headers: ReplyHeaders, body?: string): void {
    this.#respond(
      new Response(body ?? null, status === 200 && headers === JSON_HEADERS ? JSON_REPLY : { status, headers }),
    );
    this.finished();
  }

  stream(headers: ReplyHeaders, onGone: () => void): Sink {
    const sink = new StreamSink(onGone, () => this.finished());
    this.#respond(new Response(sink.readable, { headers }));
    return sink;
  }

  protected readWhole(): Promise<Uint8Array> {
    return this.request.bytes();
  }

  /** Called when the reply is complete. */
  protected finished(): void {}
}

async function readCapped(request: Request, maxBytes: number): Promise<Body> {
  const reader = request.body?.getReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    size += read.value.length;
    if (size > maxBytes) {
      // Without this, Deno stalls the upload and the client never reads the refusal.
      reader?.cancel().catch(ignore);
      return "too-large";
    }
    chunks.push(read.value);
  }
  return concatBytes(chunks);
}
