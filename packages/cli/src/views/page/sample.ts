interface Schema {
  type?: unknown;
  default?: unknown;
  const?: unknown;
  examples?: unknown[];
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  minimum?: number;
  properties?: Record<string, Schema>;
  required?: string[];
}

const BLANKS: Record<string, unknown> = { string: "", boolean: false, array: [] };

/** Makes arguments for the user to edit, with a value for each required field. */
export function sampleOf(given: object | undefined): unknown {
  const schema: Schema = given ?? {};
  const known = schema.default ?? schema.const ?? schema.examples?.[0] ?? schema.enum?.[0];
  if (known !== undefined) return known;
  const type = `${[schema.type].flat()[0]}`;
  if (type === "object")
    return Object.fromEntries((schema.required ?? []).map((name) => [name, sampleOf(schema.properties?.[name])]));
  if (type === "number" || type === "integer") return schema.minimum ?? 0;
  const branch = (schema.anyOf ?? schema.oneOf)?.[0];
  return branch ? sampleOf(branch) : (BLANKS[type] ?? null);
}
