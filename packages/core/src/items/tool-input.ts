import { Rejected, ToolError } from "../protocol/errors.ts";
import { checkHeaderParams, type HeaderParam, type HeaderSource, valueAt } from "../protocol/mirrored-headers.ts";
import type { Revision } from "../protocol/revisions.ts";
import { type Compiled, compileInput } from "../schema/compile.ts";
import { headerParamsOf } from "../schema/header-params.ts";
import { describeIssues, type Issue, type Validation } from "../schema/issues.ts";
import { repair } from "../schema/repair.ts";
import type { Schema } from "../schema/types.ts";
import type { JsonObject } from "../util/json.ts";
import { andThen, isPromise, type MaybePromise } from "../util/maybe-promise.ts";

/** How a server reads arguments. */
export interface ArgumentRules {
  readonly isStrict: boolean;
  readonly maxDepth: number;
}

/** The request that brought them. */
export interface Sender {
  readonly revision: Revision;
  readonly sender: HeaderSource & { readonly transport: string };
}

const NO_INPUT: Compiled = {
  json: { type: "object", properties: {}, additionalProperties: false },
  validate: () => ({ value: {} }),
};

/** Throws if an `Mcp-Param-*` header differs from its argument. */
export function requireMirrors(params: readonly HeaderParam[], args: unknown, { revision, sender }: Sender): void {
  const mismatch = revision.modern && sender.transport === "http" && checkHeaderParams(params, args, sender);
  if (mismatch) throw new Rejected(mismatch);
}

/** The arguments of a tool: written by a model, and passed on by a client that may have mangled them. */
export class ToolInput {
  readonly schema: Compiled;
  readonly headerParams: readonly HeaderParam[];
  readonly #name: string;
  readonly #isDestructive: boolean;

  constructor(name: string, input: Schema | undefined, isDestructive: boolean) {
    this.schema = input === undefined ? NO_INPUT : compileInput(input);
    this.headerParams = headerParamsOf(this.schema.json);
    this.#name = name;
    this.#isDestructive = isDestructive;
  }

  parse(args: JsonObject, rules: ArgumentRules, sender: Sender): MaybePromise<unknown> {
    const checked = this.schema.validate(args);
    if (isPromise(checked)) return checked.then((settled) => this.#accept(settled, args, rules, sender));
    return this.#accept(checked, args, rules, sender);
  }

  #accept(checked: Validation, args: JsonObject, rules: ArgumentRules, sender: Sender): MaybePromise<unknown> {
    if (!checked.issues) return checked.value;
    if (rules.isStrict) throw this.#invalid(checked.issues);
    // Leaving out an empty filter could make a delete match more than was meant.
    const options = { maxDepth: rules.maxDepth, dropsBlanks: !this.#isDestructive };
    const { value, refusal } = repair(args, this.schema.json, options);
    if (refusal) throw this.#invalid([{ message: refusal }]);
    if (value === args) throw this.#invalid(checked.issues);
    return andThen(this.schema.validate(value), (again) => {
      if (again.issues) throw this.#invalid(again.issues);
      // The others were checked on arrival, and middleware is free to have changed them since.
      const changed = this.headerParams.filter(({ path }) => valueAt(value, path) !== valueAt(args, path));
      requireMirrors(changed, value, sender);
      return again.value;
    });
  }

  #invalid(issues: readonly Issue[]): ToolError {
    return new ToolError(`Invalid arguments for ${this.#name}: ${describeIssues(issues)}`);
  }
}
