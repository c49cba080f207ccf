import type { IncomingMessage, ServerResponse } from "node:http";
import type { Body, Exchange, ReplyHeaders, Sink } from "@tripod-mcp/core/adapter";

/** An exchange straight on `node:http`, with no `Request` or `Response` in between. */
export class NodeExchange implements Exchange {
  protected readonly request: IncomingMessage;
  readonly #response: ServerResponse;

  constructor(request: IncomingMessage, response: ServerResponse) {
    this.request = request;
    this.#response = response;
  }

  get method(): string {
    return this.request.method ?? "";
  }

  get url(): string {
    return this.request.url ?? "";
  }

  get remoteAddress(): string | undefined {
    return this.request.socket.remoteAddress;
  }

  header(name: string): string | undefined {
    // `headers` keeps only the first of some repeated lines, where Fetch joins them all.
    const lines = this.request.rawHeaders;
    let joined: string | undefined;
    for (let index = 0; index < lines.length; index += 2) {
      const candidate = lines[index] as string;
      if (candidate.length !== name.length || candidate.toLowerCase() !== name) continue;
      joined =
        joined === undefined ? lines[index + 1] : `${joined}${name === "cookie" ? ";" : ","} ${lines[index + 1]}`;
    }
    return joined;
  }

  readBody(maxBytes: number, done: (body: Body) => void): void {
    const { request } = this;
    let chunks: Buffer[] | undefined = [];
    let size = 0;
    const finish = (body: Body): void => {
      if (chunks === undefined) return;
      chunks = undefined;
      done(body);
    };
    if (request.destroyed) finish("broken");
    if (Number(this.header("content-length")) > maxBytes) finish("too-large");
    // Past the limit the request keeps flowing, or the client would never get to read the refusal.
    request.on("data", (data: Buffer | string) => {
      const chunk = typeof data === "string" ? Buffer.from(data, request.readableEncoding ?? "utf8") : data;
      size += chunk.length;
      if (size > maxBytes) finish("too-large");
      chunks?.push(chunk);
    });
    request.on(
      "end",
      () => chunks && finish(chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks, size)),
    );
    request.on("error", () => finish("broken"));
  }

  onHangUp(listener: () => void): void {
    const response = this.#response;
    const { socket } = this.request;
    if (response.destroyed || socket.destroyed) queueMicrotask(listener);
    else response.once("close", listener);
    if (response.socket !== null) return;
    // A pipelined response that still waits for its turn is not told when the connection closes.
    socket.setMaxListeners(0).once("close", listener);
    response.once("socket", () => socket.off("close", listener));
  }

  reply(status: number, headers: ReplyHeaders, body = ""): void {
    if (this.#response.headersSent) return;
    const all = status === 204 ? headers : { "content-length": Buffer.byteLength(body), ...headers };
    this.#response.writeHead(status, all).end(body);
  }

  stream(headers: ReplyHeaders, onGone: () => void): Sink {
    const response = this.#response;
    // A framework's own timeout may have answered already.
    const isTaken = response.headersSent || response.destroyed;
    if (isTaken) queueMicrotask(onGone);
    else {
      this.onHangUp(onGone);
      response.writeHead(200, headers).flushHeaders();
    }
    return new ResponseSink(isTaken ? undefined : response);
  }
}

class ResponseSink implements Sink {
  readonly #response: ServerResponse | undefined;

  constructor(response: ServerResponse | undefined) {
    this.#response = response;
  }

  get buffered(): number {
    return this.#response?.writableLength ?? 0;
  }

  write(text: string): void {
    this.#response?.write(text);
  }

  end(): void {
    this.#response?.end();
  }

  abort(): void {
    this.#response?.destroy();
  }
}
