import { type Json, listOf } from "./json.ts";

const STYLES: Record<string, string> = { ssv: "spaceDelimited", pipes: "pipeDelimited", tsv: "tabDelimited" };

/** Converts a Swagger 2.0 operation's parameters to the form that OpenAPI 3 has. */
export function upgrade(written: Json[], consumes: unknown): { parameters: Json[]; requestBody: Json | undefined } {
  const types = listOf(consumes).map(String);
  const parameters = written.filter((each) => each.in !== "body").map(upgradeParameter);
  const fields = parameters.filter((each) => each.in === "formData");
  const body = written.find((each) => each.in === "body");
  return {
    parameters: parameters.filter((each) => each.in !== "formData"),
    requestBody: body ? plainBody(body, types) : fields.length > 0 ? formBody(fields, types) : undefined,
  };
}

function upgradeParameter({ name, in: place, required, collectionFormat, ...schema }: Json): Json {
  const style = STYLES[String(collectionFormat)];
  return {
    name,
    in: place,
    required,
    style,
    explode: collectionFormat === "multi",
    description: schema.description,
    schema: schema.schema ?? schema,
  };
}

function plainBody({ schema, required, description }: Json, types: string[]): Json {
  const entries = (types.length > 0 ? types : ["application/json"]).map((type) => [type, { schema }]);
  return { required, description, content: Object.fromEntries(entries) };
}

function formBody(fields: Json[], types: string[]): Json {
  const hasFile = fields.some(({ schema }) => (schema as Json).type === "file");
  const isMultipart =
    hasFile ||
    (types.length > 0 &&
      types.every((type) => !type.includes("urlencoded")) &&
      types.some((type) => type.startsWith("multipart/")));
  const required = fields.filter((field) => field.required === true).map(({ name }) => name);
  const properties = Object.fromEntries(fields.map(({ name, schema }) => [name, schema]));
  const encoding = Object.fromEntries(fields.map(({ name, style, explode }) => [name, { style, explode }]));
  const type = isMultipart ? "multipart/form-data" : "application/x-www-form-urlencoded";
  return {
    required: required.length > 0,
    content: { [type]: { schema: { type: "object", properties, required }, encoding } },
  };
}
