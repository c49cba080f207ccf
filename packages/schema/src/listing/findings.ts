import { isObject, type JsonObject } from "../json.ts";
import { subschemas } from "../json-schema/keywords.ts";
import { type ClientRule, rulesFor } from "./client-rules.ts";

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
