import { type AuthSource, shareName } from "../../items/identity.ts";
import { isObject, type JsonObject, own, quote } from "../../util/json.ts";
import type { JwtVerifierOptions } from "./jwt-options.ts";
import type { SigningKey } from "./signing-keys.ts";

/** Entra's and Auth0's access tokens have the type JWT, so RFC 9068's cannot be required. */
const ACCESS_TYPE = /^(application\/)?(jwt|jws|jose|bearer|access(_token)?|([\w.-]+-)?at\+jwt)$/i;
/** Keycloak gives the kind of a token in the claim `typ`. */
const OTHER_KIND = /^(id|serialized-id|refresh|offline|logout|dpop|(initial|registration)accesstoken)$/i;
const OTHER_TOKEN_NAME = /^(id|refresh|logout)_?token$/i;
const LOGOUT_EVENT = "http://schemas.openid.net/event/backchannel-logout";

/** Says why a JWT is not a bearer access token, or returns undefined if nothing shows that. */
export function whyNotAccessToken(
  header: JsonObject,
  claims: JsonObject,
  options: JwtVerifierOptions,
): string | undefined {
  const { typ, token_use: use, events } = claims;
  const hasScope = (claims.scope ?? claims.scp) !== undefined;
  if (header.typ !== undefined && !ACCESS_TYPE.test(String(header.typ)))
    return `its type is ${quote(String(header.typ))}`;
  if (claims.cnf !== undefined) return "it is bound to a key (cnf), as with DPoP or mutual TLS";
  if (use === "id" || typ === "ID") return "it says that it is an ID token";
  if (use !== undefined && use !== "access" && use !== "access_token") return `its token_use is ${quote(String(use))}`;
  if (typeof typ === "string" && OTHER_KIND.test(typ)) return `its typ claim is ${quote(typ)}`;
  const name = claims.token_type ?? claims.tokenName;
  if (typeof name === "string" && OTHER_TOKEN_NAME.test(name)) return `it says that it is of the kind ${quote(name)}`;
  if (isObject(events) && LOGOUT_EVENT in events) return "it is a logout token";
  if ((claims.c_hash ?? claims.s_hash) !== undefined) return "it has the c_hash or s_hash of an ID token";
  // Dex makes its access tokens with the code that makes its ID tokens, so they have an at_hash and the request's nonce.
  const hasAtHash = (claims.at_hash ?? undefined) !== undefined;
  if (hasAtHash && !options.allowAtHash) return "it has the at_hash of an ID token (allowAtHash of jwtVerifier)";
  if (claims.nonce !== undefined && !hasScope && !hasAtHash) return "it has a nonce and no scope, as an ID token does";
  // Entra's ID tokens may lack a nonce, but its access tokens always name their client.
  const isEntra = claims.tid !== undefined && (claims.ver === "1.0" || claims.ver === "2.0");
  if (isEntra && !hasScope && clientIdOf(claims) === undefined) return "it names no client, as an ID token does";
  return undefined;
}

/** RFC 9068 and Cognito have `client_id`, Okta `cid`, Entra's version 1 `appid`, and the others `azp`. */
function clientIdOf(claims: JsonObject): string | undefined {
  const id = claims.client_id ?? claims.azp ?? claims.cid ?? claims.appid;
  return typeof id === "string" ? id : undefined;
}

/** A claim's name may hold dots, as Auth0's do, or be a path, as in Keycloak's `realm_access.roles`. */
function claimAt(claims: JsonObject, name: string): unknown {
  const step = (value: unknown, key: string): unknown => (isObject(value) ? own(value, key) : undefined);
  return own(claims, name) ?? name.split(".").reduce(step, claims);
}

/** A string is split at spaces. The entries of a list are kept whole, since a role may have spaces in its name. */
function scopesIn(claim: unknown): string[] {
  const listed = typeof claim === "string" ? claim.split(" ") : [claim].flat();
  return listed.filter((scope): scope is string => typeof scope === "string" && scope !== "");
}

/** A token whose signature and kind have been checked. Requests share it, so it hands out only copies of its claims. */
export class AccessToken implements AuthSource {
  readonly text: string;
  readonly key: SigningKey;
  /** The subject is empty if the token names nobody. */
  readonly subject: string;
  readonly scopes: readonly string[];
  readonly grantedScopes: readonly string[];
  readonly expiresAt: number;
  readonly issuer: string;
  readonly clientId: string | undefined;
  readonly share: string;
  readonly tenantId: string;
  /** The claim `aud` as a list, which is empty if the token has no audience. */
  readonly audiences: readonly string[];
  readonly #json: string;

  constructor(text: string, key: SigningKey, claims: JsonObject, options: JwtVerifierOptions) {
    const { subjectClaim = "sub", scopeClaims } = options;
    const subjects = [subjectClaim].flat().map((name) => claimAt(claims, name));
    const subject = subjects.find((value) => value !== undefined && value !== null);
    this.text = text;
    this.key = key;
    this.subject = typeof subject === "string" ? subject : "";
    this.grantedScopes = scopesIn(claims.scope ?? claims.scp).flatMap(scopesIn);
    this.scopes = scopeClaims
      ? [...new Set(scopeClaims.flatMap((name) => scopesIn(claimAt(claims, name))))]
      : this.grantedScopes;
    this.expiresAt = claims.exp as number;
    this.issuer = claims.iss as string;
    this.clientId = clientIdOf(claims);
    this.share = shareName(this);
    this.tenantId = typeof claims.tid === "string" ? claims.tid : "";
    this.audiences = claims.aud === undefined ? [] : ([claims.aud].flat() as string[]);
    this.#json = JSON.stringify(claims);
  }

  get claims(): JsonObject {
    return JSON.parse(this.#json);
  }

  /** An estimate of the memory that the token takes in the cache. */
  get bytes(): number {
    return this.text.length + this.#json.length + 512;
  }
}
