import { ToolError } from "@tripod-mcp/core";
import { isObject, type Json, objectOf, textOf } from "./json.ts";

/** The schema of a file argument, as `file()` of @tripod-mcp/ext-files gives it. */
export interface FileSchema {
  readonly "~standard": { readonly jsonSchema: { input(options: { target: "draft-2020-12" }): Json } };
}

/** A file that a client has uploaded. */
interface Upload {
  readonly name: string;
  readonly mimeType: string;
  bytes(): Promise<Uint8Array<ArrayBuffer>>;
}

/** By default a model gives a file's contents in this form. It can never name a file on the server's disk. */
const INLINE_FILE: Json = {
  type: "object",
  properties: {
    text: { type: "string", description: "The file's content, if it is text" },
    base64: { type: "string", description: "Or its bytes, in Base64" },
    filename: { type: "string" },
    mimeType: { type: "string", pattern: "^[a-zA-Z0-9_.+-]+/[a-zA-Z0-9_.+-]+$" },
  },
  additionalProperties: false,
};

export function fileSchemaOf(file: FileSchema | undefined): Json {
  const { $schema: _dialect, ...schema } =
    file?.["~standard"].jsonSchema.input({ target: "draft-2020-12" }) ?? INLINE_FILE;
  return schema;
}

/** Gives arguments with a `File` in place of each upload. */
export async function withUploadsRead(value: unknown): Promise<unknown> {
  if (Array.isArray(value)) return Promise.all(value.map(withUploadsRead));
  if (!isObject(value)) return value;
  if (typeof value.bytes === "function") {
    const upload = value as object as Upload;
    return new File([await upload.bytes()], upload.name, { type: upload.mimeType });
  }
  const entries = Object.entries(value).map(async ([key, member]) => [key, await withUploadsRead(member)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Gives the parts of a file argument, whether it was uploaded or written out. */
export function readFile(file: unknown): { data: Blob; name: string | undefined; type: string | undefined } {
  if (file instanceof File) return { data: file, name: textOf(file.name), type: textOf(file.type) };
  const { text, base64, filename, mimeType } = objectOf(file);
  if ((text === undefined) === (base64 === undefined)) throw new ToolError('A file takes either "text" or "base64"');
  const data = new Blob([typeof text === "string" ? text : decodeBase64(String(base64))]);
  return { data, name: textOf(filename), type: textOf(mimeType) };
}

function decodeBase64(base64: string): Uint8Array<ArrayBuffer> {
  try {
    const binary = atob(base64);
    return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
  } catch {
    throw new ToolError('The "base64" of a file is not Base64');
  }
}
