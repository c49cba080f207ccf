import {
  type Compiled,
  compiledFindings,
  compileOutput,
  describeIssues,
  type Finding,
  type InputOf,
  listedInput,
  listedOutput,
  type OutputOf,
  propertiesOf,
  type Schema,
  type Validation,
} from "@tripod-mcp/schema";
import * as z from "zod";
import { wellFormed } from "../jsonrpc/well-formed.ts";
import { checkUsage, explaining } from "../protocol/check.ts";
import { downgradeContent, downgradeItem } from "../protocol/downgrade.ts";
import { ToolError } from "../protocol/errors.ts";
import type { MethodResult } from "../protocol/method-result.ts";
import type { HeaderParam } from "../protocol/mirrored-headers.ts";
import type { Revision } from "../protocol/revisions.ts";
import type { ContentBlock, Result, ToolAnnotations, ToolResult } from "../protocol/types.ts";
import { isObject, type JsonObject, pick } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import { loneTextOf, resultShapes, textResult } from "./content.ts";
import type { Context, MaybeAuth, MaybeTenant } from "./context.ts";
import {
  DEFINITION_FIELDS,
  DESCRIPTIVE_FIELDS,
  type Definition,
  type Handler,
  Item,
  type Runnable,
  type TaskPolicy,
} from "./item.ts";
import { type Quota, quotaShape } from "./quota.ts";
import { structuredResult, withBinaries } from "./serialized-results.ts";
import { shapes } from "./shapes.ts";
import { type ArgumentRules, type CallOrigin, type Settled, ToolInput } from "./tool-input.ts";
import { JsonResult, type ResultExtras, ToolOutput } from "./tool-result.ts";

export interface ToolDefinition<
  I = Schema,
  O = Schema,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  T extends MaybeTenant = MaybeTenant,
> extends Definition<C, A, T> {
  /** The schema of the arguments. If it is left out, the tool takes none. */
  input?: I;
  /**
   * The schema of the result. The handler returns a value of this type, which is validated and stripped of undeclared
   * fields.
   */
  output?: O;
  annotations?: ToolAnnotations | undefined;
  /**
   * Whether the tool runs as a background task, for clients that have the tasks extension. `true` means `"optional"`.
   */
  task?: boolean | "optional" | "required" | Partial<TaskPolicy> | undefined;
  /** How long the handler may run in one round. Past it `ctx.signal` aborts, and the model is told. */
  timeoutMs?: number | undefined;
  /** How many calls may run in a window of time, on all replicas together. */
  quota?: Quota<C, A, T> | undefined;
  /** The most characters of a result. Longer text is cut, and longer output is an error. Default: `limits.resultChars`. */
  resultChars?: number | undefined;
}

/** The arguments that a handler gets from its `input`. */
export type Arguments<I> = I extends Schema ? OutputOf<I> : Record<string, never>;

export type ToolHandler<
  I = undefined,
  O = undefined,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
> = (
  args: Arguments<I>,
  ctx: Context<C, A, L, T>,
) => O extends Schema
  ? Output<"With output, return its value, or toolResult(value, { text, content })", InputOf<O>>
  : Content<"Return a string or { content }. To return data, give the tool an output schema">;

// The compiler prints a type's arguments in its error, so `_Advice` is on the first line that a mistaken handler gets.
type Content<_Advice> = string | ToolResult | Later<string | ToolResult>;
type Output<_Advice, Value> = Value | ToolOutput<Value> | ErrorResult | Later<Value | ToolOutput<Value> | ErrorResult>;
/** `Promise` is named beside `PromiseLike`, since the compiler would otherwise explain a mismatch through `then`. */
type Later<Value> = Promise<Value> | PromiseLike<Value>;

/** A tool with `output` returns this for a failure. */
interface ErrorResult extends ToolResult {
  isError: true;
}

const NAME = /^[\w.-]{1,128}$/;
const DEFAULT_TASK: TaskPolicy = {
  required: false,
  asksFirst: false,
  durable: false,
  ttlMs: 3_600_000,
  pollIntervalMs: 1000,
};

const TOOL_FIELDS = {
  ...DEFINITION_FIELDS,
  input: () => shapes.any,
  output: () => shapes.any,
  annotations: () =>
    z.looseObject({
      title: shapes.text,
      readOnlyHint: shapes.flag,
      destructiveHint: shapes.flag,
      idempotentHint: shapes.flag,
      openWorldHint: shapes.flag,
    }),
  task: () =>
    z.union(
      [
        z.boolean(),
        z.enum(["optional", "required"]),
        z.strictObject({
          required: shapes.flag,
          asksFirst: shapes.flag,
          durable: shapes.flag,
          ttlMs: shapes.duration,
          pollIntervalMs: shapes.duration,
        }),
      ],
      'expected true, "required" or { required, asksFirst, durable, ttlMs, pollIntervalMs }',
    ),
  timeoutMs: () => shapes.duration,
  quota: quotaShape,
  resultChars: () => shapes.resultChars,
};

export function errorResult(text: string): Result {
  return { content: [{ type: "text", text }], isError: true };
}

/** A result with `isError` that a handler returned, on its way through the `around`s that must roll back. */
export class ReturnedError extends ToolError {
  readonly result: Result;

  constructor(result: Result) {
    const [first] = result.content as ContentBlock[];
    super(first?.type === "text" ? first.text : "The tool returned a result with isError");
    this.result = result;
  }
}

/** In a tool call a `ToolError` is a result for the model, whatever threw it. */
export function resultOfToolError(error: unknown): Result | undefined {
  if (error instanceof ReturnedError) return error.result;
  return error instanceof ToolError ? errorResult(error.message) : undefined;
}

