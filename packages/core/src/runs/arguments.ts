import type { Auditor } from "../dispatch/auditor.ts";
import type { Call } from "../dispatch/call.ts";
import type { Runnable } from "../items/item.ts";
import { type ArgumentRules, invalidArguments, type Settled } from "../items/tool-input.ts";
import type { Entry } from "../registry/entry.ts";
import { hookPoint } from "../util/hooks.ts";
import { copyJson, isPlainObject, isSameJson, type JsonObject, own } from "../util/json.ts";
import { andThen, isPromise, type MaybePromise, orElse } from "../util/maybe-promise.ts";

/** Rewrites the arguments that a client sent to a tool. It is called once, before they are validated. */
export type AdjustArguments = (args: JsonObject, call: Call, entry: Entry) => MaybePromise<JsonObject>;

export const ADJUST_ARGUMENTS = hookPoint<AdjustArguments>();

export interface ArgumentServices {
  readonly argumentRules: ArgumentRules;
  readonly adjustArguments: readonly AdjustArguments[];
  readonly auditors: readonly Auditor[];
}

/**
 * The arguments of one call. To settle them is to repair and validate them, and to put their repaired form in
 * `ctx.params`. A failure is kept until the handler would run, so that middleware sees invalid calls too.
 */
export class CallArguments {
  /** The arguments as the first middleware saw them. They are set only if the call keeps a copy of its arguments. */
  beforeMiddleware: JsonObject | undefined;
  readonly #services: ArgumentServices;
  readonly #call: Call;
  readonly #entry: Entry;
  readonly #runnable: Runnable;
  /** The result of the last validation, which is kept until a round takes it. */
  #unused: Settled | undefined;

  constructor(services: ArgumentServices, call: Call, entry: Entry, runnable: Runnable) {
    this.#services = services;
    this.#call = call;
    this.#entry = entry;
    this.#runnable = runnable;
  }

  /** Settles the arguments that the client sent. */
  settle(): MaybePromise<void> {
    const isAdjusted = this.#services.adjustArguments.length > 0 && this.#entry.item.kind === "tool";
    return isAdjusted ? this.#adjustAndSettle() : this.#settle(argumentsIn(this.#call.params));
  }

