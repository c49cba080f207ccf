import { isObject } from "../util/json.ts";

const TIMEOUT_MS = 5000;

/** Keys that came over plain HTTP could be anybody's. */
export function isSecureUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname } = new URL(url);
  return protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}

/** Finds an issuer's JWKS through RFC 8414 or OpenID Connect discovery. */
export async function discoverJwksUri(issuer: string): Promise<string> {
  const { origin, pathname } = new URL(issuer);
  const path = pathname.replace(/\/$/, "");
  const candidates = new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
  for (const url of candidates) {
    const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS) });
    const metadata: unknown = await response.json().catch(() => undefined);
    if (!response.ok || !isObject(metadata) || typeof metadata.jwks_uri !== "string") continue;
    if (metadata.issuer !== issuer)
      throw new Error(`${url} names the issuer ${JSON.stringify(metadata.issuer)}. Give jwtVerifier exactly that`);
    if (!isSecureUrl(metadata.jwks_uri)) throw new Error(`${url} names a jwks_uri that is not HTTPS`);
    return metadata.jwks_uri;
  }
  throw new Error(`${issuer} has no metadata with a jwks_uri. Give jwtVerifier a jwksUri`);
}
