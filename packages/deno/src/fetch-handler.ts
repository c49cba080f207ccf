import type { FetchHandler, FetchHandlerOptions, Server } from "@tripod-mcp/core";
import { toFetchHandlerOn } from "@tripod-mcp/core/adapter";

/** Mounts a server in a framework that speaks `Request` and `Response`, such as Hono. */
export function toFetchHandler<C>(server: Server<C>, options?: FetchHandlerOptions): FetchHandler {
  return toFetchHandlerOn({ missesHangUps: true, printsStreamErrors: true }, server, options);
}
