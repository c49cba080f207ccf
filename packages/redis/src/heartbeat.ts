import type { Wire } from "./wire.ts";

/** A connection is idle after this many ticks with no operation. It is then checked only once in as many ticks. */
const IDLE_TICKS = 16;
const TICKS_PER_PING = 2;

/**
 * Finds out that a link has died or a primary has been replaced, when no socket has closed to say so. A tick lasts
 * `timeoutMs`. An idle connection is checked seldom, since metered services bill each command.
 */
export class Heartbeat {
  readonly #commands: Wire;
  readonly #messages: Wire;
  readonly #probe: string[];
  #timer: ReturnType<typeof setInterval> | undefined;
  #ticks = 0;
  #lastUsedTick = 0;
  #isStopped = false;

  constructor(commands: Wire, messages: Wire, probeKey: string) {
    this.#commands = commands;
    this.#messages = messages;
    // A primary that has been demoted still serves reads and subscriptions, so only a write can tell.
    this.#probe = ["UNLINK", probeKey];
  }

  /** Rejects if the server takes no writes. */
  async start(): Promise<void> {
    await this.#commands.send(this.#probe);
    if (!this.#isStopped) this.#timer = setInterval(() => this.#tick(), this.#commands.node.timeoutMs);
  }

  stop(): void {
    this.#isStopped = true;
    clearInterval(this.#timer);
  }

  /** Call it before each operation. After an idle spell a check goes first, so that no read trusts a demoted primary. */
  noteUse(): void {
    if (this.#isIdle) this.#checkPrimary();
    this.#lastUsedTick = this.#ticks;
  }

  get #isIdle(): boolean {
    return this.#ticks - this.#lastUsedTick > IDLE_TICKS;
  }

  #tick(): void {
    this.#ticks++;
    if (this.#isIdle && this.#ticks % IDLE_TICKS !== 0) return;
    this.#checkPrimary();
    // A socket that only listens would never notice a network that silently drops its packets.
    if (this.#ticks % TICKS_PER_PING === 0) this.#messages.require((client) => client.ping());
  }

  #checkPrimary(): void {
    this.#commands.require((client) => client.sendCommand(this.#probe));
  }
}
