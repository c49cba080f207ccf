export { type AuditOptions, audit } from "./check/audit.ts";
export type { Check } from "./check/check.ts";
export type { Reply, Sent } from "./check/http.ts";
