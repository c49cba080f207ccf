import type { JWK, JWTVerifyGetKey } from "jose";
import type { VerifyContext } from "../../auth/options.ts";
import { isObject } from "../../util/json.ts";
import type { MaybePromise } from "../../util/maybe-promise.ts";
import { finishesWithin } from "../../util/timers.ts";
import { discoverJwksUri, fetchObject } from "./issuer-metadata.ts";

let loaded: Promise<typeof import("jose")> | undefined;

/** Loads `jose` on first use, so that a server with no JWT verifier neither loads nor bundles it. */
export function jose(): Promise<typeof import("jose")> {
  loaded ??= import("jose");
  return loaded;
}

/** Keys this old are fetched again, in the background. */
const REFRESH_MS = 5 * 60_000;
/** Keys this old, as on a server that was idle, may have been withdrawn, so requests wait `STALE_WAIT_MS` for the fetch. */
const STALE_MS = 10 * 60_000;
const STALE_WAIT_MS = 500;
/** The last good keys stay in use for this long while the issuer cannot be reached. */
const OUTAGE_MS = 24 * 3_600_000;
/** Tokens with made-up key ids, or an issuer that is down, cause one fetch in this time. */
const COOLDOWN_MS = 1000;
const BACKGROUND_COOLDOWN_MS = 10_000;
/** A fetch that is older than this is taken for lost. A serverless host can end a fetch so that it never settles. */
const LOST_MS = 15_000;

export interface SigningKey {
  /** Entra says of each key which issuer may use it. */
  readonly jwk: JWK & { issuer?: unknown };
  /** Gives the key for a token's header, and rejects if it does not suit that. */
  readonly get: JWTVerifyGetKey;
  isWithdrawn: boolean;
}

/** An issuer's public keys, kept through an outage. */
export class SigningKeys {
  readonly #issuer: string;
  #jwksUri: string | undefined;
  /** Keys are indexed by their JSON, so that a key stays the same object for as long as the issuer lists it. */
  #keys = new Map<string, SigningKey>();
  #fetchedAt = -Infinity;
  #triedAt = -Infinity;
  #startedAt = -Infinity;
  #fetching: Promise<void> | undefined;
  #briefWait: Promise<unknown> | undefined;
  /** Why the last fetch failed. */
  #failure: Error | undefined;

  constructor(issuer: string, jwksUri: string | undefined) {
    this.#issuer = issuer;
    this.#jwksUri = jwksUri;
  }

  /** Keeps the keys fresh. It returns a promise only if the request must wait, and that rejects if no keys are usable. */
  ready(context: Partial<VerifyContext>): MaybePromise<unknown> {
    const age = performance.now() - this.#fetchedAt;
    if (age < REFRESH_MS) return undefined;
    this.#forgetLostFetch();
    if (age >= OUTAGE_MS) return this.#refreshOrFail(context);
    const fetching = this.#fetching ? undefined : this.#refresh(BACKGROUND_COOLDOWN_MS, context);
    if (fetching) {
      const waits = age >= STALE_MS && this.#failure === undefined;
      this.#briefWait = waits
        ? finishesWithin(STALE_WAIT_MS, fetching).then(() => (this.#briefWait = undefined))
        : undefined;
      void fetching.then(() => {
        if (this.#failure)
          context.warn?.(`The last good signing keys of ${this.#issuer} stay in use: ${this.#failure.message}`);
      });
    }
    return this.#briefWait;
  }

  /** Returns the keys that match a key id. An unknown id may belong to a new key, so the keys are then fetched again. */
  async find(kid: unknown, context: Partial<VerifyContext>): Promise<SigningKey[]> {
    const known = (): SigningKey[] =>
      [...this.#keys.values()].filter(({ jwk }) => kid === undefined || jwk.kid === kid);
    if (known().length === 0) await this.#refreshOrFail(context);
    return known();
  }

  async #refreshOrFail(context: Partial<VerifyContext>): Promise<void> {
    await this.#refresh(COOLDOWN_MS, context);
    if (this.#failure)
      throw new Error(`The signing keys of ${this.#issuer} could not be fetched`, { cause: this.#failure });
  }

  /** Starts a fetch, unless one is under way or ended within `cooldownMs`. The promise never rejects. */
  #refresh(cooldownMs: number, context: Partial<VerifyContext>): Promise<void> | undefined {
    this.#forgetLostFetch();
    if (performance.now() - this.#triedAt < cooldownMs) return this.#fetching;
    if (!this.#fetching) this.#startedAt = performance.now();
    this.#fetching ??= this.#fetch()
      .catch((error: Error) => {
        this.#failure = error;
      })
      .then(() => {
        this.#triedAt = performance.now();
        this.#fetching = undefined;
      });
    context.waitUntil?.(this.#fetching);
    return this.#fetching;
  }

  #forgetLostFetch(): void {
    if (performance.now() - this.#startedAt < LOST_MS) return;
    this.#fetching = undefined;
    this.#briefWait = undefined;
  }

  async #fetch(): Promise<void> {
    this.#jwksUri ??= await discoverJwksUri(this.#issuer);
    const [{ keys: listed }, { createLocalJWKSet }] = await Promise.all([fetchObject(this.#jwksUri), jose()]);
    if (!Array.isArray(listed)) throw new Error(`${this.#jwksUri} did not answer with a key set`);
    const keys = new Map<string, SigningKey>();
    for (const jwk of listed.filter(isObject)) {
      const json = JSON.stringify(jwk);
      keys.set(json, this.#keys.get(json) ?? { jwk, get: createLocalJWKSet({ keys: [jwk] }), isWithdrawn: false });
    }
    for (const [json, key] of this.#keys) key.isWithdrawn = !keys.has(json);
    this.#keys = keys;
    this.#fetchedAt = performance.now();
    this.#failure = undefined;
  }
}