  #adjustAndSettle(): MaybePromise<void> {
    const sent = argumentsIn(this.#call.showParams());
    const adjust = (args: MaybePromise<JsonObject>, hook: AdjustArguments): MaybePromise<JsonObject> =>
      andThen(args, (each) => hook(each, this.#call, this.#entry));
    return orElse(
      () => andThen(this.#services.adjustArguments.reduce(adjust, sent), (adjusted) => this.#settle(adjusted)),
      (error) => this.#accept({ args: sent, failure: { error } }),
    );
  }

  /** Settles the arguments again if middleware has changed them, so that the next step never sees unchecked ones. */
  settleIfChanged(): MaybePromise<void> {
    const shown = argumentsIn(this.#call.params);
    if (!this.#call.hasShownParams || isSameJson(shown, this.#call.args)) return undefined;
    const args = copyJson(shown);
    // A client can send both `ownerId` and `owner_id`. If middleware removes the first, the second must not take its place.
    const checked = this.#check(args, { ...this.#services.argumentRules, refusedKeys: keysIn(this.#call.args) });
    return andThen(checked, (settled) => this.#accept(this.#unlessCoercedLate(args, settled)));
  }

  /**
   * A schema shows its coercions only for a valid call. If middleware has made a call valid, it judged `force: "yes"`, and
   * the handler must not get `true` for it.
   */
  #unlessCoercedLate(args: JsonObject, settled: Settled): Settled {
    const path = this.#unused?.failure && !settled.failure && pathOfLateChange(this.#call.args, args, settled.args);
    if (!path) return settled;
    const issue = { path, message: "must have the type that is listed for it" };
    return { args, failure: { error: invalidArguments(this.#runnable.key, [issue]) } };
  }

  /** Gives a round the validated arguments, or throws if they are invalid. No two rounds share a value. */
  take(): MaybePromise<unknown> {
    const unused = this.#unused;
    this.#unused = undefined;
    if (unused) return this.#valueOf(unused);
    return andThen(this.#check(argumentsIn(this.params())), (settled) => this.#valueOf(settled));
  }

  #valueOf({ value, failure }: Settled): unknown {
    this.#call.hasInvalidArguments = failure !== undefined;
    if (failure) throw failure.error;
    return value;
  }

  /** Gives a fresh copy of the params as middleware left them, whatever a handler has since done to its arguments. */
  params(): JsonObject {
    const call = this.#call;
    return call.args ? { ...call.params, arguments: copyJson(call.args) } : call.originalParams();
  }

  #settle(args: JsonObject): MaybePromise<void> {
    // A handler can get the very object that is validated, so that must not be one which a hook may have kept.
    const settled = this.#check(this.#call.hasShownParams && this.#keepsCopy ? copyJson(args) : args);
    return isPromise(settled) ? settled.then((each) => this.#accept(each)) : this.#accept(settled);
  }

  /** Repairs and validates arguments. An exception in a schema's own code counts as a failure like any other. */
  #check(args: JsonObject, rules = this.#services.argumentRules): MaybePromise<Settled> {
    try {
      const settled = this.#runnable.settle(args, rules, this.#call, this.#isWrapped);
      return isPromise(settled) ? settled.then(undefined, (error) => ({ args, failure: { error } })) : settled;
    } catch (error) {
      return { args, failure: { error } };
    }
  }

  #accept(settled: Settled): void {
    const call = this.#call;
    const { params } = call;
    const { args } = settled;
    this.#unused = settled;
    if (this.#keepsCopy) {
      call.args = copyJson(args);
      this.beforeMiddleware ??= call.args;
    }
    if (call.args && call.hasShownParams) {
      // Middleware may hold the object that was shown, so that object is replaced only if settling has changed something.
      if (!isSameJson(argumentsIn(params), args)) params.arguments = copyJson(args);
    } else if (args !== params.arguments && (params.arguments || Object.keys(args).length > 0)) params.arguments = args;
  }

  get #isWrapped(): boolean {
    const { middleware, arounds } = this.#entry.inherited;
    return middleware.length + arounds.length > 0;
  }

  /**
   * The call keeps a private copy of the settled arguments only if a wrapper or `onCall` may read them, or if parsing the
   * request again might not give the same ones.
   */
  get #keepsCopy(): boolean {
    const { adjustArguments, auditors } = this.#services;
    return this.#isWrapped || adjustArguments.length + auditors.length > 0 || this.#runnable.task !== undefined;
  }
}

function argumentsIn(params: JsonObject): JsonObject {
  return (params.arguments ?? {}) as JsonObject;
}

/** Finds a value that middleware saw and passed on as it was, and that settling has replaced since. */
function pathOfLateChange(seen: unknown, passed: unknown, settled: unknown): string[] | undefined {
  if (passed === settled || settled === undefined || seen === undefined) return undefined;
  const values = [seen, passed, settled];
  if (!values.every(isPlainObject) && !values.every(Array.isArray)) return isSameJson(seen, passed) ? [] : undefined;
  for (const key of Object.keys(passed as object)) {
    const [before, during, after] = values.map((value) => own(value as JsonObject, key));
    const path = pathOfLateChange(before, during, after);
    if (path) return [key, ...path];
  }
  return undefined;
}

/** Collects the keys of every object in a value, at any depth. */
function keysIn(value: unknown, keys = new Set<string>()): Set<string> {
  if (Array.isArray(value)) for (const item of value) keysIn(item, keys);
  else if (isPlainObject(value))
    for (const key in value) {
      keys.add(key);
      keysIn(value[key], keys);
    }
  return keys;
}
