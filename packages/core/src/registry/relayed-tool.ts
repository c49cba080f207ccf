import { type Finding, repairerOf, toolFindings } from "@tripod-mcp/schema";
import { headerParamsOf } from "../items/header-params.ts";
import type { Access, Handler } from "../items/item.ts";
import { Tool, type ToolDefinition } from "../items/tool.ts";
import { type ArgumentRules, invalidArguments, type Settled } from "../items/tool-input.ts";
import { explaining } from "../protocol/check.ts";
import { downgradeItem } from "../protocol/downgrade.ts";
import type { HeaderParam } from "../protocol/mirrored-headers.ts";
import type { Revision } from "../protocol/revisions.ts";
import { isObject, type JsonObject, throughJson } from "../util/json.ts";

/** A tool as another server lists it, and who may use it here. */
export interface RelayedToolDefinition extends Omit<ToolDefinition, "input" | "output" | keyof Access> {
  inputSchema: JsonObject;
  outputSchema?: JsonObject | undefined;
}

/** A tool that another server runs. That server validates arguments and results, so nothing is filled in or stripped here. */
export class RelayedTool extends Tool {
  override readonly headerParams: readonly HeaderParam[];
  readonly #schemas: Pick<RelayedToolDefinition, "inputSchema" | "outputSchema">;

  constructor(name: string, { inputSchema, outputSchema, ...definition }: RelayedToolDefinition, handler: Handler) {
    super(name, definition, handler);
    if (!isObject(inputSchema) || inputSchema.type !== "object")
      throw new TypeError(`${this.label}: inputSchema must be JSON Schema with type "object"`);
    this.#schemas = throughJson({ inputSchema, outputSchema }) as RelayedToolDefinition;
    this.headerParams = explaining(`${this.label}, inputSchema`, () => headerParamsOf(inputSchema));
  }

  override get hasOutput(): boolean {
    return this.#schemas.outputSchema !== undefined;
  }

  override withPrefix(prefix: string): Tool {
    return new RelayedTool(prefix + this.key, { ...this.definition, ...this.#schemas }, this.handler);
  }

  override describe(revision: Revision): JsonObject {
    const { inputSchema, outputSchema } = this.#schemas;
    const fits = revision.anyOutput || (revision.objectOutput && outputSchema?.type === "object");
    const listed = { ...super.describe(revision), inputSchema, outputSchema: fits ? outputSchema : undefined };
    return downgradeItem(listed, revision);
  }

  override findings(): Finding[] {
    return toolFindings({ name: this.key, ...this.#schemas });
  }

  /** The other server may itself take "true" for true, so what middleware judges is repaired here first. */
  override settle(
    sent: JsonObject,
    { isStrict, ...rules }: ArgumentRules,
    _origin: unknown,
    isShown: boolean,
  ): Settled {
    if (!isShown) return { args: sent, value: sent };
    const { value, refusals } = repairerOf(this.#schemas.inputSchema).all(sent, { ...rules, dropsBlanks: false });
    if (refusals.length > 0) throw invalidArguments(this.key, refusals);
    if (isStrict && value !== sent)
      throw invalidArguments(this.key, [{ message: "they do not have the names and types that the tool lists" }]);
    return { args: value, value };
  }
}
