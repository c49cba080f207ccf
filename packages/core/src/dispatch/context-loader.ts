import type { RequestContext, RequestInfo } from "../items/context.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";

/** Something whose `context` and `tenant` can be loaded: a call, or a request that was saved. */
export interface Contextual {
  readonly ctx: RequestContext;
  context: unknown;
  tenant: string | undefined;
}

/** Fills in a call's `context` and `tenant`. */
export type ContextLoader = (call: Contextual) => MaybePromise<void>;

interface ContextOptions {
  readonly context?: ((request: RequestInfo) => unknown) | undefined;
  readonly tenant?: ((ctx: RequestContext) => string | undefined) | undefined;
}

/** Creates the loader. It returns undefined for a server that has neither a `context` nor a `tenant` option. */
export function contextLoader({ context, tenant }: ContextOptions): ContextLoader | undefined {
  if (context === undefined && tenant === undefined) return undefined;
  return (call) =>
    andThen(context?.(call.ctx), (loaded) => {
      call.context = loaded;
      const name: unknown = tenant?.(call.ctx) ?? undefined;
      if (name !== undefined && typeof name !== "string")
        throw new TypeError("tenant must return a string or undefined. Look slow things up in the context option");
      call.tenant = name;
    });
}
