import { namesResource, wrongAudience } from "../../auth/audience.ts";
import { type BuiltInVerifier, HOST_BLIND } from "../../auth/options.ts";
import { WRONG_ISSUER } from "../../auth/verification.ts";
import type { AuthInfo } from "../../items/context.ts";
import { Caller } from "../../items/identity.ts";
import { type JsonObject, quote } from "../../util/json.ts";
import { andThen, isPromise, type MaybePromise } from "../../util/maybe-promise.ts";
import { AccessToken, signOfOtherKind } from "./access-token.ts";
import { TENANT } from "./issuer-metadata.ts";
import { ALGORITHMS, checkJwtOptions, type JwtVerifierOptions } from "./jwt-options.ts";
import { jose, type SigningKey, SigningKeys } from "./signing-keys.ts";
import { TokenMemory } from "./token-memory.ts";

/** For an issuer whose clock is ahead. Expiry is enforced exactly all the same. */
const CLOCK_TOLERANCE_SECONDS = 30;

type Context = Parameters<BuiltInVerifier>[1];
type Verdict = MaybePromise<AuthInfo | undefined>;

/** Makes an `auth.verify` for JWT access tokens. It checks signature, algorithm, issuer, kind, audience and expiry. */
export function jwtVerifier(options: JwtVerifierOptions): BuiltInVerifier {
  const checked = checkJwtOptions(options);
  const { verify } = new JwtVerifier(checked);
  if ((checked.audience ?? checked.clientIds) !== undefined && checked.checkTenant === undefined)
    HOST_BLIND.set(verify, "With audience or clientIds, give jwtVerifier a checkTenant");
  return verify;
}

class JwtVerifier {
  readonly #options: JwtVerifierOptions;
  readonly #algorithms: readonly string[];
  readonly #allowsTenant: ((tenantId: string) => MaybePromise<boolean>) | undefined;
  readonly #keys: SigningKeys;
  readonly #memory = new TokenMemory();

  constructor(options: JwtVerifierOptions) {
    const { issuer, jwksUri, tenants, algorithms = ALGORITHMS } = options;
    const listed = new Set(typeof tenants === "object" ? tenants.map((id) => id.toLowerCase()) : []);
    this.#options = options;
    this.#algorithms = algorithms;
    this.#allowsTenant = typeof tenants === "object" ? (id) => listed.has(id.toLowerCase()) : tenants;
    this.#keys = new SigningKeys(issuer, jwksUri?.toString());
  }

  /** A token that is remembered passes without yielding. */
  readonly verify = (text: string, context: Context): Verdict => {
    const known = this.#memory.get(text);
    if (known === undefined) return this.#read(text, context).then((token) => token && this.#judge(token, context));
    const waiting = this.#keys.ready(context);
    return isPromise(waiting) ? waiting.then(() => this.verify(text, context)) : this.#judge(known, context);
  };

