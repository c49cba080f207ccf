import { CLIENT_RULES, type ClientRule } from "./client-rules.ts";
import { expand } from "./expand.ts";
import { isObject, type JsonObject, throughJson } from "./json.ts";
import { mapSchemas } from "./link.ts";
import { subschemas } from "./subschemas.ts";
import type { JsonSchema } from "./types.ts";

export type Side = "input" | "output";

/** Something in a listed tool that a client or a model API is known to refuse. */
export interface Finding {
  /** The rule's name in the manual. */
  readonly rule: string;
  /** A JSON Pointer into the listed tool, such as `/inputSchema/properties/tags`. */
  readonly path: string;
  readonly problem: string;
  readonly refusedBy: string;
}

const PORTABLE_NAME = /^[\w-]{1,64}$/;
const PORTABLE_ARGUMENT = /^[\w.-]{1,64}$/;
const PARTS = [
  ...["allOf", "anyOf", "oneOf", "properties", "patternProperties", "additionalProperties"],
  ...["prefixItems", "items", "additionalItems"],
];

const originals = new WeakMap<object, JsonSchema>();

/**
 * A raw schema in the form in which converted ones are listed. As a tool's `input` or `output`, the returned object is
 * listed so, while the original is enforced. A copy of it is a plain schema, which may be looser.
 * `side` matters only where the result is listed as it is, as by a relayed tool.
 */
export function portableSchema<const S extends JsonSchema>(schema: S, side: Side = "input"): S {
  const original = throughJson(schema) as JsonSchema;
  const listed = rewrite(original, side);
  originals.set(listed, original);
  return listed as S;
}

/** What `portableSchema` made this schema from, if it did. */
export function originalOf(schema: object): JsonSchema | undefined {
  return originals.get(schema);
}

export function rewrite(json: JsonObject, side: Side): JsonObject {
  // An object that stands in two places would be taken for one part.
  return mendWhole(expand(throughJson(json) as JsonObject), side);
}

function mendWhole(json: JsonObject, side: Side): JsonObject {
  const merged = mend(json, side, true) as JsonObject;
  const owed = rulesFor(side, false).filter(({ isLast }) => isLast);
  const faults = [...subschemas(merged)].flatMap(({ schema }) =>
    owed.filter((rule) => rule.finds(schema)).map((rule) => ({ rule, schema })),
  );
  for (const { rule, schema } of faults) rule.mend?.(schema);
  // A rule's output may break another rule, so the result is checked again.
  return faults.length > 0 ? mendWhole(merged, side) : merged;
}

function mend(schema: unknown, side: Side, isRoot: boolean): unknown {
  if (!isObject(schema)) return schema;
  const mendParts = (keywords: string[]): JsonObject =>
    Object.assign(
      schema,
      mapSchemas(schema, keywords, (part) => mend(part, side, false)),
    );
  mendParts(PARTS);
  for (const rule of rulesFor(side, isRoot && describesArguments(schema))) {
    if (rule.isLast || !rule.finds(schema)) continue;
    const { anyOf } = schema;
    rule.mend?.(schema);
    // A rule may move keywords into branches of its own making.
    if (schema.anyOf !== anyOf) mendParts(["anyOf"]);
  }
  return schema;
}

/** `portableSchema` also takes the schema of one field, whose union of strings and numbers must stay one. */
function describesArguments(schema: unknown): boolean {
  if (!isObject(schema)) return false;
  if (schema.type !== undefined || schema.properties) return (schema.type ?? "object") === "object";
  const { anyOf, oneOf, allOf = [] } = schema as Record<string, unknown[] | undefined>;
  return allOf.some(describesArguments) || ((anyOf ?? oneOf)?.every(describesArguments) ?? false);
}

function rulesFor(side: Side, isRoot: boolean): ClientRule[] {
  return CLIENT_RULES.filter(({ scope }) => !scope || (side === "input" && (scope === "input" || isRoot)));
}

/** What clients and model APIs are known to refuse in a tool, as `tools/list` gives it. */
export function toolFindings(tool: { name: string; inputSchema?: unknown; outputSchema?: unknown }): Finding[] {
  const findings: Finding[] = [];
  const add = ({ name, problem, refusedBy }: Omit<ClientRule, "finds">, steps: readonly string[]): void => {
    const path = steps.map((step) => `/${step.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
    findings.push({ rule: name, path, problem, refusedBy });
  };
  if (!PORTABLE_NAME.test(tool.name)) {
    const problem = 'a name that is not 1 to 64 letters, digits, "_" or "-"';
    add({ name: "tool-name", problem, refusedBy: "Claude, OpenAI" }, ["name"]);
  }
  const { properties } = isObject(tool.inputSchema) ? tool.inputSchema : ({} as JsonObject);
  for (const name of Object.keys(properties ?? {}).filter((each) => !PORTABLE_ARGUMENT.test(each))) {
    const problem = 'an argument whose name is not 1 to 64 letters, digits, "_", "-" or "."';
    add({ name: "argument-name", problem, refusedBy: "Claude" }, ["inputSchema", "properties", name]);
  }
  for (const side of ["input", "output"] as const) {
    const [atRoot, below] = [rulesFor(side, true), rulesFor(side, false)];
    for (const { schema, location } of subschemas(tool[`${side}Schema`]))
      for (const rule of location.length === 0 ? atRoot : below)
        if (rule.finds(schema)) add(rule, [`${side}Schema`, ...location]);
  }
  return findings;
}
