import type { Context, ToolResult } from "@tripod-mcp/core";
import { jsonResult, type ResultTrimmer, trimmedResult } from "@tripod-mcp/core/shaping";
import { memoize, shorten } from "@tripod-mcp/schema";
import type { ApiResponse } from "./exchange.ts";
import { essenceOf, isTextType } from "./json.ts";
import { isSafe } from "./operations.ts";
import type { Plan } from "./plan.ts";
import { readJson } from "./reply-json.ts";
import { isSecretName } from "./secrets.ts";
import { MAY_HAVE_TAKEN_EFFECT, type Reply } from "./send.ts";

const MAX_ERROR_LENGTH = 4000;
const MAX_DEPTH = 64;
/** Model APIs take only these image types. Any other would fail the model's next request. */
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;
/** These headers are about pages. They are shown even if the document leaves them out, or their name has "token" in it. */
const PAGING_HEADER = /(^|-)(next|cursor|continuation|pagination|page|total|has-more)(token|-|$)|^content-range$/i;
/** These headers tell a model nothing, though documents declare them. */
const PLUMBING_HEADER = /^(access-control-.*|content-(type|length|encoding)|cache-control|date|server|vary)$/i;
const LOGIN_PAGE = /\b(log|sign)[-_]?(in|on)\b|\b(sso|saml|oauth2?|authorize)\b/i;
const LINK_HEADERS = ["Retry-After", "Location", "Operation-Location", "Link"];
const METADATA_HEADERS = ["Content-Type", "Content-Length", "Last-Modified", "ETag"];
const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true });

/** The call that a reply answers. */
export interface Answered {
  readonly plan: Plan;
  readonly secrets: readonly RegExp[];
  /** Lines for the model about the request. */
  readonly notes: readonly string[];
  readonly trim: ResultTrimmer | undefined;
  readonly ctx: Context;
}

const block = (text: string): { type: "text"; text: string } => ({ type: "text", text });

/** Turns a reply into a tool's result. The body never decides whether the call failed. */
export function resultOf(
  reply: Reply,
  { plan, secrets, notes, trim, ctx }: Answered,
): ToolResult | Promise<ToolResult> {
  const { response, bytes, cut } = reply;
  const status = `HTTP ${response.status} ${response.statusText}`.trim();
  const type = response.headers.get("content-type") ?? "";
  const mimeType = essenceOf(type) || "application/octet-stream";
  const isMedia = IMAGE.test(mimeType) || mimeType.startsWith("audio/");
  const masked = (shown: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), shown);
  const decoded = isMedia ? undefined : decode(reply, type);
  const json = decoded === undefined || cut ? undefined : readJson(masked(decoded), mimeType);
  const text = json?.text ?? (decoded && masked(decoded));
  const lines = [...headerLines(response, plan), ...notes].map(masked);

  const failure = failureOf(reply, plan);
  if (failure) {
    const shown = text && text.length > MAX_ERROR_LENGTH ? `${shorten(text, MAX_ERROR_LENGTH)}…` : text;
    return { content: [block([status, ...lines, ...failure.map(masked), shown].join("\n").trim())], isError: true };
  }
  if (bytes.length === 0 && !cut) return { content: [block([status, ...lines].join("\n"))] };
  const withLines = (result: ToolResult): ToolResult =>
    lines.length > 0 ? { ...result, content: [...(result.content ?? []), block(lines.join("\n"))] } : result;
  if (cut) {
    const note = block(`The call succeeded (${status}), but its reply is not whole: ${cut}.`);
    // Part of a reply cannot be trimmed, and may hold what the author's `result` is there to remove.
    return withLines({ content: text && !trim ? [note, block(text)] : [note] });
  }
  if (isMedia)
    return withLines({ content: [{ type: IMAGE.test(mimeType) ? "image" : "audio", data: bytes, mimeType }] });
  if (text === undefined)
    return withLines({ content: [{ type: "resource", resource: { uri: "openapi:reply", mimeType, blob: bytes } }] });
  if (trim) return trimmedResult(trim, json ? json.value : text, ctx).then(withLines);
  return withLines(
    json && json.depth <= MAX_DEPTH ? jsonResult(json.value, text, json.isVerbatim) : { content: [block(text)] },
  );
}

/** Gives undefined for a success, and otherwise what the model should know beside the status. */
function failureOf({ response, redirectedTo }: Reply, { method, statuses, accept }: Plan): string[] | undefined {
  const { status, headers } = response;
  if (status >= 200 && status < 300) {
    if (!redirectedTo || accept.startsWith("text/html")) return undefined;
    if (essenceOf(headers.get("content-type") ?? "") !== "text/html") return undefined;
    return [`The API redirected to the web page ${redirectedTo.pathname}, as it may for a credential that it refuses`];
  }
  if (status === 304) return undefined;
  const isDeclared = statuses.includes(String(status)) || statuses.includes("3XX");
  // A 303 points to the outcome. A 302 may do so too, but it is also how a server asks for a login.
  const pointsToOutcome = (status === 302 || status === 303) && method !== "GET";
  const isLogin = LOGIN_PAGE.test(headers.get("location")?.replace(/\?.*/s, "") ?? "");
  if (pointsToOutcome && (isDeclared || (status === 303 && !isLogin))) return undefined;
  return !isSafe(method) && [301, 302, 303, 502, 504].includes(status) ? [MAY_HAVE_TAKEN_EFFECT] : [];
}

/** Gives the headers that say where to go on, and those that the document declares. None is a credential. */
function headerLines({ headers }: ApiResponse, plan: Plan): string[] {
  const named = namedHeadersOf(plan);
  const paging = [...headers.keys()].filter((key) => !named.has(key) && PAGING_HEADER.test(key)).sort();
  return [...named.keys(), ...paging]
    .filter((key) => headers.has(key) && !isSecretHeader(key, plan))
    .map((key) => `${named.get(key) ?? key}: ${headers.get(key)}`);
}

/** Gives the headers that an operation shows by name, each as it is written, by its name in lower case. */
const namedHeadersOf = memoize(({ method, replyHeaders }: Plan) => {
  const declared = replyHeaders.filter((name) => !PLUMBING_HEADER.test(name));
  const named = new Map<string, string>();
  for (const name of [...LINK_HEADERS, ...(method === "HEAD" ? METADATA_HEADERS : []), ...declared])
    if (!named.has(name.toLowerCase())) named.set(name.toLowerCase(), name);
  return named;
});

function isSecretHeader(name: string, plan: Plan): boolean {
  const isPageToken = PAGING_HEADER.test(name) && !/auth|secret|session|refresh|access/i.test(name);
  return (isSecretName(name, plan) || /session|jwt|credential/i.test(name)) && !isPageToken;
}

/** Returns undefined for binary data. APIs label text carelessly, so any valid UTF-8 counts as text. */
function decode({ bytes, cut }: Reply, type: string): string | undefined {
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1]?.toLowerCase() ?? "utf-8";
  const options = { stream: cut !== undefined };
  try {
    // A decoder that is left in the middle of a character cannot be used again.
    const decoder = charset === "utf-8" && !cut ? STRICT_UTF8 : new TextDecoder(charset, { fatal: true });
    const text = decoder.decode(bytes, options);
    return !text.includes("\0") || isTextType(type) ? text : undefined;
  } catch {
    return isTextType(type) ? new TextDecoder().decode(bytes, options) : undefined;
  }
}
