import type { ToolResult } from "@tripod-mcp/core";
import { essenceOf, isObject, isTextType, type Json } from "./json.ts";
import type { Reply } from "./send.ts";

const MAX_ERROR_LENGTH = 4000;
const MAX_DEPTH = 64;
/** Model APIs take only these image types. Any other would fail the model's next request. */
const IMAGE = /^image\/(png|jpeg|gif|webp)$/;

const block = (text: string): { type: "text"; text: string } => ({ type: "text", text });

/** Turns a reply into a tool's result. Only the HTTP status decides whether the call failed. */
export function resultOf(reply: Reply, method: string, secrets: readonly RegExp[]): ToolResult {
  const { response, bytes, cut } = reply;
  const status = `HTTP ${response.status} ${response.statusText}`.trim();
  const type = response.headers.get("content-type") ?? "";
  const mimeType = essenceOf(type) || "application/octet-stream";
  const isMedia = IMAGE.test(mimeType) || mimeType.startsWith("audio/");
  const text = isMedia ? undefined : decode(reply, type);
  const masked = (shown: string): string =>
    secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), shown);
  const lines = (...names: string[]): string[] =>
    names.flatMap((name) => (response.headers.has(name) ? [masked(`${name}: ${response.headers.get(name)}`)] : []));

  // A 303 points to the outcome, a 304 is an answer, and a 302 is how many APIs say that a write is done.
  const isDone = response.ok || [303, 304].includes(response.status) || (response.status === 302 && method !== "GET");
  if (!isDone) {
    const body = masked(text ?? "");
    const shown = body.length > MAX_ERROR_LENGTH ? `${body.slice(0, MAX_ERROR_LENGTH)}…` : body;
    return { content: [block([status, ...lines("Retry-After", "Location"), shown].join("\n").trim())], isError: true };
  }
  const notes = lines(
    "Location",
    "Link",
    ...(method === "HEAD" ? ["Content-Type", "Content-Length", "Last-Modified", "ETag"] : []),
  );
  if (cut) {
    const note = block(`The call succeeded (${status}), but its reply is not whole: ${cut}.`);
    return { content: text ? [note, block(masked(text))] : [note] };
  }
  if (bytes.length === 0) return { content: [block([status, ...notes].join("\n"))] };
  const after = notes.length > 0 ? [block(notes.join("\n"))] : [];
  if (isMedia)
    return { content: [{ type: IMAGE.test(mimeType) ? "image" : "audio", data: bytes, mimeType }, ...after] };
  if (text === undefined)
    return { content: [{ type: "resource", resource: { uri: "openapi:reply", mimeType, blob: bytes } }, ...after] };
  const shown = masked(text);
  return { content: [block(shown), ...after], structuredContent: structured(shown, mimeType) };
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

function structured(text: string, mimeType: string): Json | undefined {
  if (!mimeType.endsWith("json") && !/^\s*[[{]/.test(text)) return undefined;
  try {
    let value: unknown = JSON.parse(text);
    if (/\d{16}/.test(text))
      value = JSON.parse(text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g, quoteIfRounded));
    if (isDeeper(value, MAX_DEPTH)) return undefined;
    // Before 2026-07-28, structured content must be an object.
    return isObject(value) ? value : { result: value };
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
