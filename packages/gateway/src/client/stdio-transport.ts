import { finishesWithin, type MaybePromise, orElse } from "@tripod-mcp/core/toolkit";
import { Failure, failureOf, ignore, NotRun } from "../failure.ts";
import type { Strings } from "../options.ts";
import { type Command, ProcessGroup } from "./process-group.ts";
import { type IncomingReply, textOf } from "./reply-memory.ts";
import type { Outgoing, Receiver, Transport } from "./transport.ts";

const NEWLINE = 0x0a;
const NO_BYTES = Buffer.alloc(0);
/** This much of each end of a line is kept, to find the request that an unreadable line answers. */
const END_LENGTH = 256;
const ID_AT_START =
  /^\s*\{(?:\s*"jsonrpc"\s*:\s*"2\.0"\s*,)?\s*"id"\s*:\s*(\d+)\s*,(?:\s*"jsonrpc"\s*:\s*"2\.0"\s*,)?\s*"(?:result|error)"/;
const RESPONSE_AT_START = /^\s*\{(?:\s*"jsonrpc"\s*:\s*"2\.0"\s*,)?\s*"(?:result|error)"/;
const ID_AT_END = /[,{]\s*"id"\s*:\s*(\d+)\s*(?:,\s*"jsonrpc"\s*:\s*"2\.0"\s*)?\}\s*$/;
/** The last replies of a program that has exited have this long to arrive. Its children may keep the pipe open. */
const DRAIN_MS = 1000;

/** The stdio transport, for one process. */
export class StdioTransport implements Transport {
  readonly hasSession = true;
  readonly #starting: Promise<ProcessGroup>;
  readonly #receiver: Receiver;
  readonly #skipTimeoutMs: number;
  readonly #closing = new AbortController();

  /** A line that is too long is skipped. The process is ended if that takes more than `skipTimeoutMs`. */
  constructor(command: Command, env: Strings, skipTimeoutMs: number, receiver: Receiver) {
    this.#receiver = receiver;
    this.#skipTimeoutMs = skipTimeoutMs;
    this.#starting = ProcessGroup.start(command, env);
    this.#starting.then((group) => this.#follow(group)).catch((error: Error) => receiver.ended(error));
  }

  async send(message: Outgoing): Promise<void> {
    const { child, exited } = await this.#starting;
    if (child.pid === undefined) throw new NotRun("is unavailable", { cause: await exited });
    // The messages of one turn of the event loop go out in one write, which also wakes the program only once.
    if (!child.stdin.writableCorked) {
      child.stdin.cork();
      setImmediate(() => child.stdin.uncork());
    }
    child.stdin.write(`${JSON.stringify(message)}\n`);
  }

  initialized(): Promise<void> {
    return this.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#starting.then((group) => group.end(), ignore);
  }

  async #follow({ child, exited }: ProcessGroup): Promise<void> {
    const reading = this.#readLines(child.stdout);
    await Promise.race([reading, exited]);
    const hasExited = await finishesWithin(DRAIN_MS, exited);
    await finishesWithin(DRAIN_MS, reading.catch(ignore));
    this.#receiver.ended(hasExited ? await exited : new Error("The process closed its output"));
  }

  async #readLines(output: AsyncIterable<Buffer>): Promise<void> {
    const begin = (): Line => new Line(this.#receiver.begin(this.#closing));
    let line = begin();
    try {
      for await (const chunk of output) {
        for (let start = 0; start < chunk.length; ) {
          const end = chunk.indexOf(NEWLINE, start);
          await line.add(chunk.subarray(start, end < 0 ? undefined : end));
          if (end < 0) break;
          await this.#deliver(line);
          line = begin();
          start = end + 1;
        }
        if (line.refusal === undefined) continue;
        this.#receiver.fail(line.idAtStart, line.refusal.failure);
        if (performance.now() - line.refusal.at > this.#skipTimeoutMs) throw line.refusal.failure;
      }
    } finally {
      line.reply.release();
    }
  }

  /** A line that is neither JSON nor a broken response is ignored, since many programs print banners and logs. */
  async #deliver(line: Line): Promise<void> {
    const message = await line.parse();
    if (message === undefined)
      this.#receiver.fail(
        line.idAtStart ?? line.idAtEnd,
        line.refusal?.failure ?? new Failure("sent a reply that is not JSON"),
      );
    this.#receiver.receive(message, line.reply);
  }
}

/** One line of output. Once it has been refused, only its two ends are kept. */
class Line {
  readonly reply: IncomingReply;
  refusal: { readonly failure: Failure; readonly at: number } | undefined;
  #parts: Buffer[] = [];
  #bytes = 0;
  #start: Buffer = NO_BYTES;
  #end: Buffer = NO_BYTES;

  constructor(reply: IncomingReply) {
    this.reply = reply;
  }

  get idAtStart(): number | undefined {
    return numberIn(ID_AT_START, this.#startText);
  }

  get idAtEnd(): number | undefined {
    const end = this.#end.subarray(-END_LENGTH).toString("latin1");
    return RESPONSE_AT_START.test(this.#startText) ? numberIn(ID_AT_END, end) : undefined;
  }

  add(part: Buffer): MaybePromise<void> {
    if (this.#start.length < END_LENGTH) this.#start = joined(this.#start, part);
    this.#end = part.length < END_LENGTH ? joined(this.#end.subarray(-END_LENGTH), part) : part;
    if (this.refusal) return;
    this.#parts.push(part);
    this.#bytes += part.length;
    return orElse(() => this.reply.expect(this.#bytes), this.#refuse);
  }

  parse(): MaybePromise<unknown> {
    return this.refusal ? undefined : orElse(() => this.reply.parse(textOf(this.#parts.splice(0))), this.#refuse);
  }

  get #startText(): string {
    return this.#start.toString("latin1", 0, END_LENGTH);
  }

  readonly #refuse = (error: unknown): void => {
    this.refusal = { failure: failureOf(error), at: performance.now() };
    this.#parts = [];
    this.reply.release();
  };
}

function joined(first: Buffer, second: Buffer): Buffer {
  return first.length === 0 ? second : Buffer.concat([first, second]);
}

function numberIn(pattern: RegExp, text: string): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
