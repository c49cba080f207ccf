import type { RedisClientType } from "@redis/client";
import type { Target } from "./target.ts";

/** Silence is counted in ticks, so that a stall of this process is not taken for one of Redis. */
const TICKS_TO_TIMEOUT = 8;
const TICKS_TO_PING = 16;
/** Replies after which only a new connection can help, as when a failover has made this Redis a replica. */
const UNFIT = /\b(READONLY|LOADING|MASTERDOWN|NOAUTH)\b/;

/** One socket to Redis, from its opening to its first failure. */
export class Wire {
  readonly #target: Target;
  readonly #client: RedisClientType;
  readonly #onFailure: (error: Error) => void;
  readonly #waiting = new Set<(error: Error) => void>();
  readonly #watchdog: ReturnType<typeof setInterval>;
  #silentTicks = 0;
  #endedBy: Error | undefined;

  constructor(target: Target, onFailure: (error: Error) => void) {
    this.#target = target;
    this.#onFailure = onFailure;
    this.#client = target.createClient();
    this.#client.on("error", (error) => this.#fail(error));
    this.#watchdog = setInterval(() => this.#tick(), target.timeoutMs / TICKS_TO_TIMEOUT);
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
          const error = this.#describe(cause);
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
    this.#silentTicks++;
    if (this.#waiting.size > 0) {
      if (this.#silentTicks > TICKS_TO_TIMEOUT) this.#fail(new Error(`no answer within ${this.#target.timeoutMs} ms`));
    } else if (this.#silentTicks >= TICKS_TO_PING) {
      // A socket that only listens would never notice a black hole.
      this.run((client) => client.ping()).catch((error) => this.#endedBy ?? this.#report(error));
    }
  }

  #fail(cause: unknown): void {
    if (!this.#endedBy) this.#report(this.#describe(cause));
  }

  #report(error: Error): void {
    this.end(error);
    this.#onFailure(error);
  }

  /** It has no `cause`, since a server that does not know a command repeats its arguments, the password among them. */
  #describe(cause: unknown): Error {
    const { address, password } = this.#target;
    const { message, code } = Object(cause) as { message?: string; code?: string };
    const problem = (message || code || String(cause)).replace(/,? with args beginning with.*/s, "");
    const error = new Error(
      `Cannot use Redis at ${address}: ${password ? problem.replaceAll(password, "***") : problem}`,
    );
    return Object.assign(error, code && { code });
  }
}
