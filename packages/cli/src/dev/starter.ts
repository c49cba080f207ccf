import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import type { Writable } from "node:stream";

/** The standby process starts after this delay, so that it does not slow down the server's own start. */
const PREPARE_AFTER_MS = 1000;

const STANDBY = new URL("standby.js", import.meta.url).href;

/** Starts the server's processes. On Node a standby process is started ahead, and takes over at the next save. */
export class Starter {
  readonly #command: readonly [string, ...string[]];
  readonly #rest: readonly string[];
  readonly #env: NodeJS.ProcessEnv;
  readonly #isNode: boolean;
  #ready: ChildProcessWithoutNullStreams | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(command: [string, ...string[]], rest: readonly string[], env: NodeJS.ProcessEnv, isNode: boolean) {
    this.#command = command;
    this.#rest = rest;
    this.#env = env;
    this.#isNode = isNode;
  }

  start(): ChildProcessWithoutNullStreams {
    const ready = this.#ready;
    this.#ready = undefined;
    clearTimeout(this.#timer);
    if (this.#isNode) this.#timer = setTimeout(() => this.#prepare(), PREPARE_AFTER_MS);
    const [program, ...args] = this.#command;
    if (!ready) return spawn(program, [...args, ...this.#rest], { env: this.#env });
    (ready.stdio[3] as Writable).on("error", () => {}).end("\n");
    return ready;
  }

  /** Ends the standby process, whose copy of the project's settings may be out of date. */
  discard(): void {
    clearTimeout(this.#timer);
    this.#ready?.kill("SIGKILL");
    this.#ready = undefined;
  }

  #prepare(): void {
    const [program, ...args] = this.#command;
    const waiting = [...args.toSpliced(-1, 0, "--import", STANDBY), ...this.#rest];
    const env = { ...this.#env, TRIPOD_STANDBY_FD: "3" };
    const ready = spawn(program, waiting, { env, stdio: ["pipe", "pipe", "pipe", "pipe"] });
    const forget = (): void => {
      if (this.#ready === ready) this.#ready = undefined;
    };
    this.#ready = ready.on("error", forget).on("exit", forget);
  }
}
