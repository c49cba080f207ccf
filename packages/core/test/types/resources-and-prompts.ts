import { createServer, type TemplateVariables, testClient } from "@tripod-mcp/core";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const server = createServer({ name: "types", version: "1.0.0" });
const name = "notes";

expectTypeOf<TemplateVariables<"x://{a}/{+b}">>().toEqualTypeOf<{ a: string; b: string }>();
expectTypeOf<TemplateVariables<"x://{a:3,b}{.c}">>().toEqualTypeOf<{ a: string; b?: string; c?: string }>();
expectTypeOf<TemplateVariables<"x://h{/a*}{?b,c*}">>().toEqualTypeOf<{ a?: string[]; b?: string; c?: string[] }>();
expectTypeOf<TemplateVariables<string>>().toEqualTypeOf<Record<string, string | string[] | undefined>>();

server.resource("x://{id}{?page}", { name, complete: { id: (typed) => [typed.trim()] } }, (variables) => {
  expectTypeOf(variables).toEqualTypeOf<{ id: string; page?: string }>();
  return variables.page ? new Uint8Array() : undefined;
});
server.resource("x://{id}", { name, input: z.object({ id: z.int() }) }, async (variables) => {
  expectTypeOf(variables).toEqualTypeOf<{ id: number }>();
  return { contents: [{ uri: "x://1", text: "" }] };
});

// @ts-expect-error: no such variable
server.resource("x://{id}", { name }, ({ key }) => key);
// @ts-expect-error: a fixed resource has none
server.resource("x://all", { name }, ({ id }) => id);
// @ts-expect-error: no such variable to complete
server.resource("x://{id}", { name, complete: { key: [] } }, () => "");
// @ts-expect-error: an object must be turned into text
server.resource("x://all", { name }, () => ({ id: 1 }));

const input = z.object({ stars: z.int(), tone: z.enum(["warm", "cold"]).default("warm") });
const review = server.prompt("review", { input, complete: { stars: ["5"] } }, (args) => {
  expectTypeOf(args).toEqualTypeOf<{ stars: number; tone: "warm" | "cold" }>();
  return { messages: [{ role: "user", content: { type: "text", text: args.tone } }] };
});
testClient(server).prompt(review, { stars: 5 });

// @ts-expect-error: no such argument to complete
server.prompt("wrong", { input, complete: { mood: [] } }, () => "");
// @ts-expect-error: no such role
server.prompt("wrong", {}, () => ({ messages: [{ role: "system", content: { type: "text", text: "" } }] }));
// @ts-expect-error: an argument is missing
testClient(server).prompt(review, { tone: "cold" });
