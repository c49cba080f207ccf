export type { Customization } from "@tripod-mcp/core/shaping";
export { openapi } from "./openapi.ts";
export type { OpenApiOptions, OperationInfo } from "./options.ts";
