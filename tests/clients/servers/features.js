import { EventEmitter, once } from "node:events";
import { z } from "zod";

const Booking = z.object({
  name: z.string().min(1).describe("Who is coming"),
  email: z.email().optional(),
  guests: z.int().min(1).max(8).default(2),
  seating: z.enum(["inside", "outside"]),
  extras: z.array(z.enum(["cake", "flowers"])).optional(),
  newsletter: z.boolean().default(false),
});

const Order = z.object({
  id: z.uuid(),
  placedAt: z.iso.datetime(),
  status: z.enum(["open", "paid"]).default("open"),
  note: z.string().nullable(),
  lines: z.array(z.object({ sku: z.string(), price: z.union([z.number(), z.literal("free")]) })),
  tags: z.record(z.string(), z.string()),
  position: z.tuple([z.number(), z.number()]),
});

/** What the tests of one process need besides the scenarios. */
export function addFeatures(server) {
  const gates = new EventEmitter();

  server.tool("book", { description: "Ask for a form, then for a confirmation" }, async (_args, ctx) => {
    const { action, content } = await ctx.elicit("booking", { message: "Book a table", schema: Booking });
    if (action !== "accept") return action;
    return (await ctx.confirm(`A table for ${content.guests}?`)) ? JSON.stringify(content) : "unconfirmed";
  });

  server.tool("name_pets", { description: "Ask the client's model two things at once" }, async (_args, ctx) => {
    const replies = await Promise.all(
      ["cat", "dog"].map((pet) =>
        ctx.sample(pet, { messages: [{ role: "user", content: { type: "text", text: pet } }], maxTokens: 10 }),
      ),
    );
    return replies.map(({ model, content }) => `${model}: ${content.text}`).join(", ");
  });

  server.tool(
    "order",
    { description: "Give back an order", input: z.looseObject({}), output: Order },
    (order) => order,
  );
  server.tool("primes", { description: "Return a list", output: z.array(z.int()) }, () => [2, 3, 5]);

  server.prompt("greet", { description: "Say hello" }, () => "Hello");
  const adders = {
    tools: (name) => server.tool(name, { description: "Added while serving" }, () => name),
    prompts: (name) => server.prompt(name, { description: "Added while serving" }, () => name),
    resources: (name) => server.resource(`added://${name}`, { name }, () => name),
  };
  server.tool(
    "add",
    { description: "Add to a list", input: z.object({ list: z.enum(Object.keys(adders)), name: z.string() }) },
    ({ list, name }) => {
      adders[list](name);
      return "Added";
    },
  );

  server.tool(
    "step_away",
    { description: "Close the connection, and end when a gate opens", input: z.object({ gate: z.string() }) },
    async ({ gate }, ctx) => {
      ctx.progress(1);
      ctx.disconnect();
      await once(gates, gate);
      ctx.progress(2);
      return "Back";
    },
  );
  server.tool("open_gate", { description: "Let a call end", input: z.object({ gate: z.string() }) }, ({ gate }) =>
    gates.emit(gate) ? "Opened" : "Nobody waits",
  );
}
