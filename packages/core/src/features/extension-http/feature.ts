import { type HttpExtension, ON_HTTP_EXTENSION } from "../../extensions/http.ts";
import type { Feature, Kernel } from "../../server/kernel.ts";
import { type Endpoint, ROUTES } from "../../transports/http/endpoint.ts";
import type { Route } from "../../transports/http/routes.ts";
import { Transfer } from "./transfer.ts";

type ExtensionsById = ReadonlyMap<string, HttpExtension>;

/** Lets an extension serve HTTP below the MCP path, with `Request` and `Response`. */
export const extensionHttp: Feature = (kernel) => {
  const extensions = new Map<string, HttpExtension>();
  kernel.hooks.add(ON_HTTP_EXTENSION, (extension) => extensions.set(extension.id, extension));
  // A route has one rule for tokens, so the extensions that need one share one route, and the others share another.
  for (const needsToken of [false, true])
    kernel.hooks.add(ROUTES, (endpoint) => routeOf(kernel, endpoint, extensions, needsToken));
};

function routeOf(kernel: Kernel, endpoint: Endpoint, extensions: ExtensionsById, needsToken: boolean): Route {
  const find = (path: string): Found | undefined =>
    extensions.size === 0 ? undefined : findExtension(extensions, endpoint.address.path, path);
  return {
    requires: needsToken ? "token" : "address",
    takesAnyMethod: true,
    matches: (path) => find(path)?.extension.http.needsToken === needsToken,
    serve(reply, path) {
      const { extension, rest } = find(path) as Found;
      new Transfer(kernel, endpoint, reply, extension, rest).start();
    },
  };
}

interface Found {
  readonly extension: HttpExtension;
  /** The part of the path that follows the extension's id. */
  readonly rest: string;
}

/**
 * An id has two segments, which follow the MCP path. A mounted handler is not told its own path, so there the first two
 * segments that make an id are taken.
 */
function findExtension(extensions: ExtensionsById, mcpPath: string | undefined, path: string): Found | undefined {
  if (mcpPath !== undefined && !path.startsWith(`${mcpPath}/`)) return undefined;
  const segments = path.slice((mcpPath ?? "").length + 1).split("/");
  const starts = mcpPath === undefined ? segments.length - 1 : 1;
  for (let at = 0; at < starts; at++) {
    const extension = extensions.get(`${segments[at]}/${segments[at + 1]}`);
    if (extension) return { extension, rest: `/${segments.slice(at + 2).join("/")}` };
  }
  return undefined;
}
