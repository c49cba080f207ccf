import { BODY_KINDS, type BodyFormat, FILE_SCHEMA, kindOf } from "./bodies.ts";
import type { Document } from "./document.ts";
import { isJsonType, type Json, listOf, objectOf, textOf } from "./json.ts";
import { portableName, withHash } from "./names.ts";
import type { Operation } from "./operations.ts";
import { RequestSchemas } from "./schemas.ts";
import type { Style } from "./styles.ts";
import { upgrade } from "./swagger.ts";

const PLACES = ["path", "query", "header", "cookie"] as const;
/** Headers that carry credentials, or steer the request. They are never arguments, whatever a document says. */
const RESERVED_HEADER =
  /^(accept|accept-encoding|authorization|connection|content-length|content-type|cookie|expect|forwarded|host|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*|x-forwarded-.*|x-(http-)?method(-override)?)$/i;

export interface Parameter extends Style {
  readonly place: (typeof PLACES)[number];
  readonly argument: string;
  readonly isJson: boolean;
  readonly allowReserved: boolean;
}

interface BodyPlan extends BodyFormat {
  readonly isRequired: boolean;
  /** The one argument that is the body, or the argument of each field. */
  readonly from: string | ReadonlyMap<string, string>;
}

/** An operation's arguments, and where each goes in a request. */
export interface Plan {
  readonly method: string;
  readonly path: string;
  readonly accept: string;
  readonly input: Json;
  readonly parameters: readonly Parameter[];
  readonly body: BodyPlan | undefined;
  /** The names, in lower case, that only the author may set. */
  readonly withheld: ReadonlySet<string>;
  /** The reserved names that the document declares as API keys. */
  readonly keyNames: readonly string[];
}

/** The input schema of one tool, as it is built. */
class Input {
  readonly schemas: RequestSchemas;
  readonly #properties = new Map<string, unknown>();
  readonly #required: string[] = [];

  constructor(document: Document) {
    this.schemas = new RequestSchemas(document);
  }

