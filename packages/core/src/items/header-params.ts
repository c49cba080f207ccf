import { subschemas } from "@tripod-mcp/schema";
import { HEADER_NAME, type HeaderParam } from "../protocol/mirrored-headers.ts";
import type { JsonObject } from "../util/json.ts";

const MIRRORED_TYPES: unknown[] = ["string", "integer", "boolean"];

/** The arguments that `x-mcp-header` marks. Throws on a mark that would make clients drop the tool. */
export function headerParamsOf(inputSchema: JsonObject): HeaderParam[] {
  const params: HeaderParam[] = [];
  for (const { schema, location } of subschemas(inputSchema)) {
    const mark = schema["x-mcp-header"];
    if (mark === undefined) continue;
    const name = `Mcp-Param-${mark}`;
    const lowerCaseName = name.toLowerCase();
    const fail = (problem: string): never => {
      throw new Error(`x-mcp-header ${JSON.stringify(mark)} at /${location.join("/")} ${problem}`);
    };
    if (typeof mark !== "string" || !HEADER_NAME.test(mark)) fail('must be an HTTP token, such as "Region"');
    if (location.length === 0 || location.some((step, index) => index % 2 === 0 && step !== "properties")) {
      fail("must be on a property that is reached through properties alone, not through an array, a union or a $ref");
    }
    if (!MIRRORED_TYPES.includes(schema.type))
      fail("must be on a string, an integer or a boolean, which may be optional but not nullable");
    if (params.some((param) => param.lowerCaseName === lowerCaseName))
      fail("is used twice. Give each argument its own");
    params.push({ name, lowerCaseName, path: location.filter((_step, index) => index % 2 === 1) });
  }
  return params;
}
