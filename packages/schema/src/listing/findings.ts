import { isObject } from "../json.ts";
import { propertiesOf, requiredOf } from "../json-schema/fields.ts";
import { IN_PLACE, REFERENCES, subschemas } from "../json-schema/keywords.ts";
import type { Compiled, Side } from "../types.ts";
import { type ClientRule, rulesFor } from "./client-rules.ts";
import { listedInput, listedOutput } from "./listed.ts";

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
const TOOL_NAME = {
  name: "tool-name",
  problem: 'a name that is not 1 to 64 letters, digits, "_" or "-"',
  refusedBy: "Claude, OpenAI",
};
const ARGUMENT_NAME = {
  name: "argument-name",
  problem: 'an argument whose name is not 1 to 64 letters, digits, "_", "-" or "."',
  refusedBy: "Claude",
};

/** What clients and model APIs are known to refuse in a tool, as `tools/list` gives it. */
export function toolFindings(tool: { name: string; inputSchema?: unknown; outputSchema?: unknown }): Finding[] {
  return [
    ...nameFindings(tool.name, isObject(tool.inputSchema) ? Object.keys(propertiesOf(tool.inputSchema)) : []),
    ...schemaFindings("input", tool.inputSchema),
    ...schemaFindings("output", tool.outputSchema),
  ];
}

/**
 * Gives the findings that a tool with these schemas will have in its listing. Rewriting mends all but names, so a schema
 * that will be rewritten need not be listed until a client asks.
 */
export function compiledFindings(name: string, input: Compiled, output: Compiled | undefined): Finding[] {
  return [
    ...nameFindings(name, argumentNamesOf(input)),
    ...(input.isRewritten ? [] : schemaFindings("input", listedInput(input))),
    ...(!output || output.isRewritten ? [] : schemaFindings("output", listedOutput(output))),
  ];
}

/** Rewriting gives a property to each name that is required, and to each that a union or an intersection holds. */
function argumentNamesOf(input: Compiled): string[] {
  const names = Object.keys(propertiesOf(input.json));
  const hasParts = [...IN_PLACE, ...REFERENCES].some((keyword) => keyword in input.json);
  const areAll = input.isRewritten && !hasParts && requiredOf(input.json).every((name) => names.includes(name));
  return areAll ? names : Object.keys(propertiesOf(listedInput(input)));
}

function nameFindings(name: string, argumentNames: readonly string[]): Finding[] {
  const findings = argumentNames
    .filter((each) => !PORTABLE_ARGUMENT.test(each))
    .map((each) => findingOf(ARGUMENT_NAME, ["inputSchema", "properties", each]));
  return PORTABLE_NAME.test(name) ? findings : [findingOf(TOOL_NAME, ["name"]), ...findings];
}

function schemaFindings(side: Side, json: unknown): Finding[] {
  const findings: Finding[] = [];
  for (const { schema, location } of subschemas(json))
    for (const rule of rulesFor(side, location.length === 0))
      if (rule.finds(schema)) findings.push(findingOf(rule, [`${side}Schema`, ...location]));
  return findings;
}

function findingOf({ name, problem, refusedBy }: Omit<ClientRule, "finds">, steps: readonly string[]): Finding {
  const path = steps.map((step) => `/${step.replaceAll("~", "~0").replaceAll("/", "~1")}`).join("");
  return { rule: name, path, problem, refusedBy };
}
