// This entry holds the helpers that Tripod's other packages share with core. A server needs none of them.

export type { InputOf, OutputOf } from "@tripod-mcp/schema";
export { headerParamsOf } from "./items/header-params.ts";
export { endOfString, scanText } from "./jsonrpc/memory-cost.ts";
export { checkUsage } from "./protocol/check.ts";
export { encodeHeaderValue, HEADER_NAME, valueAt } from "./protocol/mirrored-headers.ts";
export type { Definitions } from "./registry/module.ts";
export { concatBytes, fromBase64, randomId, toBase64, toBase64Url } from "./util/bytes.ts";
export { andThen, isPromise, type MaybePromise, orElse } from "./util/maybe-promise.ts";
export { hasRoom } from "./util/shares.ts";
export { delay, finishesWithin, inBackground, MAX_DELAY_MS } from "./util/timers.ts";
