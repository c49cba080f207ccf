import { createServer, testClient } from "@tripod-mcp/core";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const server = createServer({ name: "types", version: "1.0.0" });
const client = testClient(server);

const input = z.object({ id: z.string().transform(Number), count: z.number().default(1) });
const output = z.object({ state: z.enum(["open", "shut"]), tries: z.number().default(0) });
const zod = server.tool("zod", { input, output }, (args) => {
  expectTypeOf(args).toEqualTypeOf<{ id: number; count: number }>();
  return { state: "open" };
});
server.tool("async", { output }, async () => ({ state: "shut" }));

server.tool("valibot", { input: toStandardJsonSchema(v.object({ count: v.optional(v.number(), 1) })) }, (args) => {
  expectTypeOf(args).toEqualTypeOf<{ count: number }>();
  return { content: [{ type: "image", data: new Uint8Array(), mimeType: "image/png" }] };
});

server.tool("arktype", { input: type({ id: "string.numeric.parse" }), output: type("number[]") }, (args) => {
  expectTypeOf(args).toEqualTypeOf<{ id: number }>();
  return [args.id];
});

const raw = server.tool(
  "raw",
  {
    input: {
      type: "object",
      properties: {
        size: { enum: ["s", "m"] },
        count: { type: "integer", default: 1 },
        tags: { type: "array", items: { type: "string" } },
        note: { type: ["string", "null"] },
      },
      required: ["size"],
    },
    output: { type: "object", properties: { ok: { type: "boolean" } }, required: ["ok"] },
  },
  (args) => {
    expectTypeOf(args).toEqualTypeOf<{ size: "s" | "m"; count: number; tags?: string[]; note?: string | null }>();
    return { ok: true };
  },
);

const bare = server.tool("bare", {}, async () => ({ content: [{ type: "text", text: "" }] }));
const optional = server.tool("optional", { input: z.object({ a: z.string().optional() }) }, () => "");

// @ts-expect-error: no such argument
server.tool("wrong", { input }, ({ name }) => `${name}`);
// @ts-expect-error: not one of the output's states
server.tool("wrong", { output }, () => ({ state: "ajar" }));
// @ts-expect-error: a tool with an output returns that
server.tool("wrong", { output }, () => "open");
// @ts-expect-error: a tool without one returns a string or content
server.tool("wrong", {}, () => ({ state: "open" }));
// @ts-expect-error: nothing is returned
server.tool("wrong", {}, async () => {});
// @ts-expect-error: Valibot must be wrapped
server.tool("wrong", { input: v.object({}) }, () => "");
// @ts-expect-error: no such option
server.tool("wrong", { inputSchema: input }, () => "");

expectTypeOf((await client.call(zod, { id: "7" })).output).toEqualTypeOf<{ state: "open" | "shut"; tries: number }>();
expectTypeOf((await client.call(raw, { size: "s" })).output).toEqualTypeOf<{ ok: boolean }>();
expectTypeOf((await client.call("zod", { anything: 1 })).output).toBeUnknown();
expectTypeOf((await client.call(bare)).text).toBeString();
client.call(optional);
client.call(bare, {}, { answers: { url: ({ url }) => (url ? "accept" : "decline"), form: { name: "Ada" } } });

// @ts-expect-error: the client sends what the schema takes, not what it gives
client.call(zod, { id: 7 });
// @ts-expect-error: an argument is required
client.call(zod);
// @ts-expect-error: not one of the sizes
client.call(raw, { size: "xl" });
// @ts-expect-error: the tool takes no arguments
client.call(bare, { a: 1 });
// @ts-expect-error: a confirmation has no URL
testClient(server, { answers: { confirm: ({ url }) => url === "" } });
// @ts-expect-error: no such version
testClient(server, { version: "2025-01-01" });