  /** The checks whose outcome never changes while the token's key is in the set. */
  async #read(text: string, context: Context): Promise<AccessToken | undefined> {
    const { issuer, scopeClaims } = this.#options;
    const { header, claims } = (await decode(text)) ?? {};
    if (!header || !claims)
      return context.refuse?.("the token is not a signed JWT. For opaque tokens, write an auth.verify");
    const issuerAs = (template: unknown): string =>
      isTenantId(claims.tid) ? String(template).replace(TENANT, claims.tid) : String(template);
    if (claims.iss !== issuerAs(issuer) || claims.iss.includes(TENANT)) {
      const problem = `${WRONG_ISSUER} ${quoteClaim(claims.iss)}, not ${issuer} (issuer of jwtVerifier)`;
      return context.refuse?.(problem);
    }
    if (!this.#algorithms.includes(header.alg as string)) {
      const problem = `the token's algorithm ${quoteClaim(header.alg)} is not allowed (algorithms of jwtVerifier)`;
      return context.refuse?.(problem);
    }
    await this.#keys.ready(context);
    const keys = (await this.#keys.find(header.kid, context)).filter(
      ({ jwk }) => !this.#allowsTenant || jwk.issuer === undefined || issuerAs(jwk.issuer) === claims.iss,
    );
    if (keys.length === 0) {
      const problem = `the token's key ${quoteClaim(header.kid)} is not among the issuer's keys (jwksUri of jwtVerifier)`;
      return context.refuse?.(problem);
    }
    const key = await signerOf(text, keys);
    if (key === undefined) return context.refuse?.("the token's signature does not match the issuer's key");
    const sign = signOfOtherKind(header, claims);
    if (sign) return context.refuse?.(`the token is not a bearer access token: ${sign}`);
    const { exp, nbf = 0 } = claims;
    if (typeof exp !== "number") return context.refuse?.("the token has no expiry (exp)");
    if (typeof nbf !== "number" || nbf > Date.now() / 1000 + CLOCK_TOLERANCE_SECONDS)
      return context.refuse?.("the token is not valid yet (nbf). Check this server's clock");
    const token = new AccessToken(text, key, claims, scopeClaims);
    if (token.subject === "") return context.refuse?.("the token names nobody (sub or client_id)");
    this.#memory.add(token);
    return token;
  }

  /** The checks that are made on every request. */
  #judge(token: AccessToken, context: Context): Verdict {
    const { resource } = context;
    if (token.expiresAt * 1000 <= Date.now()) return context.refuse?.("the token has expired");
    if (token.suits !== resource) {
      const problem = this.#audienceProblem(token, resource);
      if (problem) return context.refuse?.(problem);
      token.suits = resource;
    }
    const caller = new Caller(token, resource, token.scopes.slice(), token.share);
    if (this.#allowsTenant === undefined) return this.#judgeHost(caller, context);
    return andThen(this.#allowsTenant(token.tenantId), (isAllowed) =>
      isAllowed
        ? this.#judgeHost(caller, context)
        : context.refuse?.(`the tenant ${quote(token.tenantId)} is not let in (tenants of jwtVerifier)`),
    );
  }

  #judgeHost(caller: Caller, context: Context): Verdict {
    const { checkTenant } = this.#options;
    if (checkTenant === undefined) return caller;
    const { request } = context;
    if (request === undefined) throw new TypeError("checkTenant needs the request. Pass on all that auth.verify gets");
    return andThen(checkTenant(caller.claims ?? {}, request), (belongs) =>
      belongs ? caller : context.refuse?.("the token is not for this host's tenant (checkTenant of jwtVerifier)"),
    );
  }

  #audienceProblem({ aud, clientId }: AccessToken, resource: string): string | undefined {
    const { audience, clientIds } = this.#options;
    if (aud === undefined) {
      if (clientId !== undefined && clientIds?.includes(clientId)) return undefined;
      return `the token has no audience, and its client ${quoteClaim(clientId)} is not listed (clientIds of jwtVerifier)`;
    }
    const names = [audience ?? resource].flat();
    if (names.some((name) => namesResource(aud, name))) return undefined;
    return wrongAudience(aud, names, `${audience === undefined ? "auth.resource, or " : ""}audience of jwtVerifier`);
  }
}

/** What a token says, before anything vouches for it. */
async function decode(text: string): Promise<{ header: JsonObject; claims: JsonObject } | undefined> {
  const { decodeJwt, decodeProtectedHeader } = await jose();
  try {
    return { header: decodeProtectedHeader(text), claims: decodeJwt(text) };
  } catch {
    return undefined;
  }
}

async function signerOf(text: string, keys: readonly SigningKey[]): Promise<SigningKey | undefined> {
  const { compactVerify } = await jose();
  for (const key of keys) {
    const verified = await compactVerify(text, key.get).catch(() => undefined);
    // A JWT's payload is always encoded.
    if (verified && verified.protectedHeader.b64 !== false) return key;
  }
  return undefined;
}

function isTenantId(value: unknown): value is string {
  return typeof value === "string" && /^[\w-]+$/.test(value);
}

function quoteClaim(value: unknown): string {
  return typeof value === "string" ? quote(value) : "(none)";
}
