import type { ContentBlock, PromptMessage, Resource, ResourceContents, Result } from "../protocol/types.ts";
import type { JsonObject } from "../util/json.ts";
import type { MaybePromise } from "../util/maybe-promise.ts";
import type { Context, MaybeAuth, MaybeTenant, RequestContext } from "./context.ts";
import type { PromptDefinition } from "./prompt.ts";
import type { ResourceDefinition } from "./resource.ts";
import type { ToolDefinition } from "./tool.ts";

/** A result, or else the questions or the task handle that was sent in its place. */
type OrPending<Complete> =
  | (Complete & { resultType?: undefined })
  | ({ resultType: "input_required" | "task" } & { [Field in keyof Complete]?: undefined });

type Page<Field extends string, T> = Record<Field, T[]> & { nextCursor?: string };

interface Listed extends JsonObject {
  name: string;
}

/** The methods whose params and results middleware sees with their types. */
interface TypedMethods {
  "tools/call": {
    params: { name: string; arguments?: JsonObject | null };
    result: OrPending<{ content: ContentBlock[]; structuredContent?: unknown; isError?: boolean }>;
  };
  "prompts/get": {
    params: { name: string; arguments?: JsonObject | null };
    result: OrPending<{ messages: PromptMessage[] }>;
  };
  "resources/read": { params: { uri: string }; result: OrPending<{ contents: ResourceContents[] }> };
  "resources/subscribe": { params: { uri: string }; result: unknown };
  "tools/list": { params: unknown; result: Page<"tools", Listed> };
  "prompts/list": { params: unknown; result: Page<"prompts", Listed> };
  "resources/list": { params: unknown; result: Page<"resources", Resource> };
  "resources/templates/list": { params: unknown; result: Page<"resourceTemplates", Listed & { uriTemplate: string }> };
}

type WithMethod<Base, Method, Params> = Omit<Base, "method" | "params"> & {
  readonly method: Method;
  readonly params: Readonly<Params>;
  /** The task's id when middleware runs again around a task's work, and undefined around a request. */
  readonly taskId: string | undefined;
};

/**
 * A request, as middleware sees it. A test of `method` narrows `params`. TypeScript cannot rule out "any other method"
 * by such a test, so its params are typed to add nothing to the union.
 */
export type MiddlewareContext<C = unknown, A extends MaybeAuth = MaybeAuth, T extends MaybeTenant = MaybeTenant> =
  | {
      [M in keyof TypedMethods]: WithMethod<RequestContext<C, A, T>, M, TypedMethods[M]["params"] & JsonObject>;
    }[keyof TypedMethods]
  | WithMethod<RequestContext<C, A, T>, string, Record<string, never>>;

type TypedResult<Ctx> = Ctx extends { method: infer M extends keyof TypedMethods } ? TypedMethods[M]["result"] : never;

/** Serves the request. Pass it `ctx` after a test of `ctx.method`, and the result has that method's type. */
export interface Next {
  (): Promise<Result>;
  <Ctx extends { method: string }>(
    ctx: Ctx,
  ): Promise<[TypedResult<Ctx>] extends [never] ? Result : TypedResult<Ctx> & Result>;
}

/** Wraps a request. It returns a result of its own, or else what `next` gave is sent. */
export type Middleware<C = unknown, A extends MaybeAuth = MaybeAuth, T extends MaybeTenant = MaybeTenant> = (
  ctx: MiddlewareContext<C, A, T>,
  next: Next,
) => MaybePromise<Result | undefined> | MaybePromise<void>;

/** The item that is about to run. `name` is the name or URI that the request used, with any prefix. */
export type RunningItem = { readonly name: string } & (
  | { readonly kind: "tool"; readonly definition: Readonly<ToolDefinition> }
  | { readonly kind: "prompt"; readonly definition: Readonly<PromptDefinition> }
  | { readonly kind: "resource"; readonly definition: Readonly<ResourceDefinition> }
);

/** A run of a handler, as `around` sees it. */
export interface AroundContext<
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  T extends MaybeTenant = MaybeTenant,
> extends RequestContext<C, A, T>,
    Pick<Context<C, A, L, T>, "callId" | "taskId" | "locals" | "defer"> {
  readonly item: RunningItem;
  /** The arguments or variables, validated. */
  readonly args: unknown;
  /** The key of the `ctx.once` whose work is being wrapped, or undefined around a handler. */
  readonly onceKey: string | undefined;
}

declare const LOCALS: unique symbol;

/** What `run` resolves to. Return it from `around`, and handlers get the type of the values that were passed. */
export interface Ran<Values> {
  readonly [LOCALS]: Values;
}

/** Wraps each run of a handler. `run` adds its values to `ctx.locals`, and rejects unless the handler succeeded. */
export type Around<
  C = unknown,
  A extends MaybeAuth = MaybeAuth,
  L = unknown,
  Values = unknown,
  T extends MaybeTenant = MaybeTenant,
> = (
  ctx: AroundContext<C, A, L, T>,
  run: <Given extends object = object>(values?: Given) => Promise<Ran<Given>>,
) => MaybePromise<Ran<Values>> | MaybePromise<void>;
