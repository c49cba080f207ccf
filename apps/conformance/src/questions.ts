import type { Context, Schema, Server } from "@tripod-mcp/core";
import { z } from "zod";

export const NAME_QUESTION = { message: "What is your name?", schema: z.object({ name: z.string() }) };

const sample = (ctx: Context, key: string, text: string): Promise<unknown> =>
  ctx.sample(key, { messages: [{ role: "user", content: { type: "text", text } }], maxTokens: 100 });

export function addQuestions(server: Server): void {
  const asking = (name: string, description: string, ask: (ctx: Context) => Promise<unknown>): void => {
    server.tool(name, { description }, async (_args, ctx) => `Answered, state-ok: ${JSON.stringify(await ask(ctx))}`);
  };
  const form = (name: string, description: string, schema: Schema): void =>
    asking(name, description, (ctx) => ctx.elicit("form", { message: description, schema }));

  server.tool(
    "test_sampling",
    { description: "Samples the client's model", input: z.object({ prompt: z.string() }) },
    async ({ prompt }, ctx) => JSON.stringify(await sample(ctx, "reply", prompt)),
  );
  server.tool(
    "test_elicitation",
    { description: "Asks for an account", input: z.object({ message: z.string() }) },
    async ({ message }, ctx) =>
      JSON.stringify(
        await ctx.elicit("account", { message, schema: z.object({ username: z.string(), email: z.string() }) }),
      ),
  );

  form(
    "test_elicitation_sep1034_defaults",
    "A form with a default in every field",
    z.object({
      name: z.string().default("John Doe"),
      age: z.int().default(30),
      score: z.number().default(95.5),
      status: z.enum(["active", "inactive", "pending"]).default("active"),
      verified: z.boolean().default(true),
    }),
  );
  const plain = z.enum(["option1", "option2", "option3"]);
  const titled = z.union([1, 2, 3].map((number) => z.literal(`value${number}`).meta({ title: `Choice ${number}` })));
  form(
    "test_elicitation_sep1330_enums",
    "A form with every kind of choice",
    z.object({
      untitledSingle: plain,
      titledSingle: titled,
      legacyEnum: z.enum(["opt1", "opt2", "opt3"]).meta({ enumNames: ["One", "Two", "Three"] }),
      untitledMulti: z.array(plain),
      titledMulti: z.array(titled),
    }),
  );

  asking("test_missing_capability", "Needs sampling", (ctx) => sample(ctx, "reply", "Say hello"));
  asking("test_streaming_elicitation", "Reports progress, and asks if it can", async (ctx) => {
    ctx.progress(1);
    return ctx.canAsk() && ctx.confirm("Go on?");
  });

  const prefix = "test_input_required_result";
  const okQuestion = { message: "Is this fine?", schema: z.object({ ok: z.boolean() }) };
  server.tool(`${prefix}_elicitation`, { description: "Greets by name" }, async (_args, ctx) => {
    // One scenario answers without the state.
    const { content } = await ctx.elicit("user_name", { ...NAME_QUESTION, unbound: true });
    return `Hello, ${content?.name ?? "stranger"}!`;
  });
  asking(`${prefix}_sampling`, "Asks the model", (ctx) =>
    sample(ctx, "capital_question", "Name the capital of France"),
  );
  asking(`${prefix}_list_roots`, "Asks for roots", (ctx) => ctx.roots("client_roots"));
  asking(`${prefix}_request_state`, "Asks with state", (ctx) => ctx.elicit("confirm", okQuestion));
  asking(`${prefix}_tampered_state`, "Refuses altered state", (ctx) => ctx.elicit("confirm", okQuestion));
  asking(`${prefix}_multiple_inputs`, "Asks three things at once", (ctx) =>
    Promise.all([
      ctx.elicit("user_name", NAME_QUESTION),
      sample(ctx, "greeting", "Write a greeting"),
      ctx.roots("client_roots"),
    ]),
  );
  asking(`${prefix}_multi_round`, "Asks in two rounds", async (ctx) => [
    await ctx.elicit("step1", NAME_QUESTION),
    await ctx.elicit("step2", { message: "Which colour?", schema: z.object({ color: z.string() }) }),
  ]);
  asking(`${prefix}_capabilities`, "Asks only what the client can answer", (ctx) =>
    Promise.all([
      ctx.canAsk() && ctx.elicit("user_name", NAME_QUESTION),
      ctx.canAsk("sampling") && sample(ctx, "greeting", "Write a greeting"),
    ]),
  );
  server.prompt(`${prefix}_prompt`, { description: "Asks for its context" }, async (_args, ctx) => {
    const { content } = await ctx.elicit("user_context", {
      message: "Which context?",
      schema: z.object({ context: z.string() }),
    });
    return `Work within: ${content?.context}`;
  });
}
