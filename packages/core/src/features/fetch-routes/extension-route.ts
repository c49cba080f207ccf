import type { HttpExtension } from "../../extensions/http.ts";
import { Rejected } from "../../protocol/errors.ts";
import { refusal } from "../../protocol/rejections.ts";
import { isVisible, requireScopes } from "../../registry/access.ts";
import type { Kernel } from "../../server/kernel.ts";
import type { Endpoint } from "../../transports/http/endpoint.ts";
import type { Route } from "../../transports/http/routes.ts";
import { Transfer, type TransferTarget } from "./transfer.ts";

type ExtensionsById = ReadonlyMap<string, HttpExtension>;

const NOT_FOUND = refusal("not-found", "Not found", "path");

/** Serves the paths below the MCP path that belong to extensions: those that need a token, or else the others. */
export function extensionRoute(
  kernel: Kernel,
  endpoint: Endpoint,
  extensions: ExtensionsById,
  needsToken: boolean,
): Route {
  const find = (path: string): Found | undefined =>
    extensions.size === 0 ? undefined : findExtension(extensions, endpoint.address.path, path);
  return {
    requires: needsToken ? "token" : "address",
    takesAnyMethod: true,
    matches: (path) => find(path)?.extension.http.needsToken === needsToken,
    serve(reply, path) {
      const hasCors = endpoint.address.listedOriginOf(reply) !== undefined;
      new Transfer(kernel, endpoint, reply, targetOf(kernel, find(path) as Found, hasCors)).start();
    },
  };
}

function targetOf(kernel: Kernel, { extension, rest }: Found, hasCors: boolean): TransferTarget {
  const { id, http, isOffered } = extension;
  return {
    name: id,
    hasCors,
    async checkAccess(call) {
      if (!isOffered()) throw new Rejected(NOT_FOUND);
      if (!http.needsToken) return;
      await kernel.loadContext?.(call);
      if (!isVisible(http, call)) throw new Rejected(NOT_FOUND);
      requireScopes(http, call);
    },
    respond(request, { ctx, caller }) {
      const { auth, context, tenant, remoteAddress, env, signal } = ctx;
      return http.handler(request, { auth, context, tenant, remoteAddress, env, signal, path: rest, caller });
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
