import { HEADER_NAME, type HeaderSource } from "../../protocol/mirrored-headers.ts";
import type { ReplyHeaders } from "./exchange.ts";

const ALLOWED = [
  "accept",
  "authorization",
  "content-type",
  "last-event-id",
  "mcp-method",
  "mcp-name",
  "mcp-protocol-version",
  "mcp-session-id",
];

export function corsHeaders(origin: string): ReplyHeaders {
  return {
    "access-control-allow-origin": origin,
    "access-control-expose-headers": "mcp-session-id, mcp-protocol-version, www-authenticate, retry-after",
    vary: "Origin",
  };
}

export function isPreflight(request: HeaderSource): boolean {
  return request.header("origin") !== undefined && request.header("access-control-request-method") !== undefined;
}

/** The headers that a preflight asks for are allowed too, since `Mcp-Param-*` and the headers that handlers read have no fixed list. */
export function preflightHeaders(request: HeaderSource, takesAnyMethod = false): ReplyHeaders {
  const asked = (request.header("access-control-request-headers") ?? "").toLowerCase().split(",");
  const names = new Set([...ALLOWED, ...asked.map((name) => name.trim()).filter((name) => HEADER_NAME.test(name))]);
  return {
    "access-control-allow-methods": takesAnyMethod ? "*" : "GET, POST, DELETE",
    "access-control-allow-headers": [...names].join(", "),
    "access-control-max-age": "7200",
  };
}
