import { once } from "node:events";
import { createServer, ToolError } from "@tripod-mcp/core";
import { z } from "zod";

const byId = z.object({ id: z.string() });
const topicOf = (id) => `scenario://topics/${id}`;

/** The server that `SCENARIOS` talk to. It remembers nothing, so each request may land on another replica. */
export function createScenarioServer(options = {}) {
  const server = createServer({ name: "scenarios", version: "1.0.0", ...options });

  server.resource("scenario://topics/{id}", { name: "topic" }, ({ id }) => `Topic ${id}`);

  server.tool(
    "divide",
    {
      description: "Divide one number by another",
      input: z.object({ dividend: z.number(), divisor: z.number() }),
      output: z.object({ quotient: z.number() }),
    },
    ({ dividend, divisor }) => {
      if (divisor === 0) throw new ToolError("Cannot divide by zero");
      return { quotient: dividend / divisor };
    },
  );

  server.tool(
    "count",
    { description: "Report each step", input: z.object({ to: z.int().max(100) }) },
    ({ to }, ctx) => {
      for (let step = 1; step <= to; step++) ctx.progress(step, to, `Step ${step}`);
      return `Counted to ${to}`;
    },
  );

  server.tool("remove", { description: "Ask before removing", input: byId }, async ({ id }, ctx) =>
    (await ctx.confirm(`Remove ${id}?`)) ? `Removed ${id}` : `Kept ${id}`,
  );

  server.tool("wait", { description: "Update a topic once cancelled", input: byId }, async ({ id }, ctx) => {
    const aborted = once(ctx.signal, "abort");
    ctx.progress(1);
    await aborted;
    server.resourceUpdated(topicOf(id));
    return "Cancelled";
  });

  server.tool("touch", { description: "Update a topic", input: byId }, ({ id }) => {
    server.resourceUpdated(topicOf(id));
    return `Touched ${id}`;
  });

  return server;
}
