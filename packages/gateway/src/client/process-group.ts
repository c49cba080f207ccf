import { type ChildProcess, type ChildProcessByStdio, spawn } from "node:child_process";
import process from "node:process";
import type { Readable, Writable } from "node:stream";
import { delay, finishesWithin } from "@tripod-mcp/core/toolkit";
import { ignore } from "../failure.ts";
import type { Strings } from "../options.ts";

export interface Command {
  readonly command: string;
  readonly args: readonly string[];
  readonly cwd: string | undefined;
}

const IS_WINDOWS = process.platform === "win32";
/** A program inherits only these variables, so that the server's secrets stay its own. */
const INHERITED = IS_WINDOWS
  ? /^(PATH(EXT)?|COMSPEC|(LOCAL)?APPDATA|HOME(DRIVE|PATH)|PROCESSOR_ARCHITECTURE|PROGRAM(DATA|FILES.*|W6432)|SYSTEM(DRIVE|ROOT)|TEMP|USER(NAME|PROFILE)|WINDIR)$/i
  : /^(HOME|LOGNAME|PATH|SHELL|TERM|USER)$/;
/** A program has this long to end after its input is closed, and again after SIGTERM. */
const GRACE_MS = 2000;
const POLL_MS = 10;
/** This script reads a pipe that closes when our process ends, however it ends, and then ends the group in `$1`. */
const WATCHDOG = 'read _; kill -s TERM -- "-$1" && sleep 1 && kill -s KILL -- "-$1"';

/** A program with all that it starts. A launcher such as `npx` does not pass signals on, so they go to the whole group. */
export class ProcessGroup {
  readonly child: ChildProcessByStdio<Writable, Readable, null>;
  /** This promise resolves to why the program ended, or why it could not start. */
  readonly exited: Promise<Error>;
  readonly #watchdog: ChildProcess | undefined;

  private constructor(child: ProcessGroup["child"]) {
    this.child = child;
    this.exited = new Promise((resolve) => {
      child.on("error", resolve);
      child.on("exit", (code, signal) => resolve(new Error(`The process ended with ${signal ?? `code ${code}`}`)));
    });
    child.stdin?.on("error", ignore);
    this.#watchdog = IS_WINDOWS || child.pid === undefined ? undefined : watchdogOf(child.pid);
  }

  static async start({ command, args, cwd }: Command, variables: Strings): Promise<ProcessGroup> {
    // Windows cannot run a script such as `npx.cmd` without a shell, and cross-spawn quotes the arguments for that shell.
    const start = IS_WINDOWS ? ((await import("cross-spawn")).default as typeof spawn) : spawn;
    const isReplaced = (name: string): boolean =>
      IS_WINDOWS && Object.keys(variables).some((each) => each.toUpperCase() === name.toUpperCase());
    const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name) && !isReplaced(name));
    const env = { ...Object.fromEntries(inherited), ...variables };
    return new ProcessGroup(
      start(command, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"], detached: !IS_WINDOWS, windowsHide: true }),
    );
  }

  /** Closes the program's input, and then sends SIGTERM and SIGKILL to whatever is left of its group. */
  async end(): Promise<void> {
    const { pid, stdin, stdout } = this.child;
    if (pid === undefined) return;
    stdin.end();
    const hasExited = await finishesWithin(GRACE_MS, this.exited);
    if (!IS_WINDOWS) await endGroup(pid);
    else if (!hasExited) spawn("taskkill", ["/pid", String(pid), "/t", "/f"], { stdio: "ignore" }).on("error", ignore);
    await finishesWithin(GRACE_MS, this.exited);
    this.#watchdog?.kill("SIGKILL");
    stdout.destroy();
  }
}

/** Where there is no shell, or Deno may not run it, the program learns of our end only by the closing of its input. */
function watchdogOf(group: number): ChildProcess | undefined {
  try {
    const args = ["-c", WATCHDOG, "tripod-gateway", String(group)];
    const env = { PATH: process.env.PATH };
    return spawn("/bin/sh", args, { env, stdio: ["pipe", "ignore", "ignore"], detached: true }).on("error", ignore);
  } catch {
    return undefined;
  }
}

async function endGroup(group: number): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    const deadline = performance.now() + (signal === "SIGTERM" ? GRACE_MS : 10 * POLL_MS);
    if (!signalGroup(group, signal)) return;
    while (signalGroup(group, 0) && performance.now() < deadline) await delay(POLL_MS);
  }
}

/** Says whether the group still has a process. */
function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    process.kill(-group, signal);
    return true;
  } catch {
    return false;
  }
}
