import type { Context, QuestionKind, SamplingRequest } from "@tripod-mcp/core";
import type { Json } from "./json.ts";

/** An upstream's elicitation, sampling or roots request. */
export interface Question {
  method: string;
  params?: Json | undefined;
}
export type Questions = Record<string, Question>;
export type Answers = Record<string, unknown>;

export function capabilitiesOf(kinds: readonly QuestionKind[]): Json {
  const when = <T>(kind: QuestionKind, part: T): T | undefined => (kinds.includes(kind) ? part : undefined);
  const elicitation = { ...when("form", { form: {} }), ...when("url", { url: {} }) };
  const sampling = { ...when("sampling.tools", { tools: {} }), ...when("sampling.context", { context: {} }) };
  return {
    ...(Object.keys(elicitation).length > 0 && { elicitation }),
    ...when("sampling", { sampling }),
    ...when("roots", { roots: {} }),
  };
}

/** Puts an upstream's questions to the caller, in one round. */
export async function ask(ctx: Context, questions: Questions): Promise<Answers> {
  const asking = Object.entries(questions).map(async ([key, question]) => [key, await askOne(ctx, key, question)]);
  return Object.fromEntries(await Promise.all(asking));
}

async function askOne(ctx: Context, key: string, { method, params = {} }: Question): Promise<unknown> {
  if (method === "roots/list") return { roots: await ctx.roots(key) };
  const { _meta, ...request } = params;
  if (method === "sampling/createMessage") return ctx.sample(key, request as unknown as SamplingRequest);
  const message = String(params.message);
  if (params.mode === "url") return ctx.elicit(key, { message, url: String(params.url) });
  return ctx.elicit(key, { message, schema: params.requestedSchema as Json });
}
