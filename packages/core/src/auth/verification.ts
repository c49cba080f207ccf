import type { Hosting } from "../backplane/hosting.ts";
import type { HeaderSource } from "../protocol/mirrored-headers.ts";
import { type Rejection, tokenRejection } from "../protocol/rejections.ts";
import type { Log } from "../util/log.ts";
import { TokenMask } from "../util/token-mask.ts";
import type { TokenRequest, VerifyContext } from "./options.ts";
import { hostNameOf } from "./resource.ts";

/** A request whose body has not been read. */
export interface Arrival extends HeaderSource {
  readonly remoteAddress?: string | undefined;
}

export interface Services {
  readonly log: Log;
  readonly hosting: Pick<Hosting, "waitUntil">;
}

/** The context of one call of `auth.verify`. Its members are getters, since most calls read none of them. */
export class Verification implements VerifyContext {
  readonly resource: string;
  readonly #arrival: Arrival;
  readonly #server: Services;
  #problem: string | undefined;

  constructor(resource: string, arrival: Arrival, server: Services) {
    this.resource = resource;
    this.#arrival = arrival;
    this.#server = server;
  }

  get request(): TokenRequest {
    const arrival = this.#arrival;
    const header = (name: string): string | undefined => arrival.header(name.toLowerCase());
    return { host: hostNameOf(arrival), remoteAddress: arrival.remoteAddress, header };
  }

  get refuse(): VerifyContext["refuse"] {
    return (problem, { isUnrecognized = false } = {}) => {
      if (this.#problem === undefined || !isUnrecognized) this.#problem = problem;
      return undefined;
    };
  }

  get warn(): VerifyContext["warn"] {
    return (problem) => this.#server.log.warn("verifier", problem);
  }

  get waitUntil(): VerifyContext["waitUntil"] {
    return (work) => this.#server.hosting.waitUntil(work);
  }

  rejection(token: string): Rejection {
    const problem = this.#problem ?? "the token is not valid (auth.verify)";
    return tokenRejection(new TokenMask(token).hide(problem));
  }
}
