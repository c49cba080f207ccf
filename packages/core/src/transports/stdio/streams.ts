import type { SignalSource } from "../../server/attach.ts";
import { lazy } from "../../util/lazy.ts";
import type { Piece } from "../../util/long-text.ts";
import type { Write } from "../duplex/pipe.ts";

interface Writable {
  write(piece: Piece, done?: (error?: unknown) => void): boolean;
  on(event: "error", listener: () => void): unknown;
}

/** The part of `process` that stdio uses. Node, Bun and Deno all have it. */
export type StdioProcess = SignalSource & {
  readonly stdin: {
    on(event: "data", listener: (chunk: Uint8Array) => void): unknown;
    on(event: "end" | "error", listener: () => void): unknown;
    pause(): unknown;
    resume(): unknown;
    destroy(): unknown;
  };
  readonly stdout: Writable;
  readonly stderr: Writable;
  getBuiltinModule(id: "node:console"): { Console: new (stream: never) => object };
};

/** What an adapter brings. */
export interface StdioRuntime {
  readonly process: StdioProcess;
  /** Writes to stdout, one piece after another, where `process.stdout.write` will not do. */
  readonly write?: Write;
  /** Forces a garbage collection, where the runtime is slow to start one. It is called only while memory is short. */
  readonly collectGarbage?: () => void;
}

const STDOUT_METHODS = [
  "log",
  "info",
  "debug",
  "dir",
  "dirxml",
  "table",
  "count",
  "countReset",
  "group",
  "groupCollapsed",
  "groupEnd",
  "time",
  "timeLog",
  "timeEnd",
  "trace",
  "clear",
];

/** Takes stdout for protocol messages, for good, and sends all else that is written there to stderr. */
export function claimStdout({ process, write = process.stdout.write.bind(process.stdout) }: StdioRuntime): Write {
  const { stdout, stderr } = process;
  stdout.write = stderr.write.bind(stderr);
  // The console is made on first use, since Bun takes milliseconds to load it.
  const stderrConsole = lazy(() => new (process.getBuiltinModule("node:console").Console)(stderr as never));
  for (const method of STDOUT_METHODS)
    Reflect.set(console, method, (...values: unknown[]) => Reflect.get(stderrConsole(), method)(...values));
  // A runtime may have this method too, which is not a standard one.
  if ("write" in console) console.write = (...texts: string[]) => stderr.write(texts.join(""));
  return write;
}