export class Tool extends Item<ToolDefinition> implements Runnable {
  readonly kind = "tool";
  readonly timeoutMs: number | undefined;
  readonly task: TaskPolicy | undefined;
  readonly quota: Quota | undefined;
  readonly resultChars: number | undefined;
  readonly headerParams: readonly HeaderParam[];
  readonly resultOfError = resultOfToolError;
  readonly #input: ToolInput;
  readonly #output: Compiled | undefined;

  constructor(name: string, definition: ToolDefinition, handler: Handler) {
    super("Tool", name, TOOL_FIELDS, definition, handler);
    const { label } = this;
    if (typeof name !== "string" || !NAME.test(name)) {
      throw new TypeError(`${label}: a name is 1 to 128 letters, digits, "_", "-" or ".". Put other text in title`);
    }
    const { input, output, annotations, task, timeoutMs, quota, resultChars } = this.definition;
    this.timeoutMs = timeoutMs;
    this.quota = quota;
    this.resultChars = resultChars;
    this.task = task
      ? { ...DEFAULT_TASK, required: task === "required", ...(isObject(task) && pick(task, Object.keys(DEFAULT_TASK))) }
      : undefined;
    this.#input = explaining(`${label}, input`, () => new ToolInput(name, input, annotations));
    this.#output = output === undefined ? undefined : explaining(`${label}, output`, () => compileOutput(output));
    this.headerParams = this.#input.headerParams;
    this.copyRawSchemas();
  }

  get hasOutput(): boolean {
    return this.#output !== undefined;
  }

  withPrefix(prefix: string): Tool {
    return new Tool(prefix + this.key, this.definition, this.handler);
  }

  describe(revision: Revision): JsonObject {
    const listed = {
      name: this.key,
      ...pick(this.definition, DESCRIPTIVE_FIELDS),
      inputSchema: listedInput(this.#input.schema),
      outputSchema: this.#output && this.#listsOutput(revision) ? listedOutput(this.#output) : undefined,
      annotations: revision.toolAnnotations ? this.definition.annotations : undefined,
    };
    return downgradeItem(listed, revision);
  }

  /** What clients are known to refuse in the tool's listing. */
  findings(): Finding[] {
    return compiledFindings(this.key, this.#input.schema, this.#output);
  }

  settle(args: JsonObject, rules: ArgumentRules, origin: CallOrigin, isShown: boolean): MaybePromise<Settled> {
    return this.#input.settle(args, rules, origin, isShown);
  }

  resultOf(returned: unknown, revision: Revision): MaybePromise<MethodResult> {
    if (this.#output && !this.#isErrorResult(returned)) {
      const { value, beside } = returned instanceof ToolOutput ? returned : { value: returned, beside: undefined };
      return andThen(this.#output.validate(value), (output) => this.#structuredResult(output, beside, revision));
    }
    if (returned instanceof ToolOutput)
      throw new TypeError(
        `${this.label} returned toolResult(), but has no output schema. Add one, or return { content }`,
      );
    if (returned === undefined) return { content: [] };
    const text = typeof returned === "string" ? returned : loneTextOf(returned);
    if (text !== undefined) return textResult(text);
    if (returned instanceof JsonResult && (revision.anyOutput || revision.objectOutput)) return returned.serialize();
    const problem = `${this.label} has no output schema, so it must return a string or { content }`;
    const { content, structuredContent, ...rest } = checkUsage(resultShapes().tool, returned, problem);
    const fits = revision.anyOutput || (revision.objectOutput && isObject(structuredContent));
    const needsText = structuredContent !== undefined && content.length === 0;
    const result = {
      content: needsText
        ? [{ type: "text", text: wellFormed(JSON.stringify(structuredContent)) }]
        : content.map((block) => downgradeContent(block, revision)),
      structuredContent: fits ? structuredContent : undefined,
      ...rest,
    };
    return withBinaries(result, "content");
  }

  /**
   * Whether a handler with `output` returned an `isError` result. A failure has no value of the output's type to
   * return.
   */
  #isErrorResult(returned: unknown): boolean {
    const isShapedSo = isObject(returned) && returned.isError === true && Array.isArray(returned.content);
    return isShapedSo && !("isError" in propertiesOf(this.#output?.json ?? {}));
  }

  #structuredResult(output: Validation, beside: ResultExtras | undefined, revision: Revision): MethodResult {
    if (output.issues)
      throw new TypeError(
        `${this.label} returned a value that its output schema refuses: ${describeIssues(output.issues)}`,
      );
    const json = wellFormed(JSON.stringify(output.value) ?? "null");
    const isListed = this.#listsOutput(revision);
    if (!beside) return isListed ? structuredResult(json) : textResult(json);
    const { text, content = [], _meta } = checkUsage(resultShapes().beside, beside, `${this.label}, toolResult`);
    // Without structured output, the JSON text is all that carries the value.
    const texts = text === undefined ? [json] : isListed ? [text] : [json, text];
    const result = {
      content: [
        ...texts.map((each) => ({ type: "text", text: each })),
        ...content.map((block) => downgradeContent(block, revision)),
      ],
      // The value is copied, since it may be the handler's own object.
      structuredContent: isListed ? JSON.parse(json) : undefined,
      _meta,
    };
    return withBinaries(result, "content");
  }

  #listsOutput(revision: Revision): boolean {
    return revision.anyOutput || (revision.objectOutput && this.#output?.json.type === "object");
  }
}
