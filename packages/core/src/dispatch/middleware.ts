import type { RequestContext } from "../items/context.ts";
import type { Middleware, MiddlewareContext, Next } from "../items/wrappers.ts";
import { asResult, type MethodResult, Serialized } from "../protocol/method-result.ts";
import type { Result } from "../protocol/types.ts";
import { isObject } from "../util/json.ts";
import { abortError } from "../util/lazy-signal.ts";
import { andThen, ignore, isPromise, type MaybePromise, promised } from "../util/maybe-promise.ts";
import type { Call } from "./call.ts";
import { LazyResult } from "./lazy-result.ts";

/** A serialized result of more characters than this is parsed lazily. A shorter one is quicker to parse at once. */
const LAZY_LENGTH = 1024;

/**
 * Serves a call inside its middleware, the first of which is outermost. The middleware gets `ctx`.
 * `onNext` is waited for each time that a middleware passes the request on.
 */
export function throughMiddleware(
  call: Call,
  chain: readonly Middleware[],
  serve: () => MaybePromise<MethodResult>,
  ctx: RequestContext = call.ctx,
  onNext?: () => MaybePromise<void>,
): Promise<MethodResult> {
  let lazy: LazyResult | undefined;
  let publicJson: string | undefined;
  const show = (served: MethodResult): Result => {
    if (served instanceof Serialized && served.members.length > LAZY_LENGTH) {
      lazy = new LazyResult(served);
      return lazy.view;
    }
    const result = asResult(served);
    if (result.cacheScope === "public") publicJson = JSON.stringify(result);
    return result;
  };
  const innermost = (): MaybePromise<Result> => {
    if (call.isOver) throw abortError(call.abortReason);
    return andThen(serve(), show);
  };
  const step = (index: number): Promise<Result> => {
    const middleware = chain[index];
    if (middleware === undefined) {
      const served = promised(innermost);
      served.catch(ignore);
      return served;
    }
    let inner: Promise<Result> | undefined;
    const next = (): Promise<Result> => {
      const waiting = onNext?.();
      inner = isPromise(waiting) ? Promise.resolve(waiting).then(() => step(index + 1)) : step(index + 1);
      if (waiting) inner.catch(ignore);
      return inner;
    };
    const fail = (error: unknown): never => {
      // Middleware that does not await `next` must not cause an unhandled rejection.
      own.catch(ignore);
      throw error;
    };
    const accept = (result: unknown): MaybePromise<Result> => {
      if (isObject(result)) return result;
      if ((result ?? undefined) === undefined && inner) return inner.catch(fail);
      return fail(new TypeError("Middleware must call next(), return a result object or throw"));
    };
    const own = promised<unknown>(() => middleware(ctx as MiddlewareContext, next as Next)).then(accept, fail);
    return own;
  };
  return step(0).then((result) => {
    if (result === lazy?.view && lazy.isUntouched) return lazy.source;
    if (result.cacheScope !== "public") return result;
    const original = lazy && asResult(lazy.source);
    if (original?.cacheScope === "public") publicJson = JSON.stringify(original);
    // Middleware may have fitted the result to this caller, and then no shared cache may keep it.
    const isAltered = publicJson !== undefined && JSON.stringify(result) !== publicJson;
    return isAltered ? { ...result, cacheScope: "private" } : result;
  });
}
