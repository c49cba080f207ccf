import { type JsonObject, own } from "@tripod-mcp/schema";
import * as z from "zod";
import type { Context, MaybeAuth } from "../items/context.ts";
import type { ToolDefinition } from "../items/tool.ts";
import { checkUsage } from "../protocol/check.ts";
import { ToolError } from "../protocol/errors.ts";
import type { Bindings } from "./arguments.ts";
import type { ResultTrimmer } from "./results.ts";

/** What to change in one imported tool. */
export interface Customization<C = unknown, A extends MaybeAuth = MaybeAuth>
  extends Omit<ToolDefinition<never, never, C, A>, "input" | "output"> {
  name?: string | undefined;
  /** Asks the user before anything is sent. A function words the question. */
  confirm?: boolean | ((args: Record<string, unknown>) => string) | undefined;
  /** Arguments of this tool that the server sets. */
  bind?: Bindings<C, A> | undefined;
  /** Arguments of this tool that the model is not offered. */
  omit?: readonly string[] | undefined;
  /** Trims a successful reply. */
  result?: ResultTrimmer<C, A> | undefined;
}

/** The options that shape imported tools. `Info` is what a `customize` function is told of each. */
export interface ShapingOptions<Info, C = unknown, A extends MaybeAuth = MaybeAuth> {
  /** Arguments that the server sets from `ctx`, in every tool that has them. The model cannot see or replace one. */
  bind?: Bindings<C, A> | undefined;
  /** Arguments that the model is not offered, and cannot send. */
  omit?: readonly string[] | undefined;
  /** Changes to tools: an object by name, or a function of each tool. */
  customize?: Record<string, Customization<C, A>> | ((info: Info) => Customization<C, A> | undefined) | undefined;
}

const isFunction = (value: unknown): boolean => typeof value === "function";
const callback = z.custom(isFunction, "expected a function");
const bind = z.record(z.string(), z.custom(isFunction, "expected a function, such as (ctx) => ctx.tenant")).optional();
const omit = z.array(z.string()).optional();

/** The other fields are those of a tool's definition, and are checked when the tool is made. */
const customizationShape = z.looseObject({
  name: z.string().optional(),
  confirm: z.union([z.boolean(), callback], "expected true, or a function that words the question").optional(),
  bind,
  omit,
  result: callback.optional(),
});

/** The checks of `ShapingOptions`, to spread into the shape of a package's options. */
export const SHAPING_FIELDS: Record<keyof ShapingOptions<unknown>, z.ZodOptional> = {
  bind,
  omit,
  customize: z.union([callback, z.record(z.string(), z.looseObject({}))]).optional(),
};

/** Gives one tool's checked customization. Of `keys`, the names that it may be listed under, a later one wins. */
export function customizationOf<Info>(
  { customize = {} }: ShapingOptions<Info>,
  info: Info,
  keys: readonly string[],
  label: string,
): Customization {
  const given =
    typeof customize === "function" ? [customize(info)] : [...new Set(keys)].map((key) => own(customize, key));
  const checked = given.map((each) => checkUsage(customizationShape, each ?? {}, label) as Customization);
  return {
    ...Object.assign({}, ...checked),
    bind: Object.assign({}, ...checked.map((each) => each.bind)),
    omit: checked.flatMap((each) => each.omit ?? []),
  };
}

/** Asks the user if the customization says so, and throws unless they agree. `action` begins the default question. */
export async function requireConfirmation(
  { confirm }: Customization,
  action: string,
  args: JsonObject,
  ctx: Context,
): Promise<void> {
  if (!confirm) return;
  const question = confirm === true ? `${action} with ${JSON.stringify(args)}?` : confirm(args);
  if (!(await ctx.confirm(question))) throw new ToolError("The user did not confirm, so nothing was sent");
}
