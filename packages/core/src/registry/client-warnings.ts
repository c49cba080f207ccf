import { guardWarnings } from "@tripod-mcp/schema";
import type { Tool } from "../items/tool.ts";
import { quote } from "../util/json.ts";
import type { Log } from "../util/log.ts";
import { RelayedTool } from "./relayed-tool.ts";

/** A provider may build its tools anew for every request, and make up names without end. */
const MAX_PROVIDED_NAMES = 1000;

/** Wraps `look`, so that it gets only the first tool of each name. */
export function onceForEachName(look: (tool: Tool) => void): (tool: Tool) => void {
  const seen = new Set<string>();
  return (tool) => {
    if (seen.size >= MAX_PROVIDED_NAMES || seen.has(tool.key)) return;
    seen.add(tool.key);
    look(tool);
  };
}

/** Warns of a schema that is not guarded, and of what clients are known to refuse. The tool is served all the same. */
export function warnOfFindings(tool: Tool, log: Log): void {
  for (const warning of guardWarnings(tool.definition))
    log.warn("schema-guard", `The tool ${quote(tool.key)} has an unguarded schema. ${warning}`);
  const findings = tool.findings();
  const firsts = findings.filter(({ rule }, index) => findings.findIndex((each) => each.rule === rule) === index);
  if (firsts.length === 0) return;
  const faults = firsts.map(({ problem, path, refusedBy }) => `${problem} at ${path} (${refusedBy})`);
  // Another server's tools tend to share their faults, and their schemas are not the reader's to wrap.
  const isRelayed = tool instanceof RelayedTool;
  const rewrite = isRelayed ? "Give its upstream portableSchemas: true." : "Wrap its schema in portableSchema().";
  const remedies = firsts.map(({ rule }) => (rule.endsWith("-name") ? "Rename it." : rewrite));
  log.warn(
    `tool-findings:${isRelayed ? `relayed ${firsts[0]?.rule}` : tool.key}`,
    `Some clients refuse the tool ${quote(tool.key)}, and with it the whole list: ${faults.join("; ")}. ${[...new Set(remedies)].join(" ")}`,
  );
}
