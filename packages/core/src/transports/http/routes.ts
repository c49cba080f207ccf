import type { ResourceServer } from "../../auth/resource-server.ts";
import { refusal } from "../../protocol/rejections.ts";
import type { MaybePromise } from "../../util/maybe-promise.ts";
import type { Exchange } from "./exchange.ts";
import type { Reply } from "./reply.ts";

/** One kind of request that an endpoint serves. */
export interface Route {
  /**
   * What the endpoint checks before it calls `serve`. "host" is the Host alone, which leaves CORS and OPTIONS to the
   * route. "address" is the Host and the Origin. "token" is those and then the bearer token, if the server has `auth`.
   */
  readonly requires: "nothing" | "host" | "address" | "token";
  /** True if a browser may send it any method, and if it gets every OPTIONS request that is not a CORS preflight. */
  readonly takesAnyMethod?: boolean;
  /** Says whether a request is this route's. `path` has no query and no final slash. */
  matches(path: string, exchange: Exchange): boolean;
  /** Answers the request, now or later. What it throws becomes a refusal. */
  serve(reply: Reply, path: string): void;
}

/** A fetch handler, such as a Hono app's `fetch`. The adapter decides what it gets after the request. */
export type Fallback = (request: Request, ...rest: never[]) => MaybePromise<Response>;

/** The options of a transport that give it a route. */
export interface RouteOptions {
  readonly fallback?: Fallback | undefined;
}

/** Tells a load balancer whether calls can be taken. It skips the Host check, since probes use an IP address. */
export function healthRoute(healthPath: string, takesCalls: () => boolean): Route {
  return {
    requires: "nothing",
    matches: (path) => path === healthPath,
    serve: (reply) => reply.empty(takesCalls() ? 200 : 503),
  };
}

/** Serves the protected resource metadata of RFC 9728, which a client reads before it has a token. */
export function metadataRoute(resourceServer: ResourceServer): Route {
  return {
    requires: "address",
    matches: (path) => resourceServer.isMetadataPath(path),
    serve(reply, path) {
      const { method } = reply.exchange;
      const metadata = resourceServer.metadata(reply.exchange, path);
      if (typeof metadata !== "string") reply.refuse(metadata);
      else if (method === "GET" || method === "HEAD") reply.json(metadata);
      else {
        reply.addHeaders({ allow: "GET, HEAD" });
        reply.refuse(refusal("method-not-allowed", "Method not allowed: the resource metadata is read by GET"));
      }
    },
  };
}
