import { portableSchema, ToolError } from "@tripod-mcp/harness/adapter";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import * as z from "zod";
import { configuredServer, start } from "./plain/start.js";

const server = configuredServer();
const echo = (args) => JSON.stringify(args);
const object = (properties, rest) => ({ type: "object", properties, ...rest });

const search = z.object({
  q: z.string(),
  limit: z.int().optional(),
  exact: z.boolean().optional(),
  sort: z.enum(["asc", "desc"]).optional(),
  note: z.string().nullish(),
  tags: z.array(z.string()).optional(),
  filter: z.object({ shelf: z.string(), row: z.int().optional() }).optional(),
});
for (const [library, input] of Object.entries({
  zod: search,
  valibot: toStandardJsonSchema(
    v.object({
      q: v.string(),
      limit: v.optional(v.pipe(v.number(), v.integer())),
      exact: v.optional(v.boolean()),
      sort: v.optional(v.picklist(["asc", "desc"])),
      note: v.nullish(v.string()),
      tags: v.optional(v.array(v.string())),
      filter: v.optional(v.object({ shelf: v.string(), row: v.optional(v.number()) })),
    }),
  ),
  arktype: type({
    q: "string",
    "limit?": "number.integer",
    "exact?": "boolean",
    "sort?": "'asc' | 'desc'",
    "note?": "string | null",
    "tags?": "string[]",
    "filter?": { shelf: "string", "row?": "number.integer" },
  }),
  raw: portableSchema({ ...z.toJSONSchema(search) }),
}))
  server.tool(library, { input, annotations: { readOnlyHint: true } }, echo);
server.tool("unhinted", { input: search }, echo);
server.tool("purge", { input: search, annotations: { destructiveHint: true } }, echo);

const mirrored = (schema, name) => schema.meta({ "x-mcp-header": name }).optional();
const place = z.object({ zone: mirrored(z.string(), "Zone") }).optional();
server.tool("route", { input: z.object({ count: mirrored(z.int(), "Count"), place }) }, echo);

const shape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("point"), at: z.tuple([z.number(), z.number()]) }),
  z.object({ kind: z.literal("host"), host: z.hostname(), port: z.int().positive().optional() }),
]);
server.tool("shape", { input: shape }, echo);

const $schema = "http://json-schema.org/draft-07/schema#";
const priced = object(
  { price: { $ref: "#/$defs/price" } },
  { $defs: { price: { type: "number", exclusiveMinimum: 0 } } },
);
server.tool("draft7", { input: object({ a: { type: "string" } }, { $schema }) }, echo);
server.tool(
  "draft7_tuple",
  { input: object({ a: { type: "array", items: [{ type: "string" }] } }, { $schema }) },
  echo,
);
server.tool("as_written", { input: priced }, echo);
server.tool("rewritten", { input: portableSchema(priced) }, echo);
server.tool("notes.read", { input: z.object({ "page[size]": z.int() }) }, echo);
server.tool("n".repeat(65), {}, echo);

const text = z.object({ text: z.string() });
server.tool("say", { input: text, output: text }, (args, ctx) => {
  ctx.progress(1, 1, args.text);
  return args;
});
server.tool("complain", { input: text }, (args) => {
  throw new ToolError(args.text);
});
server.resource("long://{text}", { name: "long" }, (variables) => String(variables.text.length));

await start(server);
