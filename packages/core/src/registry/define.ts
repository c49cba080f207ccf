import type { NoBareShape, Schema } from "@tripod-mcp/schema";
import type { Context, MaybeAuth, MaybeTenant } from "../items/context.ts";
import type { Access, Handler, Item, ItemKind } from "../items/item.ts";
import { Prompt, type PromptDefinition, type PromptHandler } from "../items/prompt.ts";
import { type ResourceDefinition, type ResourceHandler, ResourceItem } from "../items/resource.ts";
import { Tool, type ToolDefinition, type ToolHandler } from "../items/tool.ts";
import type { ToolResult } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import { RelayedTool, type RelayedToolDefinition } from "./relayed-tool.ts";

declare const NEEDS: unique symbol;

/** Carries, as a type alone, the `ctx` that something's handlers need. It fits any server that gives at least that. */
export interface Needs<C, A extends MaybeAuth, L, T extends MaybeTenant = MaybeTenant> {
  readonly [NEEDS]?: (ctx: Context<C, A, L, T>) => void;
}

/** A tool, a prompt or a resource for a provider to give. It is checked and compiled when it is first given. */
export interface Defined<
  Kind extends ItemKind = ItemKind,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
> extends Needs<C, A, L, T> {
  readonly kind: Kind;
  /** Its name, URI or URI template. */
  readonly name: string;
  readonly definition: object;
  readonly handler: unknown;
  readonly isRelayed?: boolean;
}

/** Defines a tool for a provider. It takes what `server.tool` takes. */
export function defineTool<
  const I extends Schema | undefined = undefined,
  const O extends Schema | undefined = undefined,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
  Library = never,
>(
  name: string,
  definition: ToolDefinition<I, O, C, A, T> & NoBareShape<Library>,
  handler: ToolHandler<NoInfer<I>, NoInfer<O>, C, A, L, T>,
): Defined<"tool", C, A, L, T> {
  return { kind: "tool", name, definition, handler };
}

/** Defines a tool that another server runs. Its schemas, arguments and results pass as they are, with no validation. */
export function defineRelayedTool<
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
>(
  name: string,
  definition: RelayedToolDefinition & Access<C, A, T>,
  handler: (args: JsonObject, ctx: Context<C, A, L, T>) => MaybePromise<ToolResult>,
): Defined<"tool", C, A, L, T> {
  return { kind: "tool", name, definition, handler, isRelayed: true };
}

/** Defines a prompt for a provider. It takes what `server.prompt` takes. */
export function definePrompt<
  const I extends Schema | undefined = undefined,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
  Library = never,
>(
  name: string,
  definition: PromptDefinition<I, C, A, T> & NoBareShape<Library>,
  handler: PromptHandler<NoInfer<I>, C, A, L, T>,
): Defined<"prompt", C, A, L, T> {
  return { kind: "prompt", name, definition, handler };
}

/** Defines a resource or a template for a provider. It takes what `server.resource` takes. */
export function defineResource<
  const U extends string,
  const I extends Schema | undefined = undefined,
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
  Library = never,
>(
  uri: U,
  definition: ResourceDefinition<NoInfer<U>, I, C, A, T> & NoBareShape<Library>,
  handler: ResourceHandler<NoInfer<U>, NoInfer<I>, C, A, L, T>,
): Defined<"resource", C, A, L, T> {
  return { kind: "resource", name: uri, definition, handler };
}

const CLASSES = { tool: Tool, prompt: Prompt, resource: ResourceItem };

/** Checks and compiles a definition. A mistake throws. */
export function compileItem({ kind, name, definition, handler, isRelayed }: Defined): Item {
  return new (isRelayed ? RelayedTool : CLASSES[kind])(name, definition as never, handler as Handler) as Item;
}
