import { rejectionOf } from "../../protocol/errors.ts";
import type { Kernel } from "../../server/kernel.ts";
import type { Endpoint } from "../../transports/http/endpoint.ts";
import type { Fallback, Route } from "../../transports/http/routes.ts";
import { Transfer, type TransferTarget } from "./transfer.ts";

/** Gives the author's own handler every request that is not for the MCP path, and that no earlier route has taken. */
export function fallbackRoute(kernel: Kernel, endpoint: Endpoint, fallback: Fallback): Route {
  const target: TransferTarget = {
    name: "fallback",
    // The rate limit is meant for MCP callers, and must not turn a webhook away. One fair share leaves room for them.
    share: "(fallback)",
    async respond(request, _call, exchange) {
      const given = exchange.fallbackArguments ?? [{ remoteAddress: exchange.remoteAddress }];
      try {
        return await fallback(request, ...(given as never[]));
      } catch (error) {
        // The message of a `ToolError` or a `ProtocolError` is for a caller who signed in, and would otherwise be sent.
        throw rejectionOf(error) ? new Error("The fallback threw", { cause: error }) : error;
      }
    },
  };
  return {
    requires: "host",
    matches: (path, exchange) => !endpoint.streamableHttp.matches(path, exchange),
    serve: (reply) => new Transfer(kernel, endpoint, reply, target).start(),
  };
}
