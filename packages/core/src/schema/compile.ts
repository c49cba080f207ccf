import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { z } from "zod";
import { isObject, type JsonObject, mapValues, throughJson } from "../util/json.ts";
import { andThen, type MaybePromise } from "../util/maybe-promise.ts";
import type { Validation } from "./issues.ts";
import { jsonSchemaValidator } from "./json-schema.ts";
import { checkRawSchema } from "./raw-check.ts";
import { fillDefaults, stripUndeclared } from "./reshape.ts";
import type { Schema } from "./types.ts";
import { branchesOf, dereference, propertiesOf, schemasIn, subschemas } from "./walk.ts";
import { runsUserCode, zodValidator } from "./zod.ts";

/** A user's schema, converted once: the JSON Schema to list, and the check to run. */
export interface Compiled {
  readonly json: JsonObject;
  validate(value: unknown): MaybePromise<Validation>;
}

type Standard = StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>;

/** These drop unknown keys themselves, unless a schema asks to keep them. Other libraries may keep them all. */
const STRIPPING_VENDORS = ["zod", "valibot"];

/** Valibot refuses to list a step that JSON Schema has no word for, such as `check` or `trim`. It still runs it. */
const VALIBOT_OPTIONS = { overrideAction: ({ jsonSchema }: { jsonSchema: unknown }): unknown => jsonSchema };

/** For arguments and forms, which are always objects. */
export function compileInput(schema: Schema): Compiled {
  const converted = convert(schema, "input");
  const json = listable(converted?.json ?? rawOf(schema));
  if (json.type !== "object") throw new Error("it must describe an object, such as z.object({ text: z.string() })");
  if (converted) return { json, validate: converted.validate };
  const validate = jsonSchemaValidator(json);
  return {
    json,
    validate: (value) =>
      andThen(validate(value), (result) => (result.issues ? result : { value: fillDefaults(value, json) })),
  };
}

/** For results, which are stripped to what the schema declares. */
export function compileOutput(schema: Schema): Compiled {
  const converted = convert(schema, "output");
  const declared = converted?.json ?? rawOf(schema);
  const json = listable(declared);
  if (converted && STRIPPING_VENDORS.includes(converted.vendor)) return { json, validate: converted.validate };
  // Not by the listed form, whose empty `properties` would strip a free-form object bare.
  const kept = converted ? withFreeForms(declared) : declared;
  const strip = (value: unknown): unknown => stripUndeclared(throughJson(value), kept);
  if (converted) {
    return {
      json,
      validate: (value) =>
        andThen(converted.validate(value), (result) => (result.issues ? result : { value: strip(result.value) })),
    };
  }
  const validate = jsonSchemaValidator(json);
  return { json, validate: (value) => validate(fillDefaults(strip(value), json) ?? null) };
}

/** ArkType writes its "object", which takes any keys, with an empty `properties`. */
function withFreeForms(json: JsonObject): JsonObject {
  const copy = structuredClone(json);
  for (const { schema } of subschemas(copy))
    if (Object.keys(propertiesOf(schema)).length === 0) delete schema.properties;
  return copy;
}

function standardOf(schema: Schema): Standard | undefined {
  return schema?.["~standard"];
}

/** Undefined for raw JSON Schema. */
function convert(schema: Schema, side: "input" | "output"): (Compiled & { vendor: string }) | undefined {
  const standard = standardOf(schema);
  if (standard === undefined) return undefined;
  const { vendor } = standard;
  if (vendor !== "zod" || !("safeParseAsync" in schema)) {
    const json = toJsonSchema(standard, side, vendor === "valibot" ? VALIBOT_OPTIONS : undefined);
    return { vendor, json, validate: (value) => standard.validate(value) };
  }
  let mayAwait = false;
  const override = ({ zodSchema }: { zodSchema: z.core.$ZodType }): void => {
    mayAwait ||= runsUserCode(zodSchema);
  };
  const json = toJsonSchema(standard, side, { override });
  return { vendor, json, validate: zodValidator(schema as object as z.ZodType, mayAwait) };
}

function toJsonSchema(
  { vendor, jsonSchema }: Standard,
  side: "input" | "output",
  libraryOptions?: JsonObject,
): JsonObject {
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
    return json;
  } catch (cause) {
    const problem = cause instanceof Error ? cause.message : String(cause);
    throw new Error(
      `it cannot be listed as JSON Schema (${problem}). Use types that JSON has, such as an ISO string for a date`,
      { cause },
    );
  }
}

function rawOf(schema: unknown): JsonObject {
  if (!isObject(schema))
    throw new Error("it must be a schema, such as z.object({ text: z.string() }), or raw JSON Schema");
  if ([...Object.values(schema), ...Object.values(propertiesOf(schema))].some((value) => standardOf(value as Schema))) {
    throw new Error("it is a plain object of schemas. Wrap it, as in z.object({ text: z.string() })");
  }
  const json = throughJson(schema) as JsonObject;
  checkRawSchema(json);
  return json;
}

/** Strict clients want `type: "object"` at the root, and a `properties` whose members are all objects. */
function listable(original: JsonObject): JsonObject {
  const json = dereference(original, original);
  if (!describesObject(json, original)) return json;
  const properties = mapValues(propertiesOf(json), (property) =>
    property === true ? {} : property === false ? { not: {} } : property,
  );
  return { type: "object", ...json, properties };
}

function describesObject(schema: JsonObject, root: JsonObject): boolean {
  if (schema.type !== undefined) return schema.type === "object";
  const isObjectPart = (part: JsonObject): boolean => describesObject(dereference(part, root), root);
  const branches = branchesOf(schema);
  return (
    "properties" in schema ||
    schemasIn(schema.allOf).some(isObjectPart) ||
    (branches.length > 0 && branches.every(isObjectPart))
  );
}
