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
import { headerParamsOf } from "../schema/header-params.ts";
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

/**
 * Whether a blank may be taken for no value. Dropping a blank filter could make a delete match more than was meant,
 * and MCP takes a tool as destructive unless it says otherwise.
 */
export function dropsBlanks({ readOnlyHint, destructiveHint }: ToolAnnotations = {}): boolean {
  return !(destructiveHint ?? !readOnlyHint);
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
  parse(sent: JsonObject, rules: ArgumentRules, sender: Sender): MaybePromise<unknown> {
    this.#repairer ??= repairerOf(this.schema.json);
    const { value: args, refusals } = this.#repairer.keys(sent, rules.isStrict);
    if (refusals.length > 0) throw this.#invalid(refusals);
    if (args !== sent) this.#requireMirrors(sent, args, sender);
    const checked = this.schema.validate(args);
    if (isPromise(checked)) return checked.then((settled) => this.#accept(settled, args, rules, sender));
    return this.#accept(checked, args, rules, sender);
  }

  #accept(checked: Validation, args: JsonObject, rules: ArgumentRules, sender: Sender): MaybePromise<unknown> {
    if (!checked.issues) return checked.value;
    if (rules.isStrict) throw this.#invalid(checked.issues);
    const options = { maxDepth: rules.maxDepth, dropsBlanks: this.#dropsBlanks };
    const { value, refusals, hints } = repairerOf(this.schema.json).all(args, options);
    if (refusals.length > 0) throw this.#invalid(refusals);
    return andThen(value === args ? checked : this.schema.validate(value), (again) => {
      if (again.issues) throw this.#invalid([...hints, ...again.issues]);
      this.#requireMirrors(args, value, sender);
      return again.value;
    });
  }

  /** Only what repair changed is checked. The rest was checked on arrival, and middleware may have changed it since. */
  #requireMirrors(sent: JsonObject, repaired: JsonObject, sender: Sender): void {
    const changed = this.headerParams.filter(({ path }) => valueAt(repaired, path) !== valueAt(sent, path));
    requireMirrors(changed, repaired, sender);
  }

  #invalid(issues: readonly Issue[]): ToolError {
    return new ToolError(`Invalid arguments for ${this.#name}: ${describeIssues(issues)}`);
  }
}
