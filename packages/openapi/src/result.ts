import type { Context, ToolResult } from "@tripod-mcp/core";
import { jsonResult, type ResultTrimmer, trimmedResult } from "@tripod-mcp/core/shaping";
import { shorten } from "@tripod-mcp/schema";
import { essenceOf, isTextType } from "./json.ts";
import { isSafe } from "./operations.ts";
import type { Plan } from "./plan.ts";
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
const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const STRING_OR_SPACE = new RegExp(`(${JSON_STRING})|\\s+`, "g");
const STRING_OR_NUMBER = new RegExp(`${JSON_STRING}|-?\\d[\\d.eE+-]*`, "g");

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
export async function resultOf(reply: Reply, { plan, secrets, notes, trim, ctx }: Answered): Promise<ToolResult> {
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
  if (trim) return withLines(await trimmedResult(trim, json ? json.value : text, ctx));
  return withLines(
    json && !isDeeper(json.value, MAX_DEPTH) ? jsonResult(json.value, text) : { content: [block(text)] },
  );
}

/** Gives undefined for a success, and otherwise what the model should know beside the status. */
function failureOf({ response, redirectedTo }: Reply, { method, statuses, accept }: Plan): string[] | undefined {
  const { ok, status, headers } = response;
  if (ok) {
    const isPage = essenceOf(headers.get("content-type") ?? "") === "text/html" && !accept.startsWith("text/html");
    if (!redirectedTo || !isPage) return undefined;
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
function headerLines({ headers }: Response, plan: Plan): string[] {
  const metadata = plan.method === "HEAD" ? ["Content-Type", "Content-Length", "Last-Modified", "ETag"] : [];
  const declared = plan.replyHeaders.filter((name) => !PLUMBING_HEADER.test(name));
  const received = new Map(headers);
  const paging = [...received.keys()].filter((name) => PAGING_HEADER.test(name));
  const names = ["Retry-After", "Location", "Operation-Location", "Link", ...metadata, ...declared, ...paging];
  return names.flatMap((name) => {
    const value = received.get(name.toLowerCase());
    received.delete(name.toLowerCase());
    const isPageToken = PAGING_HEADER.test(name) && !/auth|secret|session|refresh|access/i.test(name);
    const isSecret = (isSecretName(name, plan) || /session|jwt|credential/i.test(name)) && !isPageToken;
    return value === undefined || isSecret ? [] : [`${name}: ${value}`];
  });
}

/** Returns undefined for binary data. APIs label text carelessly, so any valid UTF-8 counts as text. */
function decode({ bytes, cut }: Reply, type: string): string | undefined {
  const charset = /charset="?([\w-]+)/i.exec(type)?.[1];
  const options = { stream: cut !== undefined };
  try {
    const text = new TextDecoder(charset, { fatal: true }).decode(bytes, options);
    return isTextType(type) || !text.includes("\0") ? text : undefined;
  } catch {
    return isTextType(type) ? new TextDecoder().decode(bytes, options) : undefined;
  }
}

/** Gives JSON text without its indentation, and its value. The text keeps every digit of its numbers. */
function readJson(written: string, mimeType: string): { text: string; value: unknown } | undefined {
  if (!mimeType.endsWith("json") && !/^\s*[[{]/.test(written)) return undefined;
  try {
    const value: unknown = JSON.parse(written);
    const text = /\s/.test(written) ? written.replace(STRING_OR_SPACE, "$1") : written;
    return { text, value: /\d{16}/.test(text) ? JSON.parse(text.replace(STRING_OR_NUMBER, quoteIfRounded)) : value };
  } catch {
    return undefined;
  }
}

function quoteIfRounded(token: string): string {
  return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

function isDeeper(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth === 0 || Object.values(value).some((member) => isDeeper(member, depth - 1));
}
