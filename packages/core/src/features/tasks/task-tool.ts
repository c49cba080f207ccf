import { isVisible, type Requester } from "../../registry/access.ts";
import type { Entry } from "../../registry/entry.ts";
import { outagesOf } from "../../registry/outages.ts";
import type { Registry } from "../../registry/registry.ts";

/** What a task's record says of its tool, so that any replica can check later that the caller still sees it. */
export interface TaskTool {
  readonly name: string;
  /** A tool is "restricted" if it has `visible`, and "provided" if a provider gave it. */
  readonly access: "open" | "restricted" | "provided";
}

export function toolOf(entry: Entry, registry: Registry): TaskTool {
  const name = entry.item.key;
  return { name, access: registry.tools.get(name) !== entry ? "provided" : entry.visible ? "restricted" : "open" };
}

/** A record that names no tool cannot be checked. It throws if the tool's provider is unavailable. */
export async function isToolVisible(
  tool: TaskTool | undefined,
  registry: Registry,
  requester: Requester,
): Promise<boolean> {
  if (tool === undefined) return true;
  if (tool.access !== "provided") {
    // If the tool has been removed, its result stays readable only if everybody could see it.
    const entry = registry.tools.get(tool.name);
    return entry ? isVisible(entry, requester) : tool.access === "open";
  }
  if (await registry.find("tools", tool.name, requester)) return true;
  const [outage] = outagesOf(requester);
  if (outage) throw outage;
  return false;
}
