// This file holds every shape that clients see. The MCP files extension is a draft, so they may change.

import { ErrorCode, ProtocolError, type RequestInfo } from "@tripod-mcp/core";
import * as z from "zod";

export const EXTENSION_ID = "io.modelcontextprotocol/files";
/** This keyword of JSON Schema marks a file argument. */
export const FILE_KEYWORD = "x-mcp-file";
/** This field of a tool's `_meta` names the arguments that ChatGPT fills with files. */
export const CHATGPT_PARAMS = "openai/fileParams";
export const UNKNOWN_TYPE = "application/octet-stream";

const FIRST_REVISION = "2026-07-28";

/** The value of `x-mcp-file`. */
export const descriptorShape = z.object({
  accept: z.array(z.string()).optional(),
  maxSize: z.number().min(0).optional(),
});

export const fileInputShape = z.object({
  id: z.string().min(1).max(128).describe("Any text that no other file of this call has"),
  name: z.string().optional(),
  mimeType: z.string(),
  size: z.int().min(0).describe("The number of bytes"),
  digest: z.object({ algorithm: z.literal("sha-256"), value: z.string() }).optional(),
  data: z.string().optional().describe("The bytes, in Base64"),
});

export const chatGptFileShape = z.object({
  download_url: z.string(),
  file_id: z.string(),
  mime_type: z.string().nullish(),
  file_name: z.string().nullish(),
});

export const CHATGPT_FILE_SCHEMA = {
  type: "object",
  properties: {
    download_url: { type: "string" },
    file_id: { type: "string" },
    mime_type: { type: "string" },
    file_name: { type: "string" },
  },
  required: ["download_url", "file_id"],
  additionalProperties: false,
};

export type FileDescriptor = z.output<typeof descriptorShape>;
/** A file as a client sends it. */
export type FileInput = z.output<typeof fileInputShape>;

/** A `path` lies below the MCP path. */
export type Location = { readonly url: string } | { readonly path: string };

/** Where and until when a client can send or fetch a file. */
export interface Target {
  readonly location: Location;
  readonly headers?: Record<string, string>;
  readonly expiresAt: number;
}

export interface FileInfo {
  readonly name: string;
  readonly mimeType: string;
  readonly size: number;
}

/** Gives the settings that a client has declared for the extension, or undefined if it has not declared it. */
export function clientSettings(request: RequestInfo): { upload: boolean; download: boolean } | undefined {
  const settings = request.clientCapabilities.extensions?.[EXTENSION_ID] as Record<string, unknown> | null | undefined;
  // A `revision` stands for a breaking change to the extension.
  if (!settings || request.protocolVersion < FIRST_REVISION || settings.revision !== undefined) return undefined;
  return { upload: Boolean(settings.upload), download: Boolean(settings.download) };
}

export function serverSettings(takesUploads: boolean, maxInlineBytes: number): Record<string, unknown> {
  return takesUploads ? { upload: {}, maxInlineBytes } : { maxInlineBytes };
}

export function uploadNotDeclared(advice: string): ProtocolError {
  return new ProtocolError(
    ErrorCode.MissingRequiredClientCapability,
    `Missing required client capability: upload, of the extension ${EXTENSION_ID}. ${advice}`,
    { requiredCapabilities: { extensions: { [EXTENSION_ID]: { upload: {} } } } },
  );
}

export function uploadRequired(targets: ReadonlyMap<string, Target>): { resultType: string; uploads: object[] } {
  const uploads = Array.from(targets, ([fileId, target]) => ({ fileId, method: "PUT", ...fieldsOf(target) }));
  return { resultType: "upload_required", uploads };
}

export function downloadsMeta(files: readonly (FileInfo & { target: Target })[]): Record<string, unknown> {
  const downloads = files.map(({ name, mimeType, size, target }) => ({ name, mimeType, size, ...fieldsOf(target) }));
  return { [EXTENSION_ID]: { downloads } };
}

function fieldsOf({ location, headers, expiresAt }: Target): object {
  return { ...location, headers, credentials: "omit", expiresAt: new Date(expiresAt).toISOString() };
}
