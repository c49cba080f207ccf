import type { AuthOptions } from "./options.ts";

export const METADATA_PATH = "/.well-known/oauth-protected-resource";

/** OpenID Connect's and Cognito's own scopes, and those that are qualified already, take no prefix. */
const TAKES_NO_PREFIX = /^(openid|profile|email|phone|address|aws\.cognito\.signin\.user\.admin)$|:\/\//;

export function metadataPathOf(resource: string): string {
  return METADATA_PATH + new URL(resource).pathname.replace(/\/$/, "");
}

/** Returns scopes as a client must ask for them. `offline_access` asks for a refresh token, which is no concern of a resource. */
export function advertisedScopes({ scopePrefix = "" }: AuthOptions, scopes: readonly string[]): string[] {
  const qualified = scopes
    .filter((scope) => scope !== "offline_access")
    .map((scope) => (TAKES_NO_PREFIX.test(scope) || scope.startsWith(scopePrefix) ? scope : scopePrefix + scope));
  return [...new Set(qualified)];
}

/** A `WWW-Authenticate` value, as RFC 6750 has it. */
export function challengeOf(
  options: AuthOptions,
  resource: string,
  needed: readonly string[],
  error?: { code: string; description?: string },
): string {
  const { origin, search } = new URL(resource);
  const scopes = advertisedScopes(options, [...(options.scopes ?? []), ...needed]);
  const params = [
    error && `error="${error.code}"`,
    error?.description && `error_description="${error.description}"`,
    scopes.length > 0 && `scope="${scopes.join(" ")}"`,
    `resource_metadata="${origin}${metadataPathOf(resource)}${search}"`,
  ];
  return `Bearer ${params.filter(Boolean).join(", ")}`;
}

const SCOPE = /^[!#-[\]-~]+$/;
/** Proxies refuse a reply whose headers pass 4 KiB. */
const MAX_HELD_LENGTH = 2048;

/** Adds the scopes that a client holds to those it needs. A handshake client asks for only what a challenge names. */
export function withHeldScopes(options: AuthOptions, needed: readonly string[], held: readonly string[]): string[] {
  let length = 0;
  const fits = (scope: string): boolean => {
    length += scope.length + 1;
    return length <= MAX_HELD_LENGTH;
  };
  const wellFormed = held.filter((scope) => typeof scope === "string" && SCOPE.test(scope));
  return [...needed, ...advertisedScopes(options, wellFormed).filter(fits)];
}
