import type { RunningStdio, Server, StdioOptions } from "@tripod-mcp/core";
import { type StdioRuntime, serveStdioOn } from "@tripod-mcp/core/adapter";

/** Deno's `process.stdout.write` blocks the whole process while the client is not reading, so it is not used. */
async function writeAll(bytes: Uint8Array): Promise<void> {
  for (let written = 0; written < bytes.length; ) written += await Deno.stdout.write(bytes.subarray(written));
}

/** Serves one client on stdin and stdout. From then on, `console.log` goes to stderr. */
export function serveStdio<C>(server: Server<C>, options?: StdioOptions): Promise<RunningStdio> {
  const encoder = new TextEncoder();
  const write: StdioRuntime["write"] = (piece, done) =>
    writeAll(typeof piece === "string" ? encoder.encode(piece) : piece).then(done, done);
  return serveStdioOn({ process, write }, server, options);
}
