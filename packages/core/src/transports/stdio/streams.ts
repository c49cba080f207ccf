import type { SignalSource } from "../../server/attach.ts";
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
};

/** What an adapter brings. */
export interface StdioRuntime {
  readonly process: StdioProcess;
  /** A console that writes everything to stderr. */
  readonly stderrConsole: object;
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
export function claimStdout({
  process: { stdout, stderr },
  stderrConsole,
  write = stdout.write.bind(stdout),
}: StdioRuntime): Write {
  stdout.write = stderr.write.bind(stderr);
  for (const method of STDOUT_METHODS)
    Reflect.set(console, method, Reflect.get(stderrConsole, method).bind(stderrConsole));
  // A runtime may have this method too, which is not a standard one.
  if ("write" in console) console.write = (...texts: string[]) => stderr.write(texts.join(""));
  return write;
}
