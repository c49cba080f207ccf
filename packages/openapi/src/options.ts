import type { Context, MaybeAuth } from "@tripod-mcp/core";
import { SHAPING_FIELDS, type ShapingOptions } from "@tripod-mcp/core/shaping";
import { checkUsage, MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import type { FileSchema } from "./files.ts";

/** An operation, as `filter` and `customize` see it. */
export interface OperationInfo {
  /** The name that its tool has unless it is renamed. */
  readonly name: string;
  readonly operationId: string | undefined;
  /** The HTTP method, in upper case. */
  readonly method: string;
  readonly path: string;
  readonly tags: readonly string[];
  readonly description: string;
  readonly deprecated: boolean;
  /** The document's Operation Object, for its `x-` fields. */
  readonly source: Readonly<Record<string, unknown>>;
}

type Values = Record<string, string | undefined>;
export type Credentials<C, A extends MaybeAuth> = (ctx: Context<C, A>) => Values | Promise<Values>;

export interface OpenApiOptions<C = unknown, A extends MaybeAuth = MaybeAuth>
  extends ShapingOptions<OperationInfo, C, A> {
  /** Swagger 2.0, or OpenAPI 3.0 to 3.2: an object, JSON or YAML text, a file's path, or a URL. */
  document: object | string | URL;
  /** What each path is appended to. Default: the first server that the document names. */
  baseUrl?: string | URL | undefined;
  /** Headers for each request, such as credentials. No argument can replace one. */
  headers?: Credentials<C, A> | undefined;
  /** Query parameters for each request, for an API that takes its key there. No argument can replace one. */
  query?: Credentials<C, A> | undefined;
  /** Only operations with one of these tags. */
  tags?: readonly string[] | undefined;
  /** Only operations with one of these HTTP methods. */
  methods?: readonly string[] | undefined;
  /** Only operations for which this is true. */
  filter?: ((operation: OperationInfo) => boolean) | undefined;
  /** The schema of every file argument, such as `file()` of @tripod-mcp/ext-files. Default: text or Base64. */
  file?: FileSchema | undefined;
  /** Reads the files and URLs that `$ref`s name. Turn it on only for a document that you trust. */
  externalRefs?: boolean | undefined;
  /** How long a request may take, with its redirects and its reply. Default: 30,000. */
  timeoutMs?: number | undefined;
  /** How much of a reply is read, after decompression. Default: 1 MiB. */
  maxResponseBytes?: number | undefined;
}

export type Settings = OpenApiOptions & { timeoutMs: number; maxResponseBytes: number };

const callback = z.custom((value) => typeof value === "function", "expected a function");
const names = z.array(z.string()).optional();
const shape = z.strictObject({
  document: z.custom((value) => Boolean(value), "expected an object, JSON or YAML text, a path or a URL"),
  baseUrl: z.union([z.string(), z.instanceof(URL)]).optional(),
  headers: callback.optional(),
  query: callback.optional(),
  ...SHAPING_FIELDS,
  tags: names,
  methods: names,
  filter: callback.optional(),
  file: z
    .custom((value) => Object(value)["~standard"]?.jsonSchema, "expected file() of @tripod-mcp/ext-files")
    .optional(),
  externalRefs: z.boolean().optional(),
  timeoutMs: z.int().positive().max(MAX_DELAY_MS).default(30_000),
  maxResponseBytes: z
    .int()
    .positive()
    .default(1024 * 1024),
});

export function checkOptions(options: unknown): Settings {
  return checkUsage(shape, options, "openapi") as Settings;
}
