import type { RunningStdio, Server, StdioOptions } from "@tripod-mcp/core";
import { serveStdioOn } from "@tripod-mcp/core/adapter";

/** Serves one client on stdin and stdout. From then on, `console.log` goes to stderr. */
export function serveStdio<C>(server: Server<C>, options?: StdioOptions): Promise<RunningStdio> {
  return serveStdioOn({ process }, server, options);
}
