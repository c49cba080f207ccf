import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { z } from "zod";
import { arkTypeValidator } from "./arktype.ts";
import { cached } from "./cache.ts";
import { FlaggedPatterns } from "./flagged-patterns.ts";
import type { Validation } from "./issues.ts";
import { type JsonObject, mapValues, throughJson } from "./json.ts";
import { jsonSchemaValidator } from "./json-schema.ts";
import { link, type Rule } from "./link.ts";
import { andThen, type MaybePromise } from "./maybe-promise.ts";
import { prepareKeywords } from "./raw-check.ts";
import { filler, stripper } from "./reshape.ts";
import { originalOf } from "./rewrite.ts";
import type { Schema } from "./types.ts";
import { type ValibotNode, valibotValidator } from "./valibot.ts";
import { branchesOf, dereference, propertiesOf, schemasIn, subschemas } from "./walk.ts";
import { zodValidator } from "./zod.ts";
import { runsUserCode } from "./zod-guard.ts";

/** A user's schema, converted once: the JSON Schema to list, and the check to run. */
export interface Compiled {
  readonly json: JsonObject;
  /** Whether a tool lists it in the form that clients accept. A raw schema is listed as written. */
  readonly isRewritten?: boolean;
  /** Whether a value that `validate` gives at once may be the very one that it got, which its owner can still change. */
  readonly sharesValues?: boolean;
  validate(value: unknown): MaybePromise<Validation>;
}

interface Converted extends Compiled {
  readonly vendor: string;
  /** As the library wrote it. */
  readonly declared: JsonObject;
}

type Standard = StandardSchemaV1.Props & Partial<StandardJSONSchemaV1.Props>;

/** These drop unknown keys themselves, unless a schema asks to keep them. Other libraries may keep them all. */
const STRIPPING_VENDORS = ["zod", "valibot"];

/** For arguments and forms, which are always objects. */
export const compileInput: (schema: Schema) => Compiled = /* @__PURE__ */ compiler((schema) => {
  const compiled = convert(schema, "input") ?? rawInput(schema as JsonObject);
  if (compiled.json.type !== "object")
    throw new Error("it must describe an object, such as z.object({ text: z.string() })");
  return { json: compiled.json, validate: compiled.validate, isRewritten: "vendor" in compiled };
});

/** For results, which are stripped to what the schema declares. */
export const compileOutput: (schema: Schema) => Compiled = /* @__PURE__ */ compiler((schema) => {
  const converted = convert(schema, "output");
  if (!converted) return rawOutput(schema as JsonObject);
  const { json, declared, vendor, validate } = converted;
  if (STRIPPING_VENDORS.includes(vendor)) return { json, validate, isRewritten: true };
  // Results are stripped by the declared schema. The listed form's empty `properties` would empty a free-form object.
  const strip = stripper(link(withFreeForms(declared)));
  return {
    json,
    isRewritten: true,
    sharesValues: true,
    validate(value) {
      const checked = validate(value);
      return andThen(checked, (result) => {
        if (result.issues) return result;
        return { value: checked instanceof Promise ? throughJson(strip(result.value)) : strip(result.value) };
      });
    },
  };
});

/** What `portableSchema` gave stands for its original. */
function compiler(compile: (schema: Schema) => Compiled): (schema: Schema) => Compiled {
  const asGiven = cached(compile);
  const rewritten = cached((schema) => ({ ...compile(schema), isRewritten: true }));
  return (schema) => {
    const original = originalOf(schema);
    return original ? rewritten(original) : asGiven(schema);
  };
}

/** Filling walks the value, which a schema with no defaults is spared. */
function fillerOf(schema: JsonObject, rule: Rule): (value: unknown) => unknown {
  return JSON.stringify(schema).includes('"default":') ? filler(rule) : (value) => value;
}

function rawInput(schema: JsonObject): Compiled {
  const { json, rule, validate } = readRaw(schema);
  const fill = fillerOf(schema, rule);
  return {
    json,
    validate: (value) => andThen(validate(value), (result) => (result.issues ? result : { value: fill(value) })),
  };
}

function rawOutput(schema: JsonObject): Compiled {
  const { json, rule, validate } = readRaw(schema);
  const strip = stripper(rule);
  const fill = fillerOf(schema, rule);
  return {
    json,
    sharesValues: true,
    validate(value) {
      const kept = fill(strip(value)) ?? null;
      const checked = validate(kept);
      if (!(checked instanceof Promise)) return checked;
      // The validator is still loading.
      const copy = throughJson(kept);
      return checked.then(() => validate(copy));
    },
  };
}

function readRaw(schema: JsonObject): Compiled & { rule: Rule } {
  const written = link(schema, prepareKeywords);
  const json = listable(schema);
  const rule = json.type === schema.type ? written : { type: json.type, allOf: [written] };
  return { json, rule, validate: jsonSchemaValidator(rule) };
}

/** ArkType writes its "object", which takes any keys, with an empty `properties`. */
function withFreeForms(json: JsonObject): JsonObject {
  const copy = structuredClone(json);
  for (const { schema } of subschemas(copy))
    if (Object.keys(propertiesOf(schema)).length === 0) delete schema.properties;
  return copy;
}

/** Undefined for raw JSON Schema. */
function convert(schema: Schema, side: "input" | "output"): Converted | undefined {
  const standard: Standard | undefined = schema["~standard"];
  if (standard === undefined) return undefined;
  const { vendor } = standard;
  const flagged = new FlaggedPatterns();
  const converted = (declared: JsonObject, validate: Compiled["validate"]): Converted => ({
    vendor,
    declared,
    json: listable(flagged.removeFrom(declared)),
    validate,
  });
  if (vendor === "zod" && "safeParseAsync" in schema) {
    let mayAwait = false;
    const override = ({ zodSchema }: { zodSchema: z.core.$ZodType }): void => {
      mayAwait ||= runsUserCode(zodSchema);
      for (const { _zod } of [zodSchema, ...(zodSchema._zod.def.checks ?? [])])
        flagged.note((_zod.def as { pattern?: RegExp }).pattern);
    };
    const declared = toJsonSchema(standard, side, { override });
    return converted(declared, zodValidator(schema as object as z.ZodType, mayAwait));
  }
  if (vendor === "valibot") {
    // The wrapper hides the schema, but conversion shows each part of it, the outermost last.
    let outermost: ValibotNode | undefined;
    const overrideSchema = ({ valibotSchema }: { valibotSchema: ValibotNode }): void => {
      outermost = valibotSchema;
    };
    // Valibot refuses to list a step that JSON Schema has no word for, such as `check` or `trim`. It still runs it.
    const overrideAction = (step: { valibotAction: JsonObject; jsonSchema: unknown }): unknown => {
      flagged.note(step.valibotAction.requirement);
      return step.jsonSchema;
    };
    const declared = toJsonSchema(standard, side, { overrideAction, overrideSchema });
    return converted(declared, valibotValidator(standard, outermost));
  }
  if (vendor !== "arktype") return converted(toJsonSchema(standard, side), (value) => standard.validate(value));
  JSON.stringify((schema as JsonObject).json, (_key, part: unknown) => {
    flagged.note(part);
    return part;
  });
  return converted(toJsonSchema(standard, side), arkTypeValidator(standard, schema));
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
