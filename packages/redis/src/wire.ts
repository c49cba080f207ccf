import type { RedisClientType } from "@redis/client";
import type { RedisNode } from "./node.ts";

/** Silence is counted in ticks, so that a stall of this process is not taken for one of Redis. */
const TICKS_TO_TIMEOUT = 8;
/** After one of these replies only a new connection can help, as when a failover has made this Redis a replica, or its slot moves. */
const UNFIT = /\b(READONLY|LOADING|MASTERDOWN|NOAUTH|MOVED|ASK|TRYAGAIN|CLUSTERDOWN)\b/;

/** One socket to Redis, from its opening to its first failure. */
export class Wire {
  readonly node: RedisNode;
  readonly #client: RedisClientType;
  readonly #onFailure: (error: Error) => void;
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #watchdog: ReturnType<typeof setInterval>;
  #silentTicks = 0;
  #opened: Promise<unknown> | undefined;
  #endedBy: Error | undefined;

  constructor(node: RedisNode, onFailure: (error: Error) => void) {
    this.node = node;
    this.#onFailure = onFailure;
    this.#client = node.createClient();
    this.#client.on("error", (error) => this.#fail(error));
    this.#client.on("sharded-channel-moved", () => this.#fail("its slot has moved to another node"));
    this.#watchdog = setInterval(() => this.#tick(), node.timeoutMs / TICKS_TO_TIMEOUT);
  }

  open(): Promise<unknown> {
    this.#opened ??= this.run((client) => client.connect());
    return this.#opened;
  }

  send<T>(command: string[]): Promise<T> {
    return this.run((client) => client.sendCommand<T>(command));
  }

  /** Sends a command that nobody waits for. The socket fails if the command does. */
  require(command: (client: RedisClientType) => Promise<unknown>): void {
    this.run(command).catch((error) => this.#endedBy ?? this.#report(error));
  }

  /** Settles with the command, or when the socket fails or falls silent. */
  run<T>(command: (client: RedisClientType) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#endedBy) throw this.#endedBy;
      const reply = command(this.#client);
      if (this.#waiting.size === 0) this.#silentTicks = 0;
      this.#waiting.add(reject);
      reply
        .then(resolve, (cause) => {
          const error = this.describe(cause);
          reject(error);
          if (UNFIT.test(error.message)) this.#fail(cause);
        })
        .then(() => {
          this.#waiting.delete(reject);
          this.#silentTicks = 0;
        });
    });
  }

  end(reason: Error): void {
    if (this.#endedBy) return;
    this.#endedBy = reason;
    clearInterval(this.#watchdog);
    for (const reject of this.#waiting) reject(reason);
    try {
      this.#client.destroy();
    } catch {
      // Version 5 of the client throws if its socket is closed already.
    }
  }

  #tick(): void {
    if (this.#waiting.size > 0 && ++this.#silentTicks > TICKS_TO_TIMEOUT)
      this.#fail(new Error(`no answer within ${this.node.timeoutMs} ms`));
  }

  #fail(cause: unknown): void {
    if (!this.#endedBy) this.#report(this.describe(cause));
  }

  #report(error: Error): void {
    this.end(error);
    this.#onFailure(error);
  }

  /** Makes the error to report. It has no `cause`, since a server that does not know a command repeats its arguments, the password among them. */
  describe(cause: unknown): Error {
    const { password } = this.node.options;
    const { message, code } = Object(cause) as { message?: string; code?: string };
    const problem = (message || code || String(cause)).replace(/,? with args beginning with.*/s, "");
    const error = new Error(
      `Cannot use Redis at ${this.node.address}: ${password ? problem.replaceAll(password, "***") : problem}`,
    );
    return Object.assign(error, code && { code });
  }
}
