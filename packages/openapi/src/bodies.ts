import { ToolError } from "@tripod-mcp/core";
import { readFile } from "./files.ts";
import { exactJson } from "./integers.ts";
import { essenceOf, isJsonType, isObject, isTextType, type Json, listOf, objectOf, textOf } from "./json.ts";
import { joinPairs, pairs, percentEncode, refuseClashes, type Style, textFor, verbatim } from "./styles.ts";

const OCTET_STREAM = "application/octet-stream";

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
}

export interface Body {
  readonly type: string;
  readonly data: string | Blob;
}

export function kindOf(mediaType: string): BodyKind {
  const essence = essenceOf(mediaType);
  if (isJsonType(essence) || essence === "*/*") return "json";
  if (essence === "application/x-www-form-urlencoded") return "form";
  if (essence.startsWith("multipart/")) return "multipart";
  return isTextType(essence) ? "text" : "bytes";
}

/** How a form treats the values that it cannot write. */
export interface FormRules {
  /** Whether a null is sent as an empty value. Otherwise a multipart body leaves its field out. */
  readonly keepsNulls: boolean;
  /** Gets each field that is not written as JSON, to look for an empty list in it. */
  inspect(name: string, value: unknown): void;
}

export function encodeBody(format: BodyFormat, value: unknown, rules: FormRules): Body {
  const { kind, mediaType } = format;
  const typeOr = (fallback: string): string => (mediaType.includes("*") ? fallback : mediaType);
  if (kind === "json") return { type: typeOr("application/json"), data: exactJson(value) };
  if (kind === "text") return { type: typeOr("text/plain"), data: String(value) };
  if (kind === "bytes") {
    const { data, type = OCTET_STREAM } = readFile(value);
    return { type: typeOr(type), data };
  }
  if (!isObject(value)) throw new ToolError("The body must be an object of fields");
  if (kind === "multipart") return multipart(format, value, rules);
  const fields = Object.entries(value).map(([name, member]) => {
    const encoding = objectOf(format.encoding[name]);
    const isJson = isJsonType(textOf(encoding.contentType) ?? "") || (isObject(member) && !isStyled(encoding));
    if (isStyled(encoding) || (!isJson && listOf(member).length === 0)) rules.inspect(name, member);
    return pairs(styleOf(name, encoding), isJson ? exactJson(member) : member, percentEncode);
  });
  return { type: mediaType, data: joinPairs(refuseClashes(fields), "&") };
}

/** Whether a field is written as a query parameter is. Otherwise an object is JSON, as OpenAPI 3.1.1 has it. */
function isStyled({ style, explode, allowReserved }: Json): boolean {
  return (style ?? explode ?? allowReserved) !== undefined;
}

function styleOf(name: string, { style = "form", explode = style === "form" }: Json): Style {
  return { name, style: String(style), explode: explode === true };
}

/** `FormData` cannot give a field a media type without making it a file, and it rewrites line ends. */
function multipart({ mediaType, encoding, files }: BodyFormat, fields: Json, rules: FormRules): Body {
  const boundary = crypto.randomUUID();
  const chunks: (string | Blob)[] = [];
  const quoted = (text: string): string => `"${text.replace(/["\\\p{Cc}]/gu, percentEncode)}"`;
  const add = (name: string, data: string | Blob, type?: string, filename?: string): void => {
    const disposition = `form-data; name=${quoted(name)}${filename ? `; filename=${quoted(filename)}` : ""}`;
    const head = `Content-Disposition: ${disposition}\r\n${type ? `Content-Type: ${type}\r\n` : ""}`;
    chunks.push(`--${boundary}\r\n${head}\r\n`, data, "\r\n");
  };
  for (const [name, value] of Object.entries(fields)) {
    const written = objectOf(encoding[name]);
    const declared = textOf(written.contentType)?.match(/^[\w.+-]+\/[\w.+-]+/)?.[0];
    if (value === null && !rules.keepsNulls) continue;
    if (declared && isJsonType(declared) && !files.has(name)) add(name, exactJson(value), declared);
    else if (isStyled(written) && !files.has(name)) {
      rules.inspect(name, value);
      for (const [key, text] of pairs(styleOf(name, written), value, verbatim)) add(key, text);
    } else {
      if (Array.isArray(value) && value.length === 0) rules.inspect(name, value);
      for (const item of [value].flat())
        if (files.has(name) && isObject(item)) {
          const file = readFile(item);
          add(name, file.data, file.type ?? declared ?? OCTET_STREAM, file.name ?? name);
        } else add(name, textFor(item), declared ?? (isObject(item) ? "application/json" : undefined));
    }
  }
  return { type: `${essenceOf(mediaType)}; boundary=${boundary}`, data: new Blob([...chunks, `--${boundary}--\r\n`]) };
}