  /** Returns the argument's name. If two names clash, the later one gets its location in its name too. */
  add(name: string, place: string, schema: Json | boolean, isRequired: boolean, description?: unknown): string {
    const plain = portableName(name);
    const choices = [plain, portableName(`${place}_${name}`)];
    const argument =
      choices.find((each) => each && !this.#properties.has(each)) ?? withHash(plain || place, `${place} ${name}`);
    const [outer, inner] = [textOf(description), textOf(objectOf(schema).description)];
    const text = outer && !inner?.includes(outer) ? [outer, inner].filter(Boolean).join("\n") : undefined;
    this.#properties.set(argument, text ? { ...objectOf(schema), description: text } : schema);
    if (isRequired) this.#required.push(argument);
    return argument;
  }

  finish(): Json {
    const properties = Object.fromEntries(this.#properties);
    const required = this.#required.length > 0 ? this.#required : undefined;
    return { type: "object", properties, required, additionalProperties: false, $defs: this.schemas.definitions() };
  }
}

/** Throws for an operation that cannot be converted. */
export function planOf(document: Document, { info, pathItem }: Operation, omit: readonly string[]): Plan {
  const { method, source } = info;
  if (method === "TRACE") throw new Error("TRACE would show the model its credentials");
  // Some documents tell two operations on one path apart by a fragment.
  const path = info.path.replace(/#.*/s, "").replace(/^\/?/, "/");
  const written = [...listOf(pathItem.parameters), ...listOf(source.parameters)].map((each) => document.resolve(each));
  const declared = [...new Map(written.map((each) => [`${each.in} ${each.name}`, each])).values()];
  const { parameters, requestBody } = document.isSwagger
    ? upgrade(declared, source.consumes ?? document.root.consumes)
    : { parameters: declared, requestBody: source.requestBody };
  const stray = parameters.find((each) => each.name === undefined || !PLACES.some((place) => place === each.in));
  if (stray) throw new Error(`the parameter "${stray.name}" needs a name, and an "in" of ${PLACES.join(", ")}`);

  const keyNames = keyNamesOf(document);
  const withheld = new Set([...omit.map((name) => name.toLowerCase()), ...keyNames]);
  const inPath = [...new Set(Array.from(path.matchAll(/\{([^{}]+)\}/g), ([, name]) => name))].map(
    (name): Json =>
      parameters.find((each) => each.in === "path" && each.name === name) ?? {
        name,
        in: "path",
        schema: { type: "string" },
      },
  );
  const elsewhere = parameters.filter(({ name, in: place }) => {
    const isReserved = place === "header" && RESERVED_HEADER.test(String(name));
    return place !== "path" && !isReserved && !withheld.has(String(name).toLowerCase());
  });
  const input = new Input(document);
  return {
    method,
    path,
    withheld,
    keyNames,
    accept: acceptOf(document, source),
    parameters: [...inPath, ...elsewhere].map((each) => parameterOf(each, input)),
    body: bodyOf(document, document.resolve(requestBody), method, input),
    input: input.finish(),
  };
}

function keyNamesOf(document: Document): string[] {
  const { components, securityDefinitions } = document.root;
  const schemes = Object.values(objectOf(objectOf(components).securitySchemes ?? securityDefinitions));
  return schemes.flatMap((scheme) => {
    try {
      const { type, name } = document.resolve(scheme);
      return type === "apiKey" ? [String(name).toLowerCase()] : [];
    } catch {
      // A broken security scheme is ignored, since credentials come from the author.
      return [];
    }
  });
}

function acceptOf(document: Document, { produces, responses }: Json): string {
  const successes = Object.entries(objectOf(responses)).filter(([status]) => status.startsWith("2"));
  const typesOf = (response: unknown): string[] => {
    try {
      return Object.keys(objectOf(document.resolve(response).content));
    } catch {
      // A broken response object is ignored, since a call works without it.
      return [];
    }
  };
  const types = [
    ...listOf(produces ?? document.root.produces).map(String),
    ...successes.flatMap(([, each]) => typesOf(each)),
  ];
  const preferred = types.includes("application/json") ? undefined : (types.find(isJsonType) ?? types[0]);
  return `${preferred && /^[ -~]+$/.test(preferred) ? preferred : "application/json"}, */*;q=0.5`;
}

function parameterOf(written: Json, input: Input): Parameter {
  const name = String(written.name);
  const place = written.in as Parameter["place"];
  if (place === "header" && !/^[\w!#$%&'*+.^`|~-]+$/.test(name)) throw new Error(`"${name}" cannot be a header's name`);
  const [mediaType = "", media] = Object.entries(objectOf(written.content))[0] ?? [];
  const schema = withLongIntegers(input.schemas.convert(written.schema ?? objectOf(media).schema));
  const style = textOf(written.style) ?? (place === "query" || place === "cookie" ? "form" : "simple");
  return {
    name,
    place,
    style,
    explode: Boolean(written.explode ?? style === "form"),
    isJson: isJsonType(mediaType),
    allowReserved: written.allowReserved === true,
    argument: input.add(name, place, schema, place === "path" || written.required === true, written.description),
  };
}

/** A JSON number cannot hold every 64-bit id. */
function withLongIntegers(schema: Json | boolean): Json | boolean {
  const { description, ...rest } = objectOf(schema);
  if (rest.type !== "integer" || rest.format !== "int64" || rest.maximum !== undefined) return schema;
  return { description, anyOf: [rest, { type: "string", pattern: "^-?[0-9]{16,20}$" }] };
}

function bodyOf(
  document: Document,
  { content, required, description }: Json,
  method: string,
  input: Input,
): BodyPlan | undefined {
  // Kubernetes gives every kind of patch one schema, an object, which as a JSON Patch is never right.
  const rank = (type: string): number =>
    type === "application/json" ? -1 : type.includes("/json-patch") ? 0.5 : BODY_KINDS.indexOf(kindOf(type));
  const [chosen] = Object.entries(objectOf(content)).sort(([a], [b]) => rank(a) - rank(b));
  const isRequired = required === true;
  if (!chosen) return undefined;
  if (method === "GET" || method === "HEAD") {
    if (isRequired) throw new Error(`a ${method} request cannot have a body`);
    return undefined;
  }
  const [mediaType, media] = [chosen[0], objectOf(chosen[1])];
  const isFile = (written: unknown): boolean => {
    const { type, format, contentMediaType, contentEncoding } = document.resolve(written);
    return type === "file" || format === "binary" || (contentMediaType !== undefined && contentEncoding === undefined);
  };
  const kind = mediaType === "*/*" && isFile(media.schema) ? "bytes" : kindOf(mediaType);
  const files = new Set<string>();
  const longIntegers = new Set<string>();
  const format = { kind, mediaType, encoding: objectOf(media.encoding), files, longIntegers, isRequired };
  const whole = (schema: Json | boolean): BodyPlan => ({
    ...format,
    from: input.add("body", "request", schema, isRequired, description),
  });
  if (kind === "text") return whole({ type: "string", description: `As ${mediaType}.` });
  if (kind === "bytes") return whole(FILE_SCHEMA);

  const schemaOf = (name: string, written: unknown): Json | boolean => {
    const field = kind === "multipart" ? document.resolve(written) : {};
    if (!isFile(field) && !isFile(field.items)) return input.schemas.convert(written);
    files.add(name);
    return {
      ...(isFile(field) ? FILE_SCHEMA : { type: "array", items: FILE_SCHEMA }),
      description: textOf(field.description),
    };
  };
  const fields = input.schemas.fieldsOf(media.schema);
  if (fields) {
    const from = new Map<string, string>();
    for (const [name, written] of fields.properties) {
      const declared = schemaOf(name, written);
      const schema = withLongIntegers(declared);
      if (schema !== declared) longIntegers.add(name);
      from.set(name, input.add(name, "body", schema, isRequired && fields.required.has(name)));
    }
    return { ...format, from };
  }
  if (kind !== "multipart") return whole(input.schemas.convert(media.schema));
  // A form that allows further fields may have files too.
  const form = document.resolve(media.schema);
  const converted = objectOf(input.schemas.convert(form));
  const properties = objectOf(converted.properties);
  for (const name of Object.keys(properties)) properties[name] = schemaOf(name, objectOf(form.properties)[name]);
  return whole(converted);
}
