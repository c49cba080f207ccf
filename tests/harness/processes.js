import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { commandFor } from "./runtimes.js";

const KILL_AFTER_MS = 10_000;

/** Starts a program, and keeps what it prints. */
export function launch({ command, args = [] }, { env, ...options } = {}) {
  const child = spawn(command, args, {
    ...options,
    env: { ...process.env, NO_COLOR: "1", DENO_NO_UPDATE_CHECK: "1", ...env },
  });
  const changes = new EventEmitter().setMaxListeners(0);
  const kill = () => child.kill("SIGKILL");
  let hasExited = false;
  process.setMaxListeners(0).on("exit", kill);
  const program = {
    child,
    stdout: "",
    stderr: "",
    exited: once(child, "close").then(([code, signal]) => {
      hasExited = true;
      process.off("exit", kill);
      changes.emit("change");
      return { code, signal };
    }),
    /** Resolves to the first match in stdout or stderr, and rejects if the program ends without one. */
    async printed(pattern) {
      for (;;) {
        const match = program.stdout.match(pattern) ?? program.stderr.match(pattern);
        if (match) return match;
        if (hasExited)
          throw new Error(`${command} ended without printing ${pattern}\n${program.stdout}${program.stderr}`);
        await once(changes, "change");
      }
    },
    async stop(signal = "SIGKILL") {
      child.kill(signal);
      const timer = setTimeout(kill, KILL_AFTER_MS);
      return program.exited.finally(() => clearTimeout(timer));
    },
  };
  for (const name of ["stdout", "stderr"]) {
    child[name].setEncoding("utf8").on("data", (text) => {
      program[name] += text;
      changes.emit("change");
    });
  }
  return program;
}

/** Starts a server that listens on $PORT and prints its URL. */
export async function startServer(runtime, file, { env, args, cwd } = {}) {
  if (runtime === "workerd") return (await import("./workerd.js")).serveOnWorkerd(file, { env });
  const program = launch(commandFor(runtime, file, args), { cwd, env: { PORT: "0", ...env } });
  const [, url, port] = await program.printed(/(http:\/\/\S+:(\d+)\/\S*)\s/);
  return Object.assign(program, { runtime, url, port: Number(port) });
}

/** The lines that a server logs for refusals, which tests provoke on purpose. */
export const REFUSAL_LINES = /^\[tripod] (\d+ more like this: )?(Refused|Stopped) .*\n/gm;

/** The warning that a server logs once for each tool whose result is too long for many clients. */
export const LONG_RESULT_LINES = /^\[tripod] The tool ".*" returned \d+ characters, .*\n/gm;
