import { HEADER_NAME } from "@tripod-mcp/core/toolkit";
import { type BodyPlan, bodyPlanOf, type Planning } from "./body-plan.ts";
import type { Document } from "./document.ts";
import { Input } from "./input.ts";
import { isJsonType, type Json, joinLines, listOf, objectOf, textOf } from "./json.ts";
import type { Operation } from "./operations.ts";
import { Section } from "./section.ts";
import type { Style } from "./styles.ts";
import { upgrade } from "./swagger.ts";

export const PLACES = ["path", "query", "header", "cookie"] as const;
export type Place = (typeof PLACES)[number];

/** Headers that carry credentials, or steer the request. They are never arguments, whatever a document says. */
const RESERVED_HEADER =
  /^(accept|accept-encoding|authorization|connection|content-length|content-type|cookie|expect|forwarded|host|keep-alive|te|trailer|transfer-encoding|upgrade|proxy-.*|x-forwarded-.*|x-(http-)?method(-override)?)$/i;

export interface Parameter extends Style {
  /** The argument that gives its value. A parameter that the model is not offered has none. */
  readonly argument: string | undefined;
  /** Whether a call must give that argument. */
  readonly isNeeded: boolean;
  readonly isJson: boolean;
  readonly allowReserved: boolean;
  /** Whether it is the whole query string, as OpenAPI 3.2 allows. */
  readonly isWholeQuery: boolean;
  /** The value of a required parameter that the model leaves out. */
  readonly fallback: unknown;
}

/** An operation's arguments, and where each goes in a request. */
export interface Plan {
  readonly method: string;
  readonly path: string;
  readonly accept: string;
  readonly input: Json;
  /** The input schema as it is listed, but for the rewriting that clients need. */
  readonly listed: Json;
  /** The converted schema of the arguments in which a null is sent only where the document allows one. */
  readonly nullSchema: Json;
  /** What the document says of the arguments as a whole. */
  readonly notes: string | undefined;
  readonly places: Readonly<Record<Place, { section: Section; parameters: readonly Parameter[] }>>;
  readonly body: BodyPlan | undefined;
  /** The names of `bind` and `omit` that match something. */
  readonly matched: ReadonlySet<string>;
  /** Those that match a parameter or an outermost field of the body, and so need no nested place. */
  readonly outermost: readonly string[];
  /** Those that match a nested field, which the author may not have meant. */
  readonly nested: readonly string[];
  /** The document's API keys, each as its place, a space and its name in lower case. */
  readonly apiKeys: ReadonlySet<string>;
  /** The statuses that the document declares. */
  readonly statuses: readonly string[];
  /** The headers of a reply that the document declares. */
  readonly replyHeaders: readonly string[];
}

