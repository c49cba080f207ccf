import type { RequestContext } from "../items/context.ts";
import type { RequestAuth } from "../items/identity.ts";
import type { Access } from "../items/item.ts";
import { Rejected } from "../protocol/errors.ts";
import { insufficientScopeRejection, tokenRejection } from "../protocol/rejections.ts";
import { ignore, isPromise } from "../util/maybe-promise.ts";

/** The request for which an item is looked up. */
export interface Requester {
  readonly ctx: RequestContext;
  /** This is set once a `visible` has hidden something, so that a denial can be told from an unknown name. */
  hasMetHiddenItem?: boolean;
  /** Gives `onError` an exception that the request survives. */
  report(error: unknown): void;
}

/** A `visible` that fails hides its item, so that a fault in it shows nobody anything. */
export function isVisible({ visible }: Access, requester: Requester): boolean {
  if (visible === undefined || isShownBy(visible, requester)) return true;
  requester.hasMetHiddenItem = true;
  return false;
}

function isShownBy(visible: NonNullable<Access["visible"]>, requester: Requester): boolean {
  try {
    const verdict: unknown = visible(requester.ctx);
    if (!isPromise(verdict)) return Boolean(verdict);
    verdict.then(ignore, ignore);
    throw new TypeError("visible must return a boolean, not a promise. Look slow things up in the context option");
  } catch (error) {
    requester.report(error);
    return false;
  }
}

export function hasScopes({ scopes }: Access, requester: Requester): boolean {
  return scopes === undefined || scopes.every((scope) => requester.ctx.auth?.scopes.includes(scope));
}

export function requireScopes(access: Access | undefined, requester: Requester): void {
  if (access?.scopes === undefined || hasScopes(access, requester)) return;
  const { scopes } = access;
  const { auth, transport } = requester.ctx;
  if (transport === "stdio") throw new Rejected(insufficientScopeRejection(scopes, " (the auth option of serveStdio)"));
  if (auth === undefined)
    throw new Rejected({
      ...tokenRejection(`sign in for this. It needs ${scopes.join(", ")}`),
      scopes,
      lacksToken: true,
    });
  throw new Rejected({ ...insufficientScopeRejection(scopes), heldScopes: (auth as RequestAuth).grantedScopes });
}

/** Combines two sets of access rules, such as a module's and an item's. A caller must pass both. */
export function bothOf(outer: Access, inner: Access): Access {
  const [first, second] = [outer.visible, inner.visible];
  const scopes = outer.scopes && inner.scopes ? [...new Set([...outer.scopes, ...inner.scopes])] : undefined;
  const visible: Access["visible"] =
    first && second
      ? (ctx) => {
          // A promise is passed on, for `isVisible` to report.
          const verdict = first(ctx);
          return verdict && !isPromise(verdict) ? second(ctx) : verdict;
        }
      : (first ?? second);
  return { scopes: scopes ?? outer.scopes ?? inner.scopes, visible };
}

/** Gives the scopes together with all those that they imply. */
export function withImplied(
  scopes: readonly string[],
  implies: Readonly<Record<string, readonly string[]>> | undefined,
): readonly string[] {
  if (implies === undefined) return scopes;
  const all = new Set(scopes);
  for (const scope of all)
    if (Object.hasOwn(implies, scope)) for (const implied of implies[scope] ?? []) all.add(implied);
  return [...all];
}
