import type { MaybeAuth, RequestContext } from "../items/context.ts";
import type { Access } from "../items/item.ts";
import { hookPoint } from "../util/hooks.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";

/** What an extension knows of an HTTP request that needed no token, besides the `Request`. */
export interface PublicHttpContext extends Pick<RequestContext, "remoteAddress" | "env"> {
  /** The part of the path below the extension's own, such as "/reports/7" or "/". It is still percent-encoded. */
  readonly path: string;
  /** The key of the caller's fair share. Give it as the `holder` of what is stored for the caller. */
  readonly caller: string | undefined;
  /**
   * This signal aborts when the client leaves or stalls, and when the time for shutdown runs out. It never aborts after
   * success.
   */
  readonly signal: AbortSignal;
}

/** What an extension knows of an HTTP request that has passed the same checks as a call. */
export interface HttpContext<C = unknown, A extends MaybeAuth = MaybeAuth>
  extends PublicHttpContext,
    Pick<RequestContext<C, A>, "auth" | "context" | "tenant"> {}

/** Serves every request to `<the MCP path>/<the extension's id>`, and to the paths below that. */
export type ExtensionHttp<C = unknown, A extends MaybeAuth = MaybeAuth> =
  | (Access<C, A> & {
      /** A request must pass `auth`, if the server has that, as a call must. */
      needsToken: true;
      handler(request: Request, ctx: HttpContext<C, A>): MaybePromise<Response>;
    })
  | {
      /** No token is needed or read, so the handler must check by itself what it serves, as with a signed URL. */
      needsToken: false;
      handler(request: Request, ctx: PublicHttpContext): MaybePromise<Response>;
    };

export interface HttpExtension {
  readonly id: string;
  readonly http: ExtensionHttp;
  isOffered(): boolean;
}

/** Each hook is called when an extension that serves HTTP has been added. That may be while the server is serving. */
export const ON_HTTP_EXTENSION = hookPoint<(extension: HttpExtension) => void>();
