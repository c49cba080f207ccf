import { type Context, type Defined, defineRelayedTool, portableSchema, type ToolResult } from "@tripod-mcp/core";
import {
  boundValues,
  type Customization,
  customizationOf,
  HiddenArguments,
  requireConfirmation,
  trimmedResult,
} from "@tripod-mcp/core/shaping";
import { encodeHeaderValue, headerParamsOf, valueAt } from "@tripod-mcp/core/toolkit";
import type * as z from "zod";
import { accessOf } from "./access.ts";
import type { Target } from "./call.ts";
import type { toolShape } from "./entries.ts";
import { digestOf, type Json, objectsIn, parseJson, withoutNulls } from "./json.ts";
import type { Settings, Strings, UpstreamItem } from "./options.ts";

export type Tool = z.output<typeof toolShape>;

export interface ImportedTool {
  readonly defined: Defined;
  /** The names of `bind` and `omit` that the tool has as arguments. */
  readonly hiddenNames: ReadonlySet<string>;
}

const MAX_NAME_LENGTH = 128;
const SUFFIX_LENGTH = 8;

export function withValidCharacters(name: string): string {
  return name.replace(/[^\w.-]/g, "_");
}

/**
 * Gives the name to list, without the prefix. It ends in a digest of the upstream's name if it would otherwise lose
 * letters, be too long, or be another tool's too.
 */
export function listedNameOf(name: string, prefix: string, isAmbiguous: boolean): string {
  const valid = withValidCharacters(name);
  const room = MAX_NAME_LENGTH - prefix.length;
  if (valid.length <= room && (valid === name || (!isAmbiguous && /^[ -~]*$/.test(name)))) return valid;
  const stem = valid.replace(/^_+|_+$/g, "") || "tool";
  return `${stem.slice(0, room - SUFFIX_LENGTH - 1)}_${digestOf(name).slice(0, SUFFIX_LENGTH)}`;
}

/** Defines one of the upstream's tools, as `bind`, `omit` and `customize` shape it. It throws if the tool must be left out. */
export function importTool(
  settings: Settings,
  tool: Tool,
  listedName: string,
  forward: (ctx: Context, target: Target) => Promise<Json>,
): ImportedTool {
  const { name, inputSchema, outputSchema, annotations, ...labels } = tool;
  const { prefix, portableSchemas } = settings;
  const item: UpstreamItem = { kind: "tool", name, annotations };
  const custom: Customization = customizationOf(settings, item, [name, listedName, prefix + listedName], "customize");
  const { name: rename = listedName, confirm: _confirm, bind = {}, omit = [], result: trim, ...own } = custom;
  const bindings = { ...settings.bind, ...bind };
  const names = [...(settings.omit ?? []), ...omit, ...Object.keys(settings.bind ?? {}), ...Object.keys(bind)];
  const hidden = new HiddenArguments(inputSchema, names);
  const unbound = Object.keys(bind).find((each) => !hidden.matched.has(each));
  if (unbound !== undefined) throw new Error(`it has no argument ${JSON.stringify(unbound)}, which customize binds`);
  const mirrored = headerParamsOf(inputSchema);
  const listed = (schema: Json, side: "input" | "output"): Json =>
    portableSchemas ? portableOf(schema, side) : schema;
  const definition = {
    ...labels,
    // A name that has lost letters no longer says what the tool does.
    title: labels.title ?? (rename === listedName && listedName !== withValidCharacters(name) ? name : undefined),
    ...withoutNulls(own),
    annotations: own.annotations ? { ...annotations, ...own.annotations } : annotations,
    _meta: own._meta ? { ...labels._meta, ...own._meta } : labels._meta,
    inputSchema: listed(hidden.schema, "input"),
    outputSchema: outputSchema && !trim ? listed(outputSchema, "output") : undefined,
    ...accessOf(settings, item, own),
  };
  const defined = defineRelayedTool(prefix + rename, definition, async (args, ctx) => {
    const sent = names.length > 0 ? hidden.apply(args, await boundValues(bindings, hidden.matched, ctx)) : args;
    if (custom.confirm) await requireConfirmation(custom, `Call ${prefix + rename}`, args, ctx);
    const params = { name, arguments: sent };
    const result = await forward(ctx, { method: "tools/call", params, headers: headersOf(mirrored, sent) });
    result.content ??= [];
    return trim && !result.isError ? trimmedResult(trim, replyOf(result), ctx) : (result as unknown as ToolResult);
  });
  return { defined, hiddenNames: hidden.matched };
}

function headersOf(mirrored: ReturnType<typeof headerParamsOf>, args: unknown): Strings {
  const headers: Strings = {};
  for (const { lowerCaseName, path } of mirrored) {
    const value = valueAt(args, path);
    if (["string", "number", "boolean"].includes(typeof value))
      headers[lowerCaseName] = encodeHeaderValue(String(value));
  }
  return headers;
}

/** Gives a result's structured content, or else its text, which is parsed if it is JSON. */
function replyOf({ structuredContent, content }: Json): unknown {
  if (structuredContent !== undefined) return structuredContent;
  const text = objectsIn(content)
    .flatMap((block) => block.text ?? [])
    .join("\n");
  return parseJson(text) ?? text;
}

/** A schema that cannot be rewritten is listed as it is, so that the other tools are still listed. */
function portableOf(schema: Json, side: "input" | "output"): Json {
  try {
    return portableSchema(schema, side);
  } catch {
    return schema;
  }
}
