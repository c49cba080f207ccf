import { ToolError } from "@tripod-mcp/core";
import { essenceOf, isJsonType, isObject, isTextType, type Json, objectOf, textOf } from "./json.ts";
import { exactJson, joinPairs, pairs, percentEncode, type Style, textFor, verbatim } from "./styles.ts";

/** The kinds of body are listed in order of preference, for an operation that takes several. */
export const BODY_KINDS = ["json", "form", "multipart", "text", "bytes"] as const;
export type BodyKind = (typeof BODY_KINDS)[number];

export interface BodyFormat {
  readonly kind: BodyKind;
  readonly mediaType: string;
  /** The document's Encoding Objects, by field. */
  readonly encoding: Json;
  /** The fields that hold files. */
  readonly files: ReadonlySet<string>;
  /** The fields that take an integer's digits as a string too. */
  readonly longIntegers: ReadonlySet<string>;
}

export interface Body {
  readonly type: string;
  readonly data: string | Blob;
}

/** A model gives a file's contents in this form. It can never name a file on the server's disk. */
export const FILE_SCHEMA: Json = {
  type: "object",
  properties: {
    text: { type: "string", description: "The file's content, if it is text" },
    base64: { type: "string", description: "Or its bytes, in Base64" },
    filename: { type: "string" },
    mimeType: { type: "string", pattern: "^[\\w.+-]+/[\\w.+-]+$" },
  },
  additionalProperties: false,
};

export function kindOf(mediaType: string): BodyKind {
  const essence = essenceOf(mediaType);
  if (isJsonType(essence) || essence === "*/*") return "json";
  if (essence === "application/x-www-form-urlencoded") return "form";
  if (essence.startsWith("multipart/")) return "multipart";
  return isTextType(essence) ? "text" : "bytes";
}

export function encodeBody(format: BodyFormat, value: unknown): Body {
  const { kind, mediaType } = format;
  const typeOr = (fallback: string): string => (mediaType.includes("*") ? fallback : mediaType);
  if (kind === "json") return { type: typeOr("application/json"), data: jsonBody(format, value) };
  if (kind === "text") return { type: typeOr("text/plain"), data: String(value) };
  if (kind === "bytes") return { type: typeOr(typeOfFile(objectOf(value))), data: contentOf(objectOf(value)) };
  if (!isObject(value)) throw new ToolError("The body must be an object of fields");
  if (kind === "multipart") return multipart(format, value);
  const fields = Object.entries(value).flatMap(([name, member]) => {
    const encoding = objectOf(format.encoding[name]);
    const isJson = isJsonType(textOf(encoding.contentType) ?? "");
    return pairs(styleOf(name, encoding), isJson ? exactJson(member) : member, percentEncode);
  });
  return { type: mediaType, data: joinPairs(fields, "&") };
}

function jsonBody({ longIntegers }: BodyFormat, value: unknown): string {
  if (longIntegers.size === 0) return exactJson(value);
  const members = Object.entries(value as Json).map(([name, member]) => {
    const isDigits = longIntegers.has(name) && typeof member === "string";
    return `${JSON.stringify(name)}:${isDigits ? BigInt(member) : exactJson(member)}`;
  });
  return `{${members.join(",")}}`;
}

function styleOf(name: string, { style = "form", explode = style === "form" }: Json): Style {
  return { name, style: String(style), explode: explode === true };
}

/** `FormData` cannot give a field a media type without making it a file, and it rewrites line ends. */
function multipart({ mediaType, encoding, files }: BodyFormat, fields: Json): Body {
  const boundary = crypto.randomUUID();
  const chunks: (string | Blob)[] = [];
  const quoted = (text: string): string => `"${text.replace(/["\\\p{Cc}]/gu, percentEncode)}"`;
  const add = (name: string, data: string | Blob, type?: string, filename?: string): void => {
    const disposition = `form-data; name=${quoted(name)}${filename ? `; filename=${quoted(filename)}` : ""}`;
    const head = `Content-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ""}`;
    chunks.push(`--${boundary}\r\n${head}\r\n`, data, "\r\n");
  };
  for (const [name, value] of Object.entries(fields)) {
    const rules = objectOf(encoding[name]);
    const declared = textOf(rules.contentType)?.match(/^[\w.+-]+\/[\w.+-]+/)?.[0];
    if (value === null) continue;
    if (files.has(name))
      for (const file of [value].flat() as Json[])
        add(name, contentOf(file), typeOfFile(file, declared), textOf(file.filename) ?? name);
    else if (declared && isJsonType(declared)) add(name, exactJson(value), declared);
    else if (rules.style !== undefined || rules.explode !== undefined)
      for (const [key, text] of pairs(styleOf(name, rules), value, verbatim)) add(key, text);
    else
      for (const item of [value].flat())
        add(name, textFor(item), declared ?? (isObject(item) ? "application/json" : undefined));
  }
  return { type: `${essenceOf(mediaType)}; boundary=${boundary}`, data: new Blob([...chunks, `--${boundary}--\r\n`]) };
}

function typeOfFile(file: Json, declared = "application/octet-stream"): string {
  return textOf(file.mimeType) ?? declared;
}

function contentOf({ text, base64 }: Json): Blob {
  if ((text === undefined) === (base64 === undefined)) throw new ToolError('A file takes either "text" or "base64"');
  if (typeof text === "string") return new Blob([text]);
  try {
    return new Blob([Uint8Array.from(atob(String(base64)), (character) => character.charCodeAt(0))]);
  } catch {
    throw new ToolError('The "base64" of a file is not Base64');
  }
}
