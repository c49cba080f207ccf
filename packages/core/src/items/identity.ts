import type { JsonObject } from "../util/json.ts";
import type { AuthInfo } from "./context.ts";

/**
 * The identity under which things are kept for a caller: its subject, issuer, resource and client, as one string.
 * It is the same on every replica and in every release, and undefined for an anonymous caller.
 */
export function identityOf(auth: AuthInfo): string;
export function identityOf(auth: AuthInfo | undefined): string | undefined;
export function identityOf(auth: AuthInfo | undefined): string | undefined {
  return auth && JSON.stringify([auth.subject, auth.issuer ?? null, auth.resource ?? null, auth.clientId ?? null]);
}

/** The key for the rate limit and fair share of a request that `auth.optional` lets in with no token. */
export const ANONYMOUS = "(anonymous)";

/**
 * Gives the key for a caller's rate limit and fair share. It leaves out the OAuth client, since a user can register
 * many.
 */
export function shareOf(auth: AuthInfo | undefined): string | undefined {
  return auth && ((auth as Partial<RequestAuth>).share ?? auth.subject);
}

export function shareName({ subject, issuer }: Pick<AuthInfo, "subject" | "issuer">): string {
  return issuer === undefined ? subject : `${subject} ${issuer}`;
}

/** One request's own `AuthInfo`. Its claims are read from the source only if something asks for them. */
export class RequestAuth implements AuthInfo {
  /** `claims` is an own property, so that spreading and JSON keep it. */
  static readonly #CLAIMS: PropertyDescriptor = {
    enumerable: true,
    get(this: RequestAuth) {
      this.#claims ??= this.#source.claims;
      return this.#claims;
    },
  };

  readonly subject: string;
  readonly scopes: readonly string[];
  readonly audience: AuthInfo["audience"];
  readonly expiresAt: number;
  readonly issuer: string | undefined;
  readonly clientId: string | undefined;
  readonly resource: string;
  declare readonly claims?: Readonly<JsonObject>;
  readonly #source: AuthSource;
  readonly #share: string;
  #claims: AuthInfo["claims"];

  constructor(source: AuthSource, resource: string, scopes: readonly string[], share: string) {
    this.subject = source.subject;
    this.scopes = scopes;
    this.audience = source.audience ?? resource;
    this.expiresAt = source.expiresAt;
    this.issuer = source.issuer;
    this.clientId = source.clientId;
    this.resource = resource;
    this.#source = source;
    this.#share = share;
    Object.defineProperty(this, "claims", RequestAuth.#CLAIMS);
  }

  get share(): string {
    return this.#share;
  }

  /** The scopes that the client asked for and got: none that are implied, and no roles. */
  get grantedScopes(): readonly string[] {
    return this.#source.grantedScopes ?? this.#source.scopes;
  }
}

export interface AuthSource extends Omit<AuthInfo, "audience"> {
  readonly audience?: AuthInfo["audience"];
  readonly grantedScopes?: readonly string[];
}
