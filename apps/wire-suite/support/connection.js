import { once } from "node:events";
import { connect } from "node:net";
import { StringDecoder } from "node:string_decoder";

/** HTTP/1.1 on a raw socket, so that no client library mends or hides what a case sends. */
export class Connection {
  /** Whether it closes with a reset, for a runtime that notices nothing less until it next writes. */
  resets = false;
  #input;
  #buffer = Buffer.alloc(0);
  #onResponse;

  static async open(port, onResponse = () => {}) {
    const socket = connect({ port, host: "127.0.0.1", noDelay: true });
    await once(socket, "connect");
    return new Connection(socket, port, onResponse);
  }

  constructor(socket, port, onResponse) {
    this.socket = socket.on("error", () => {});
    this.port = port;
    this.#input = socket[Symbol.asyncIterator]();
    this.#onResponse = onResponse;
  }

  /** Writes a request. A header that is undefined is left out, and one that is a list is repeated. */
  write({ method = "POST", path = "/mcp", protocol = "HTTP/1.1", headers = {}, body }) {
    const isRaw = body === undefined || typeof body === "string" || body instanceof Uint8Array;
    const bytes = Buffer.from(isRaw ? (body ?? "") : JSON.stringify(body));
    const all = {
      host: `127.0.0.1:${this.port}`,
      "content-length": body === undefined || "transfer-encoding" in headers ? undefined : bytes.length,
      ...headers,
    };
    const lines = Object.entries(all).flatMap(([name, value]) =>
      [value ?? []].flat().map((each) => `${name}: ${each}\r\n`),
    );
    this.socket.write(
      Buffer.concat([Buffer.from(`${method} ${path} ${protocol}\r\n${lines.join("")}\r\n`, "latin1"), bytes]),
    );
    this.sent = { method, headers: all, body };
    return this;
  }

  /** Resolves at the head of the next response. Its body is read only on demand. `interim` takes a 100 too. */
  async response({ interim = false } = {}) {
    const statusLine = await this.#line();
    if (statusLine === undefined) throw new Error("The connection closed without a response");
    const headers = {};
    for (let line = await this.#line(); line; line = await this.#line()) {
      const name = line.slice(0, line.indexOf(":")).toLowerCase();
      headers[name] = [headers[name] ?? [], line.slice(name.length + 1).trim()].flat().join(", ");
    }
    const status = Number(statusLine.split(" ")[1]);
    if (status === 100) return interim ? { status, headers } : this.response();
    const hasBody = status !== 204 && status !== 304 && this.sent?.method !== "HEAD";
    const response = new Reply(this, status, headers, this.#body(hasBody ? headers : { "content-length": "0" }));
    this.#onResponse(response);
    return response;
  }

  /** Sends a request and reads the whole response. */
  async send(request) {
    return (await this.write(request).response()).whole();
  }

  /** Resolves once the server has closed the connection. */
  async closed() {
    while (await this.#fill()) this.#buffer = Buffer.alloc(0);
  }

  close() {
    if (this.resets && !this.socket.destroyed && !this.socket.writableEnded) this.socket.resetAndDestroy();
    else this.socket.destroy();
  }

  async *#body(headers) {
    if (headers["transfer-encoding"] !== "chunked")
      return yield* this.#bytes(Number(headers["content-length"] ?? Infinity));
    for (let size = await this.#line(); size !== undefined; size = await this.#line()) {
      yield* this.#bytes(Number.parseInt(size, 16));
      await this.#line();
      if (Number.parseInt(size, 16) === 0) return true;
    }
  }

  async *#bytes(count) {
    for (let left = count; left > 0 && (this.#buffer.length > 0 || (await this.#fill())); ) {
      const piece = this.#buffer.subarray(0, Math.min(left, this.#buffer.length));
      this.#buffer = this.#buffer.subarray(piece.length);
      left -= piece.length;
      yield piece;
    }
  }

  async #line() {
    while (!this.#buffer.includes("\r\n")) if (!(await this.#fill())) return undefined;
    const end = this.#buffer.indexOf("\r\n");
    const line = this.#buffer.toString("latin1", 0, end);
    this.#buffer = this.#buffer.subarray(end + 2);
    return line;
  }

  async #fill() {
    const { value } = await this.#input.next().catch(() => ({}));
    if (value) this.#buffer = Buffer.concat([this.#buffer, value]);
    return value !== undefined;
  }
}

/** A server may ping its client at any time. `event()` shows a ping, and the readers of messages pass over it. */
const isPing = (message) => message?.method === "ping";

class Reply {
  /** All of the body that has been read. */
  text = "";
  /** The JSON-RPC messages that have been read, but for pings. */
  messages = [];
  /** Whether a chunked body came to its last chunk, and was not just cut off. */
  isComplete = false;
  #pieces;
  #decoder = new StringDecoder("utf8");
  #unparsed = "";

  constructor(connection, status, headers, pieces) {
    Object.assign(this, { connection, request: connection.sent, status, headers });
    this.isStream = headers["content-type"] === "text/event-stream";
    this.#pieces = pieces;
  }

  /** Reads to the end. `json` is then the JSON body, or a stream's last message. */
  async whole() {
    if (this.isStream) while (await this.event());
    else {
      while ((await this.#read()) !== undefined);
      if (this.text && this.headers["content-type"] === "application/json") this.messages = [JSON.parse(this.text)];
    }
    this.json = this.messages.at(-1);
    return this;
  }

  /** The next event as `{ id, retry, data, message, comment }`, or undefined at the end. */
  async event() {
    // Only what is new is searched, or a large event would take quadratic time.
    for (let fresh = this.#unparsed; !fresh.includes("\n\n"); ) {
      const text = await this.#read();
      if (text === undefined) return undefined;
      fresh = fresh.slice(-1) + text;
    }
    const end = this.#unparsed.indexOf("\n\n");
    const lines = this.#unparsed.slice(0, end).split("\n");
    this.#unparsed = this.#unparsed.slice(end + 2);
    const event = Object.fromEntries(
      lines.map((line) => /^([^:]*): ?(.*)$/s.exec(line)).map(([, name, value]) => [name || "comment", value]),
    );
    if (event.id) this.lastEventId = event.id;
    if (event.data && event.event !== "endpoint") {
      event.message = JSON.parse(event.data);
      if (!isPing(event.message)) this.messages.push(event.message);
    }
    return event;
  }

  /** The next JSON-RPC message of a stream that is not a ping, or undefined at the end. */
  async message() {
    for (let event = await this.event(); event; event = await this.event())
      if (event.message && !isPing(event.message)) return event.message;
    return undefined;
  }

  hangUp() {
    this.connection.close();
  }

  async #read() {
    const { value, done } = await this.#pieces.next();
    if (done) {
      this.isComplete ||= value === true;
      return undefined;
    }
    const text = this.#decoder.write(value);
    this.text += text;
    this.#unparsed += text;
    return text;
  }
}
