// These shapes read an upstream's list entries and results leniently. A faulty optional field is dropped, and the rest is kept.
import * as z from "zod";
import { isObject, type Json, withoutNulls } from "./json.ts";

const optional = <T extends z.ZodType>(shape: T) => shape.optional().catch(undefined);
const text = optional(z.string());
const flag = optional(z.boolean());
const object = z.custom<Json>(isObject);
const labels = {
  title: text,
  description: text,
  icons: optional(z.array(z.looseObject({ src: z.string() }))),
  _meta: optional(object),
};
const resourceFields = {
  ...labels,
  name: optional(z.string().min(1)),
  mimeType: text,
  annotations: optional(
    z.object({
      audience: optional(z.array(z.enum(["user", "assistant"]))),
      priority: optional(z.number().min(0).max(1)),
      lastModified: text,
    }),
  ),
};

export const toolShape = z.object({
  ...labels,
  name: z.string().min(1),
  inputSchema: object.catch({}).transform((schema): Json => ({ type: "object", ...mendSchema(schema) })),
  outputSchema: optional(object.transform(mendSchema)),
  annotations: optional(
    z.looseObject({
      title: text,
      readOnlyHint: flag,
      destructiveHint: flag,
      idempotentHint: flag,
      openWorldHint: flag,
    }),
  ),
});

export const promptShape = z.object({
  ...labels,
  name: z.string().min(1),
  arguments: z.array(z.object({ name: z.string(), title: text, description: text, required: flag })).nullish(),
});

export const resourceShape = z.object({ ...resourceFields, uri: z.string(), size: optional(z.int().min(0)) });
export const templateShape = z.object({ ...resourceFields, uriTemplate: z.string() });

export const completionShape = z.object({
  values: z.array(z.string()).catch([]),
  total: optional(z.int()),
  hasMore: flag,
});

/** Clients refuse a whole list over one schema whose `properties` or `required` has the wrong type. */
function mendSchema(schema: Json): Json {
  const { properties, required } = schema;
  const kept = withoutNulls(schema);
  if (isObject(properties))
    kept.properties = Object.fromEntries(
      Object.entries(properties).map(([name, each]) => [
        name,
        isObject(each) ? each : each === false ? { not: {} } : {},
      ]),
    );
  else delete kept.properties;
  if (Array.isArray(required)) kept.required = required.filter((name) => typeof name === "string");
  else delete kept.required;
  return kept;
}

/** These fields of a result hold parts that the specification defines. Any other may hold the upstream's own data. */
const RESULT_PARTS = new Set(["content", "contents", "messages", "resource", "annotations"]);

/** Removes from a result, in place, the nulls that stand for missing fields. */
export function mendResult(result: Json): void {
  for (const field in result) {
    const value = result[field];
    if (value === null) delete result[field];
    else if (typeof value === "object" && RESULT_PARTS.has(field))
      for (const part of Array.isArray(value) ? value : [value]) if (isObject(part)) mendResult(part);
  }
}
