import type { Middleware } from "../items/wrappers.ts";
import type { MethodResult } from "../protocol/method-result.ts";
import { type Era, eraOf, type Revision } from "../protocol/revisions.ts";
import type { Result } from "../protocol/types.ts";
import { quote } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Call } from "./call.ts";

/** A request that a server answers, for every revision and transport. */
export interface Method<Target = unknown> {
  /** The protocol era whose clients may call the method. Default: both. */
  readonly era?: Era | undefined;
  /** Whether the server has the capability that the method belongs to. Default: always. */
  isOffered?(revision: Revision): boolean;
  /** The param that the `Mcp-Name` header mirrors. */
  readonly nameParam?: string | undefined;
  /**
   * Whether the method helps work in flight to finish. If so, it is served during shutdown and when the server is full.
   */
  readonly servesOpenCalls?: boolean | undefined;
  /** Whether calls stay open by design. If so, they count toward memory alone, and not toward `limits.openCalls`. */
  readonly isLongLived?: boolean | undefined;
  /** Finds what the request names, and refuses a caller who may not use it. It runs ahead of middleware. */
  find?(call: Call): MaybePromise<Target | undefined>;
  /** The middleware that the dispatcher puts around `serve`, if something was found. Default: the server's. */
  middlewareOf?(target: Target): readonly Middleware[];
  serve(call: Call, target: Target | undefined): MaybePromise<MethodResult>;
  /** The result to send in place of an error, if there is one. */
  resultOfError?(error: unknown, call: Call): Result | undefined;
}

export type Methods = Readonly<Record<string, Method>>;

/** Every method of a server: core's own, and those of its extensions. */
export class MethodTable {
  readonly #methods = new Map<string, Method>();

  /** Adds the methods. If any name is taken, it throws and adds none. */
  add(methods: Methods): void {
    const taken = Object.keys(methods).find((name) => this.#methods.has(name));
    if (taken !== undefined) throw new TypeError(`the method ${quote(taken)} is taken. Give it a name of your own`);
    for (const [name, method] of Object.entries(methods)) this.#methods.set(name, method);
  }

  find(name: string, revision: Revision): Method | undefined {
    const method = this.#methods.get(name);
    if (method === undefined || (method.era !== undefined && method.era !== eraOf(revision))) return undefined;
    return method.isOffered === undefined || method.isOffered(revision) ? method : undefined;
  }

  readonly nameParamOf = (name: string): string | undefined => this.#methods.get(name)?.nameParam;
}
