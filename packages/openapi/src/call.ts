import type { Context, ToolResult } from "@tripod-mcp/core";
import { boundValues, type Customization, refuseCallersToken, requireConfirmation } from "@tripod-mcp/core/shaping";
import { withUploadsRead } from "./files.ts";
import type { Json } from "./json.ts";
import { withoutUnsentNulls } from "./nulls.ts";
import type { Settings } from "./options.ts";
import type { Plan } from "./plan.ts";
import { requestOf } from "./request.ts";
import { resultOf } from "./result.ts";
import { secretsIn } from "./secrets.ts";
import { send } from "./send.ts";
import type { Pair } from "./styles.ts";

const NOTHING_BOUND: ReadonlyMap<string, unknown> = new Map();

/** The handler of an operation's tool. */
export function handlerOf(
  plan: Plan,
  base: URL,
  custom: Customization,
  settings: Settings,
): (args: Json, ctx: Context) => Promise<ToolResult> {
  const bind = { ...settings.bind, ...custom.bind };
  return async (said, ctx) => {
    const { args, notes } = withoutUnsentNulls(said, plan);
    const bound = plan.matched.size > 0 ? await boundValues(bind, plan.matched, ctx) : NOTHING_BOUND;
    if (custom.confirm) await requireConfirmation(custom, `Send ${plan.method} ${plan.path}`, args, ctx);
    const headers = settings.headers ? pairsOf(await settings.headers(ctx)) : [];
    const query = settings.query ? pairsOf(await settings.query(ctx)) : [];
    const boundTexts = [...bound].filter((pair): pair is Pair => typeof pair[1] === "string");
    const supplied = [...headers, ...query, ...boundTexts].map(([, value]) => value);
    refuseCallersToken(supplied, ctx, "openapi");
    const read = settings.file ? ((await withUploadsRead(args)) as Json) : args;
    const request = requestOf(plan, base, read, { headers, query, bound });
    const reply = await send(request, ctx.signal, settings);
    const secrets = secretsIn([...headers, ...request.secretQuery, ...boundTexts], plan);
    return resultOf(reply, {
      plan,
      secrets,
      notes: [...request.notes, ...notes],
      trim: custom.result,
      ctx,
    });
  };
}

function pairsOf(values: object | undefined): Pair[] {
  const entries = values instanceof Headers ? [...values] : Object.entries(values ?? {});
  return entries.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
}
