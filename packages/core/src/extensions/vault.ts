import type { Channels } from "../backplane/channels.ts";
import { Sealer } from "../runs/sealer.ts";

/** A value as it is stored: encrypted if the server has a `secret`. */
export type Sealed<T> = { readonly sealed: string } | { readonly plain: T };

interface VaultOptions {
  readonly name: string;
  readonly secret?: string | readonly string[] | undefined;
}

/** A seal never expires in practice, since the record that holds the value has its own expiry. */
const CENTURY_MS = 100 * 365 * 86_400_000;

/**
 * Encrypts credentials for the backplane. That needs a `secret`, since generated keys are stored on the backplane too.
 */
export class Vault {
  /** Whether values would leave the process as plain text, because there is a backplane and no `secret`. */
  readonly isExposed: boolean;
  readonly #sealer: Sealer | undefined;
  readonly #binding: string;

  constructor(channels: Channels, { name, secret }: VaultOptions, hasBackplane: boolean) {
    this.isExposed = hasBackplane && secret === undefined;
    this.#sealer = secret === undefined ? undefined : new Sealer(channels, secret, CENTURY_MS);
    this.#binding = JSON.stringify([name, "stored"]);
  }

  readonly seal = async <T>(value: T): Promise<Sealed<T>> =>
    this.#sealer ? { sealed: await this.#sealer.seal(JSON.stringify(value), this.#binding) } : { plain: value };

  readonly unseal = async <T>(stored: Sealed<T>): Promise<T> => {
    if ("plain" in stored) return stored.plain;
    const opened = await this.#sealer?.open(stored.sealed, this.#binding);
    if (opened && opened.problem === undefined) return JSON.parse(opened.text);
    throw new Error("A stored value was sealed with a secret that this server lacks. Add it to the secret option");
  };
}
