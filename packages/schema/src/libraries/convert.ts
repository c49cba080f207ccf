import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import { type JsonObject, throughJson } from "../json.ts";
import type { Side, StandardSchema, Validate } from "../types.ts";
import type { Adapter } from "./adapter.ts";
import { arkTypeAdapter } from "./arktype.ts";
import { FlaggedPatterns } from "./flagged-patterns.ts";
import { valibotAdapter } from "./valibot.ts";
import { zodAdapter } from "./zod.ts";

const ADAPTERS: readonly Adapter[] = [zodAdapter, valibotAdapter, arkTypeAdapter];

export interface Converted {
  /** The JSON Schema that the library gives. */
  readonly declared: JsonObject;
  readonly validate: Validate;
  readonly warning: string | undefined;
}

/** Converts a library's schema to JSON Schema, and gives its validator with the library's guard attached. */
export function convert(schema: StandardSchema, side: Side): Converted {
  const adapter = ADAPTERS.find((each) => each.handles(schema));
  const flagged = new FlaggedPatterns();
  const conversion = adapter?.prepare(schema, flagged);
  const declared = flagged.removeFrom(toJsonSchema(schema, side, conversion?.libraryOptions));
  if (!adapter || !conversion)
    return { declared, validate: (value) => schema["~standard"].validate(value), warning: undefined };
  const { validate, isGuarded } = conversion.finish();
  return { declared, validate, warning: isGuarded ? undefined : unguardedWarning(adapter.name) };
}

function unguardedWarning(library: string): string {
  return `The guard that bounds the work of validation could not attach to ${library}. Values are still validated, but a large invalid one can take much time and memory. Use a version of ${library} that @tripod-mcp/schema declares, and pass its schemas as the manual shows`;
}

function toJsonSchema(schema: StandardSchema, side: Side, libraryOptions: JsonObject | undefined): JsonObject {
  const { vendor, jsonSchema }: Partial<StandardJSONSchemaV1.Props> = schema["~standard"];
  if (jsonSchema === undefined) {
    const remedy =
      vendor === "valibot"
        ? "Wrap it in toStandardJsonSchema() from @valibot/to-json-schema"
        : "Use a library with Standard JSON Schema, such as Zod 4.2 or later (not zod/mini), or raw JSON Schema";
    throw new Error(`this ${vendor} schema cannot be listed as JSON Schema. ${remedy}`);
  }
  try {
    // 2020-12 is MCP's default dialect, and validators in older clients refuse a schema that names it.
    const { $schema: _dialect, ...json } = jsonSchema[side]({ target: "draft-2020-12", libraryOptions });
    // A value that JSON cannot hold must fail now, and not when a client first asks for the list.
    return throughJson(json) as JsonObject;
  } catch (cause) {
    const problem = cause instanceof Error ? cause.message : String(cause);
    throw new Error(
      `it cannot be listed as JSON Schema (${problem}). Use types that JSON has, such as an ISO string for a date`,
      { cause },
    );
  }
}
