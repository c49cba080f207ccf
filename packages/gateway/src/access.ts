import type { Access, RequestContext } from "@tripod-mcp/core";
import type { Settings, UpstreamItem } from "./options.ts";

/** Gives an item's `scopes` and `visible`. Those of `own` come from `customize`: its scopes replace, and its `visible` adds. */
export function accessOf({ filter, scopes }: Settings, item: UpstreamItem, own: Access = {}): Access {
  const { visible } = own;
  return {
    scopes: own.scopes ?? (typeof scopes === "function" ? scopes(item) : scopes),
    visible: filter ? (ctx) => filter(item, ctx) && (!visible || visible(ctx)) : visible,
  };
}

export function allows(settings: Settings, item: UpstreamItem, ctx: RequestContext): boolean {
  return grants(accessOf(settings, item), ctx);
}

export function grants({ scopes = [], visible }: Access, ctx: RequestContext): boolean {
  return (!visible || Boolean(visible(ctx))) && scopes.every((scope) => ctx.auth?.scopes.includes(scope));
}

/** Whether access depends on what the upstream lists, so that an old list could let a caller through. */
export function dependsOnList({ filter, scopes, customize }: Settings): boolean {
  return [filter, scopes, customize].some((option) => typeof option === "function");
}
