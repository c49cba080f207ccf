import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import { z } from "zod";
import { configuredServer, start } from "./plain/start.js";

const raw = (properties, required) => ({ type: "object", properties, required });
const rawOrder = (required) =>
  raw(
    {
      item: { type: "string" },
      count: { type: "integer", default: 1 },
      buyer: raw({ name: { type: "string" } }, ["name"]),
    },
    required,
  );
const zodOrder = z.object({ item: z.string(), count: z.int().default(1), buyer: z.object({ name: z.string() }) });
const valibotOrder = toStandardJsonSchema(
  v.object({
    item: v.string(),
    count: v.optional(v.pipe(v.number(), v.integer()), 1),
    buyer: v.object({ name: v.string() }),
  }),
);
const arkOrder = type({ item: "string", count: "number.integer = 1", buyer: { name: "string" } });

const server = configuredServer();
for (const [library, [input, output = input]] of Object.entries({
  zod: [zodOrder],
  valibot: [valibotOrder],
  arktype: [arkOrder],
  raw: [rawOrder(["item", "buyer"]), rawOrder(["item", "count", "buyer"])],
})) {
  server.tool(library, { input, output }, (order) => ({
    ...order,
    item: order.item === "broken" ? 7 : `${order.count} ${order.item}`,
    cost: "undeclared",
    buyer: { ...order.buyer, password: "undeclared" },
  }));
}

await start(server);
