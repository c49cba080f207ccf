import { isObject, type JsonObject } from "../../util/json.ts";

const TIMEOUT_MS = 5000;

/** This placeholder stands for the tenant in the issuer of Entra's multi-tenant metadata and keys. */
export const TENANT = "{tenantid}";

/** Keys that came over plain HTTP could be anybody's. */
export function isSecureUrl(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { protocol, hostname } = new URL(url);
  return protocol === "https:" || (protocol === "http:" && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}

/** Fetches a JSON object. It rejects, with the address in its message, on any other body or any status but 200. */
export async function fetchObject(url: string): Promise<JsonObject> {
  const init = { redirect: "manual", headers: { accept: "application/json" } } as const;
  const response = await fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch((cause: unknown) => {
    throw new Error(`${url} did not answer`, { cause });
  });
  const body: unknown = await response.json().catch(() => undefined);
  if (response.status !== 200) throw new Error(`${url} answered ${response.status}`);
  if (!isObject(body)) throw new Error(`${url} did not answer with a JSON object`);
  return body;
}

/** Finds an issuer's JWKS through RFC 8414 or OpenID Connect discovery. All addresses are tried at once. */
export async function discoverJwksUri(issuer: string): Promise<string> {
  const { origin, pathname } = new URL(issuer.replace(TENANT, "common"));
  const path = pathname.replace(/\/$/, "");
  const candidates = new Set([
    `${origin}/.well-known/oauth-authorization-server${path}`,
    `${origin}/.well-known/openid-configuration${path}`,
    `${origin}${path}/.well-known/openid-configuration`,
  ]);
  return Promise.any(Array.from(candidates, (url) => jwksUriAt(url, issuer))).catch(({ errors }: AggregateError) => {
    const problems = errors.map((error: Error) => error.message).join(". ");
    throw new Error(`${issuer} has no usable metadata, so mend issuer or give jwtVerifier a jwksUri. ${problems}`);
  });
}

async function jwksUriAt(url: string, issuer: string): Promise<string> {
  const metadata = await fetchObject(url);
  if (typeof metadata.jwks_uri !== "string") throw new Error(`${url} has no jwks_uri`);
  if (metadata.issuer !== issuer) {
    const more = String(metadata.issuer).includes(TENANT) ? ", and the tenants to let in" : "";
    throw new Error(`${url} names the issuer ${JSON.stringify(metadata.issuer)}. Give jwtVerifier exactly that${more}`);
  }
  if (!isSecureUrl(metadata.jwks_uri)) throw new Error(`${url} names a jwks_uri that is not HTTPS`);
  return metadata.jwks_uri;
}
