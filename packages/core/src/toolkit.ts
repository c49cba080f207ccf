// This entry holds the helpers that Tripod's other packages share with core. A server needs none of them.

export type { InputOf, OutputOf } from "@tripod-mcp/schema";
export type { Definitions } from "./registry/module.ts";
export { checkUsage } from "./schema/check.ts";
export { delay, finishesWithin, MAX_DELAY_MS } from "./util/timers.ts";
