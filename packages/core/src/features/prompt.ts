import { downgradeContent, downgradeItem } from "../protocol/downgrade.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { PromptResult, Result } from "../protocol/types.ts";
import { checkUsage } from "../schema/check.ts";
import { optionsCheck } from "../schema/options.ts";
import { argumentSchema } from "../schema/text-arguments.ts";
import type { Schema } from "../schema/types.ts";
import { requiredOf, typesOf } from "../schema/walk.ts";
import { type JsonObject, pick, quote } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { resultShapes } from "./content.ts";
import type { Context } from "./context.ts";
import { checkHandler, DEFINITION_FIELDS, DESCRIPTIVE_FIELDS, type Definition, type Entry, type Job } from "./entry.ts";
import { shapes } from "./shapes.ts";
import { type Completers, completersShape, TextInput } from "./text-input.ts";
import type { Arguments } from "./tool.ts";

export interface PromptDefinition<I = Schema, C = unknown> extends Definition<C> {
  /** The arguments: strings, numbers, booleans and enums. */
  input?: I;
  /** Suggestions by argument. Enums need none. */
  complete?: Completers<Arguments<NoInfer<I>>, C>;
}

/** A string stands for one message from the user. */
export type PromptHandler<I = undefined, C = unknown> = (
  args: Arguments<I>,
  ctx: Context<C>,
) => MaybePromise<string | PromptResult>;

const checkDefinition = optionsCheck({ ...DEFINITION_FIELDS, input: shapes.any, complete: completersShape });

export class Prompt implements Entry, Job {
  readonly key: string;
  readonly scopes: Entry["scopes"];
  readonly visible: Entry["visible"];
  readonly input: TextInput;
  readonly #label: string;
  readonly #definition: PromptDefinition;
  readonly #handler: (args: unknown, ctx: Context) => unknown;

  constructor(name: string, definition: PromptDefinition, handler: (args: unknown, ctx: Context) => unknown) {
    const label = `Prompt ${quote(String(name))}`;
    if (typeof name !== "string" || !/^\P{Cc}{1,128}$/u.test(name)) {
      throw new TypeError(`${label}: a name is 1 to 128 characters, with no control character`);
    }
    checkHandler(handler, label);
    checkDefinition(definition, label);
    this.key = name;
    this.scopes = definition.scopes;
    this.visible = definition.visible;
    this.input = new TextInput(label, definition);
    this.#label = label;
    this.#definition = definition;
    this.#handler = handler;
    if (this.input.names.length === 0 && ["anyOf", "oneOf", "allOf"].some((keyword) => keyword in this.input.json)) {
      throw new TypeError(`${label}: input is one object of arguments, not a union or an intersection`);
    }
    for (const argument of this.input.names) {
      const types = typesOf(argumentSchema(this.input.json, argument));
      if (types.length > 0 && types.every((type) => type === "object" || type === "array")) {
        throw new TypeError(
          `${label}: clients send arguments as text, so ${quote(argument)} must be a string, number or boolean`,
        );
      }
    }
  }

  describe(revision: Revision): JsonObject {
    const { names, json } = this.input;
    const args = names.map((name) => {
      const labels = pick(argumentSchema(json, name), ["title", "description"]);
      return downgradeItem({ name, ...labels, required: requiredOf(json).includes(name) }, revision);
    });
    return downgradeItem({ name: this.key, ...pick(this.#definition, DESCRIPTIVE_FIELDS), arguments: args }, revision);
  }

  invoke(params: JsonObject, ctx: Context, revision: Revision): MaybePromise<Result> {
    const args = this.input.parse(pick(params.arguments ?? {}, this.input.names));
    return andThen(
      andThen(args, (valid) => this.#handler(valid, ctx)),
      (returned) => this.#resultOf(returned, revision),
    );
  }

  #resultOf(returned: unknown, revision: Revision): Result {
    if (typeof returned === "string")
      return { messages: [{ role: "user", content: { type: "text", text: returned } }] };
    const result = checkUsage(resultShapes().prompt, returned, `${this.#label} must return a string or { messages }`);
    return {
      ...result,
      messages: result.messages.map(({ role, content }) => ({ role, content: downgradeContent(content, revision) })),
    };
  }
}
