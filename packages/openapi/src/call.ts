import { type Context, ToolError, type ToolResult } from "@tripod-mcp/core";
import type { Json } from "./json.ts";
import type { Customization, Settings } from "./options.ts";
import type { Plan } from "./plan.ts";
import { requestOf, type Supplied } from "./request.ts";
import { resultOf } from "./result.ts";
import { send } from "./send.ts";
import type { Pair } from "./styles.ts";

const SECRET_NAME = /auth|key|token|secret|cookie|password|signature/i;
/** A shorter secret is not redacted, since it could occur by chance in any text. */
const MIN_SECRET_LENGTH = 12;

/** The handler of an operation's tool. */
export function handlerOf(
  plan: Plan,
  base: URL,
  confirm: Customization["confirm"],
  settings: Settings,
): (args: Json, ctx: Context) => Promise<ToolResult> {
  const question =
    typeof confirm === "function"
      ? confirm
      : (args: Json) => `Send ${plan.method} ${plan.path} with ${JSON.stringify(args)}?`;
  return async (args, ctx) => {
    if (confirm && !(await ctx.confirm(question(args))))
      throw new ToolError("The user did not confirm, so nothing was sent");
    const supplied = { headers: pairsOf(await settings.headers?.(ctx)), query: pairsOf(await settings.query?.(ctx)) };
    refuseCallersToken(supplied, ctx);
    const request = requestOf(plan, base, args, supplied);
    const reply = await send(request, ctx.signal, settings);
    return resultOf(reply, plan.method, secretsIn([...supplied.headers, ...request.secretQuery], plan));
  };
}

function pairsOf(values: object | undefined): Pair[] {
  const entries = values instanceof Headers ? [...values] : Object.entries(values ?? {});
  return entries.filter(([, value]) => value !== undefined).map(([name, value]) => [name, String(value)]);
}

const withoutScheme = (value: string): string => value.trim().replace(/^\S+ +/, "");

/** MCP forbids token passthrough, since the caller's token was issued for this server and for no other. */
function refuseCallersToken({ headers, query }: Supplied, ctx: Context): void {
  const token = ctx.auth && withoutScheme(ctx.header("authorization") ?? "");
  if (token && [...headers, ...query].some(([, value]) => withoutScheme(value) === token))
    throw new TypeError(
      "openapi: the caller's own token cannot be passed on. Give the API a credential that was issued for it",
    );
}

/**
 * Makes patterns that find the secrets to redact. An API may quote a key, in an error or in the link to its next page.
 */
function secretsIn(supplied: readonly Pair[], { keyNames }: Plan): RegExp[] {
  return supplied
    .filter(([name]) => SECRET_NAME.test(name) || keyNames.includes(name.toLowerCase()))
    .flatMap(([name, value]) =>
      name.toLowerCase() === "cookie"
        ? value.split(";").map((cookie) => cookie.replace(/^[^=]*=/, ""))
        : withoutScheme(value),
    )
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .map((secret) => new RegExp(secret.replace(/[^\w]/gu, spellingsOf), "gi"));
}

/** Makes a pattern that matches a character as it is, and as a URL or JSON may escape it. */
function spellingsOf(character: string): string {
  const units = character.split("").map((unit) => `u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const bytes = Array.from(new TextEncoder().encode(character), (byte) => `%${byte.toString(16).padStart(2, "0")}`);
  return `(?:${bytes.join("")}|\\\\${units.join("\\\\")}|\\\\?\\${units.join("\\")})`;
}