/** Throws for an operation that cannot be converted. */
export function planOf({ info, pathItem }: Operation, shared: Omit<Planning, "input">): Plan {
  const { document } = shared;
  const { method, source } = info;
  if (/^(TRACE|TRACK)$/i.test(method)) throw new Error(`${method} would show the model its credentials`);
  // A method has the same syntax as a header's name.
  if (!HEADER_NAME.test(method) || /^CONNECT$/i.test(method)) throw new Error(`fetch cannot send ${method}`);
  // Some documents tell two operations on one path apart by a fragment.
  const path = info.path.replace(/#.*/s, "").replace(/^\/?/, "/");
  const written = [...listOf(pathItem.parameters), ...listOf(source.parameters)].map((each) => document.resolve(each));
  const declared = [...new Map(written.map((each) => [`${each.in} ${each.name}`, each])).values()];
  const { parameters, requestBody } = document.isSwagger
    ? upgrade(declared, source.consumes ?? document.root.consumes)
    : { parameters: declared, requestBody: source.requestBody };
  const placeOf = (each: Json): unknown => (each.in === "querystring" ? "query" : each.in);
  const stray = parameters.find((each) => each.name === undefined || !PLACES.some((place) => place === placeOf(each)));
  if (stray) throw new Error(`the parameter "${stray.name}" needs a name, and an "in" of ${PLACES.join(", ")}`);
  const inPath = [...new Set(Array.from(path.matchAll(/\{([^{}]+)\}/g), ([, name]) => name))].map(
    (name): Json => ({
      ...(parameters.find((each) => each.in === "path" && each.name === name) ?? { name, schema: { type: "string" } }),
      in: "path",
      required: true,
    }),
  );

  const sections: Section[] = [];
  const input = new Input((key) => sections.some(({ hidden }) => hidden.hides(key)));
  const planning = { ...shared, input };
  const apiKeys = apiKeysOf(document);
  const ordered = [...inPath, ...parameters.filter((each) => each.in !== "path")];
  const entries = PLACES.map((place) => {
    const here = ordered.filter((each) => placeOf(each) === place);
    const properties = Object.fromEntries(here.map((each) => [each.name, schemaOf(each, planning)]));
    const section = new Section(place, shared.schemas.bundle({ type: "object", properties }), shared.hiddenNames);
    input.define(section.hidden.schema.$defs);
    return [place, { section, parameters: [] as Parameter[] }] as const;
  });
  const places = Object.fromEntries(entries) as Record<Place, (typeof entries)[number][1]>;
  // Arguments are named in the document's order, which decides the one that keeps its name in a clash.
  for (const each of ordered) {
    const place = placeOf(each) as Place;
    places[place].parameters.push(parameterOf(each, place, places[place].section, apiKeys, planning));
  }
  const body = bodyPlanOf(document.resolve(requestBody), method, planning);
  sections.push(...entries.map(([, { section }]) => section), ...(body ? [body.section] : []));
  const responses = Object.entries(objectOf(source.responses)).map(
    ([status, response]) => [status.toUpperCase(), document.resolveOrIgnore(response)] as const,
  );
  const successes = responses.filter(([status]) => status.startsWith("2"));
  const matched = new Set(sections.flatMap((section) => section.matched));
  return {
    method,
    path,
    accept: acceptOf([
      ...listOf(source.produces ?? document.root.produces).map(String),
      ...successes.flatMap(([, { content }]) => Object.keys(objectOf(content))),
    ]),
    ...input.finish(body?.exampleArguments ?? [], matched.size > 0),
    notes: input.describeExamples(body?.examples ?? []),
    places,
    body,
    matched,
    outermost: sections.flatMap((section) => section.outermost),
    nested: sections.flatMap((section) => section.nested),
    apiKeys,
    statuses: responses.map(([status]) => status),
    replyHeaders: [...new Set(responses.flatMap(([, { headers }]) => Object.keys(objectOf(headers))))],
  };
}

function apiKeysOf(document: Document): Set<string> {
  const { components, securityDefinitions } = document.root;
  const schemes = Object.values(objectOf(objectOf(components).securitySchemes ?? securityDefinitions));
  const keys = schemes.map((scheme) => document.resolveOrIgnore(scheme)).filter(({ type }) => type === "apiKey");
  return new Set(keys.map((key) => `${key.in} ${key.name}`.toLowerCase()));
}

function acceptOf(types: readonly string[]): string {
  const preferred = types.includes("application/json") ? undefined : (types.find(isJsonType) ?? types[0]);
  return `${preferred && /^[ -~]+$/.test(preferred) ? preferred : "application/json"}, */*;q=0.5`;
}

function parameterOf(
  written: Json,
  place: Place,
  section: Section,
  apiKeys: ReadonlySet<string>,
  { schemas, input }: Planning,
): Parameter {
  const offered = objectOf(section.hidden.schema.properties);
  const name = String(written.name);
  if (place === "header" && !HEADER_NAME.test(name)) throw new Error(`"${name}" cannot be a header's name`);
  const isReserved =
    (place === "header" && RESERVED_HEADER.test(name)) || apiKeys.has(`${place} ${name.toLowerCase()}`);
  const isRequired = written.required === true && !isReserved;
  const { enum: choices, default: preset } = schemas.inline(objectOf(section.schema.properties)[name]);
  const only = listOf(choices).length === 1 ? listOf(choices)[0] : undefined;
  // A default in a path could name a record that the model did not mean.
  const fallback = isRequired ? (only ?? (place === "path" ? undefined : (preset ?? undefined))) : undefined;
  const { default: _default, ...withoutDefault } = objectOf(offered[name]);
  const isNeeded = isRequired && fallback === undefined;
  const argument = { name, place, schema: isNeeded ? withoutDefault : offered[name], isRequired: isNeeded };
  const style = textOf(written.style) ?? (place === "query" || place === "cookie" ? "form" : "simple");
  return {
    name,
    style,
    explode: Boolean(written.explode ?? (style === "form" || style === "cookie")),
    isJson: isJsonType(Object.keys(objectOf(written.content))[0] ?? ""),
    allowReserved: written.allowReserved === true,
    isWholeQuery: written.in === "querystring",
    fallback,
    isNeeded,
    argument: isReserved || !Object.hasOwn(offered, name) ? undefined : input.add(argument),
  };
}

/** Gives a parameter's converted schema, with what the parameter itself says of its value. */
function schemaOf(parameter: Json, { document, schemas }: Planning): Json {
  const media = document.resolve(Object.values(objectOf(parameter.content))[0]);
  const schema = objectOf(schemas.convert(parameter.schema ?? media.schema));
  const examples = [...schemas.examplesOf(parameter), ...schemas.examplesOf(media), ...listOf(schema.examples)];
  return {
    ...schema,
    ...(parameter.deprecated === true && { deprecated: true }),
    ...(examples.length > 0 && { examples }),
    description: joinLines(parameter.description, schema.description),
  };
}
