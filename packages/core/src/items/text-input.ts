import {
  argumentSchema,
  type Compiled,
  choicesOf,
  compileInput,
  describeIssues,
  type Issue,
  propertiesOf,
  repairerOf,
  requiredOf,
  type Schema,
  typesOf,
} from "@tripod-mcp/schema";
import * as z from "zod";
import { Rejected } from "../protocol/errors.ts";
import { invalidParamsRejection } from "../protocol/rejections.ts";
import { explaining } from "../schema/check.ts";
import { type JsonObject, own, pick, quote } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { MaybeAuth, RequestContext } from "./context.ts";
import { shapes } from "./shapes.ts";
import type { ArgumentRules } from "./tool-input.ts";

/** Suggestions for one argument: a fixed list, or a function of what was typed and of the other arguments so far. */
export type Completer<C = unknown, A extends MaybeAuth = MaybeAuth> =
  | readonly string[]
  | ((typed: string, others: Record<string, string>, ctx: RequestContext<C, A>) => MaybePromise<readonly string[]>);

export type Completers<Args, C = unknown, A extends MaybeAuth = MaybeAuth> = { [Name in keyof Args]?: Completer<C, A> };

export const completersShape = z
  .record(z.string(), z.union([z.array(z.string()), shapes.callback], "expected a list or a function"))
  .optional();

/** The arguments of a prompt or the variables of a template: typed by people, and so worth completing. */
export class TextInput {
  readonly names: readonly string[];
  readonly json: JsonObject;
  readonly #label: string;
  readonly #schema: Compiled | undefined;
  readonly #completers: Completers<JsonObject> | undefined;

  constructor(
    label: string,
    { input, complete }: { input?: Schema; complete?: Completers<JsonObject> },
    names?: readonly string[],
  ) {
    this.#label = label;
    this.#schema = input === undefined ? undefined : explaining(`${label}, input`, () => compileInput(input));
    this.#completers = complete;
    this.json = this.#schema?.json ?? {};
    this.names = names ?? Object.keys(propertiesOf(this.json));
    for (const [option, named] of Object.entries({
      complete: Object.keys(complete ?? {}),
      input: requiredOf(this.json),
    })) {
      const stray = named.find((name) => !this.names.includes(name));
      if (stray === undefined) continue;
      throw new TypeError(`${label}: ${option} names ${quote(stray)}, which is not one of [${this.names.join(", ")}]`);
    }
  }

  /** The declared ones among a prompt's arguments, under their declared names. */
  declared(args: JsonObject): JsonObject {
    const { value, refusals } = repairerOf(this.json).keys(args, false);
    if (refusals.length > 0) throw this.#invalid(refusals);
    return pick(value, this.names);
  }

  /** Text is all that a client can send, so it is converted before validation, even on a strict server. */
  parse(args: JsonObject, { maxDepth }: ArgumentRules): MaybePromise<unknown> {
    if (this.#schema === undefined) return args;
    const { value, refusals } = repairerOf(this.json).all(args, { maxDepth, dropsBlanks: true });
    if (refusals.length > 0) throw this.#invalid(refusals);
    return andThen(this.#schema.validate(value), (result) => {
      if (result.issues) throw this.#invalid(result.issues);
      return result.value;
    });
  }

  #invalid(issues: readonly Issue[]): Rejected {
    return new Rejected(invalidParamsRejection(`${this.#label} has invalid arguments: ${describeIssues(issues)}`));
  }

  suggest(
    name: string,
    typed: string,
    others: Record<string, string>,
    ctx: RequestContext,
  ): MaybePromise<readonly string[]> {
    const completer = own(this.#completers, name) ?? this.#choices(name);
    return typeof completer === "function" ? completer(typed, others, ctx) : rank(completer, typed);
  }

  #choices(name: string): string[] {
    const schema = argumentSchema(this.json, name);
    const choices = typesOf(schema).includes("boolean") ? [true, false] : choicesOf(schema);
    return choices.filter((choice) => choice !== null).map(String);
  }
}

/** What starts with the typed text, and then what merely holds it. */
function rank(choices: readonly string[], typed: string): string[] {
  const position = (choice: string): number => choice.toLowerCase().indexOf(wanted);
  const wanted = typed.toLowerCase();
  return [...choices.filter((choice) => position(choice) === 0), ...choices.filter((choice) => position(choice) > 0)];
}
