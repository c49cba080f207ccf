import {
  type Compiled,
  compileInput,
  describeIssues,
  type Issue,
  type Repairer,
  repairerOf,
  type Schema,
  type Validation,
} from "@tripod-mcp/schema";
import { Rejected, ToolError } from "../protocol/errors.ts";
import { checkHeaderParams, type HeaderParam, type HeaderSource, valueAt } from "../protocol/mirrored-headers.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { ToolAnnotations } from "../protocol/types.ts";
import { isSameJson, type JsonObject } from "../util/json.ts";
import { andThen, isPromise, type MaybePromise, orElse } from "../util/maybe-promise.ts";
import { headerParamsOf } from "./header-params.ts";

/** How a server reads arguments. */
export interface ArgumentRules {
  readonly isStrict: boolean;
  readonly maxDepth: number;
  /** These keys are refused where they are misspelt, and never renamed. */
  readonly refusedKeys?: ReadonlySet<string>;
}

/** The request that brought the arguments. */
export interface CallOrigin {
  readonly revision: Revision;
  readonly sender: HeaderSource & { readonly transport: string };
}

/** Arguments that have been repaired and validated. */
export interface Settled {
  /** Their repaired form, for middleware. Invalid ones are repaired as far as they can be. */
  readonly args: JsonObject;
  /** What the handler gets. */
  readonly value?: unknown;
  /** What to throw in place of calling the handler. */
  readonly failure?: { readonly error: unknown } | undefined;
}

const NO_INPUT: Compiled = {
  json: { type: "object", properties: {}, additionalProperties: false },
  validate: () => ({ value: {} }),
};

/** Throws if an `Mcp-Param-*` header differs from its argument. */
export function requireMirrors(params: readonly HeaderParam[], args: unknown, { revision, sender }: CallOrigin): void {
  const mismatch = revision.modern && sender.transport === "http" && checkHeaderParams(params, args, sender);
  if (mismatch) throw new Rejected(mismatch);
}

/**
 * Whether a blank may be taken for no value. Dropping a blank filter could make a delete match more than was meant,
 * and MCP takes a tool as destructive unless it says otherwise.
 */
export function dropsBlanks({ readOnlyHint, destructiveHint }: ToolAnnotations = {}): boolean {
  return !(destructiveHint ?? !readOnlyHint);
}

/**
 * Settles valid arguments for middleware. A schema that coerces takes "yes" for true, so a guard must see the true. That
 * form is shown only if the schema gives the same for it, since it is validated again when middleware changes it.
 */
export function withCoercionsShown(schema: Compiled, args: JsonObject, value: unknown): MaybePromise<Settled> {
  const repairer = repairerOf(schema.json);
  const coerced = repairer.coerced(args, value);
  if (coerced === args) return { args, value };
  const givesTheSame = orElse(
    () =>
      andThen(
        schema.validate(coerced),
        (again) => !again.issues && isSameJson(repairer.coerced(args, again.value), coerced),
      ),
    () => false,
  );
  return andThen(givesTheSame, (isSame) => ({ args: isSame ? coerced : args, value }));
}

export function invalidArguments(tool: string, issues: readonly Issue[]): ToolError {
  return new ToolError(`Invalid arguments for ${tool}: ${describeIssues(issues)}`);
}

/** The arguments of a tool: written by a model, and passed on by a client that may have mangled them. */
export class ToolInput {
  readonly schema: Compiled;
  readonly headerParams: readonly HeaderParam[];
  readonly #name: string;
  readonly #dropsBlanks: boolean;
  #repairer: Repairer | undefined;

  constructor(name: string, input: Schema | undefined, annotations: ToolAnnotations | undefined) {
    this.schema = input === undefined ? NO_INPUT : compileInput(input);
    this.headerParams = headerParamsOf(this.schema.json);
    this.#name = name;
    this.#dropsBlanks = dropsBlanks(annotations);
  }

  /** Keys are repaired before validation, which would strip a misspelt one. Values are repaired only if it fails. */
  settle(sent: JsonObject, rules: ArgumentRules, origin: CallOrigin, isShown: boolean): MaybePromise<Settled> {
    this.#repairer ??= repairerOf(this.schema.json);
    const { value: args, refusals } = this.#repairer.keys(sent, rules.isStrict, rules.refusedKeys);
    if (refusals.length > 0) return this.#invalid(sent, refusals);
    if (args !== sent) this.#requireMirrors(sent, args, origin);
    const checked = this.schema.validate(args);
    if (isPromise(checked)) return checked.then((each) => this.#repairIfInvalid(args, each, rules, origin, isShown));
    return this.#repairIfInvalid(args, checked, rules, origin, isShown);
  }

  #repairIfInvalid(
    args: JsonObject,
    checked: Validation,
    rules: ArgumentRules,
    origin: CallOrigin,
    isShown: boolean,
  ): MaybePromise<Settled> {
    if (!checked.issues) return this.#valid(args, checked.value, isShown);
    return rules.isStrict ? this.#invalid(args, checked.issues) : this.#repair(args, checked, rules, origin, isShown);
  }

  #repair(
    args: JsonObject,
    checked: Validation,
    rules: ArgumentRules,
    origin: CallOrigin,
    isShown: boolean,
  ): MaybePromise<Settled> {
    const options = { ...rules, dropsBlanks: this.#dropsBlanks };
    const { value: repaired, refusals, hints } = repairerOf(this.schema.json).all(args, options);
    if (refusals.length > 0) return this.#invalid(args, refusals);
    return andThen(repaired === args ? checked : this.schema.validate(repaired), (again) => {
      if (again.issues) return this.#invalid(repaired, [...hints, ...again.issues]);
      this.#requireMirrors(args, repaired, origin);
      return this.#valid(repaired, again.value, isShown);
    });
  }

  #valid(args: JsonObject, value: unknown, isShown: boolean): MaybePromise<Settled> {
    return isShown ? withCoercionsShown(this.schema, args, value) : { args, value };
  }

  /** Only what repair changed is checked. The rest was checked on arrival, and middleware may have changed it since. */
  #requireMirrors(sent: JsonObject, repaired: JsonObject, origin: CallOrigin): void {
    const changed = this.headerParams.filter(({ path }) => valueAt(repaired, path) !== valueAt(sent, path));
    requireMirrors(changed, repaired, origin);
  }

  #invalid(args: JsonObject, issues: readonly Issue[]): Settled {
    return { args, failure: { error: invalidArguments(this.#name, issues) } };
  }
}
