// This file says which resource a request is for, and whether a token's audience names it.

import type { HeaderSource } from "../protocol/mirrored-headers.ts";
import { quote } from "../util/json.ts";
import { type AuthOptions, isResourceUrl } from "./options.ts";

/** Returns the name in a request's `Host`, in lower case and with no port or final dot. */
export function hostNameOf(request: HeaderSource): string {
  return (request.header("host") ?? "").toLowerCase().replace(/\.?(:\d*)?$/, "");
}

/** The resource that a request is for. Undefined if its host has none. */
export function resourceOf({ resource }: AuthOptions, request: HeaderSource): string | undefined {
  if (typeof resource === "string") return resource;
  const host = hostNameOf(request);
  const chosen = resource(host) ?? undefined;
  if (chosen === undefined || (typeof chosen === "string" && isResourceUrl(chosen))) return chosen;
  throw new TypeError(`auth.resource must return a URL or undefined, with no promise. It did not for ${quote(host)}`);
}

/** If `Host` were not checked, a caller could choose the resource, and a token for any other service would pass. */
export function requireCheckedHosts(auth: AuthOptions | undefined, allowedHosts: readonly string[] | undefined): void {
  if (typeof auth?.resource === "function" && (allowedHosts === undefined || allowedHosts.includes("*")))
    throw new TypeError(
      'auth.resource is a function of the host, so the host must be checked. Give allowedHosts, such as ["*.mcp.example.com"]',
    );
}

/** Whether a token's audience names the resource. The case of scheme and host, and a final slash, do not count. */
export function namesResource(audience: string | readonly string[], resource: string): boolean {
  if (audience === resource) return true;
  if (Array.isArray(audience) && audience.includes(resource)) return true;
  return [audience].flat().some((each) => typeof each === "string" && canonical(each) === canonical(resource));
}

function canonical(uri: string): string {
  return (URL.canParse(uri) ? new URL(uri).href : uri).replace(/\/$/, "");
}

/** Words the refusal of a token whose audience is none of `expected`. `option` is the setting that would change that. */
export function wrongAudience(audience: unknown, expected: readonly string[], option: string): string {
  const named = [audience].flat().filter((each) => typeof each === "string");
  return `the token's audience is ${named.slice(0, 3).map(quote).join(", ") || "missing"}, not ${expected.join(" or ")} (${option})`;
}
