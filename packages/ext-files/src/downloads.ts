import { type ContentBlock, type ReadResult, type RequestContext, ToolError } from "@tripod-mcp/core";
import { checkUsage, toBase64 } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import type { CallState } from "./call-state.ts";
import { baseName, isMediaType } from "./metadata.ts";
import type { Store, Stored } from "./storage/store.ts";
import { type Chunks, collect } from "./streams.ts";
import { Targets } from "./targets.ts";
import { clientSettings, downloadsMeta, type FileInfo, type Target, UNKNOWN_TYPE } from "./wire.ts";

/** A file that a tool gives. */
export interface Download {
  name: string;
  /** Default: "application/octet-stream". */
  mimeType?: string | undefined;
  /** Text is written as UTF-8. A stream can be a web stream, a Node stream or an async generator. */
  body: string | Uint8Array | Blob | ReadableStream<Uint8Array | string> | AsyncIterable<Uint8Array | string>;
}

/** A tool's result. A tool with `output` passes it to `toolResult` as the second argument. */
export interface DownloadResult {
  content: ContentBlock[];
  _meta?: Record<string, unknown>;
}

type SavedFile = FileInfo & { readonly stored: Stored };

const RESOURCE_PREFIX = "tripod-file://downloads/";
export const RESOURCE_TEMPLATE = `${RESOURCE_PREFIX}{token}`;
/** A resource is read whole, into one message. */
const MAX_RESOURCE_BYTES = 64 * 1024 * 1024;
/** Small chunks, such as the rows of a report, are joined into pieces of about this many characters. */
const TEXT_PIECE_LENGTH = 64 * 1024;
/** A file is written before its link's time begins, and this much is allowed for that. */
const WRITING_FRACTION = 1 / 4;
const NO_PUBLIC_URL =
  'A download link needs the URL at which clients reach this server. Give files({ publicUrl: "https://mcp.example.com/mcp" }), or set auth.resource';

const isBody = (body: unknown): boolean =>
  typeof body === "string" ||
  body instanceof Uint8Array ||
  body instanceof Blob ||
  Symbol.asyncIterator in Object(body);

const downloadsShape = z
  .array(
    z.strictObject({
      name: z.string().transform(baseName),
      mimeType: z.string().refine(isMediaType, 'expected a media type, such as "text/csv"').default(UNKNOWN_TYPE),
      body: z.custom<Download["body"]>(isBody, "expected text, bytes, a Blob or a stream"),
    }),
  )
  .min(1);

/** Stores the files that tools give, and describes them in the way that each client can use. */
export class Downloads {
  readonly #store: Store;
  readonly #targets: Targets;
  readonly #ttlMs: number;

  constructor(store: Store, targets: Targets, ttlMs: number) {
    this.#store = store;
    this.#targets = targets;
    this.#ttlMs = ttlMs;
  }

  async give(ctx: RequestContext, state: CallState, given: readonly Download[]): Promise<DownloadResult> {
    const downloads = checkUsage(downloadsShape, given, "download");
    const isPresigned = this.#store.storage.presign !== undefined;
    const takesTarget = clientSettings(ctx)?.download && (isPresigned || ctx.transport === "http");
    const way = takesTarget ? "target" : ctx.transport === "stdio" ? "resource" : "link";
    // A task's client may come for the result as long as that is kept.
    const linkMs = Math.max(this.#ttlMs, "taskId" in ctx && ctx.taskId ? state.taskTtlMs : 0);
    const files: SavedFile[] = [];
    try {
      if (way === "link" && !isPresigned && state.publicUrl === undefined) throw new TypeError(NO_PUBLIC_URL);
      for (const { name, mimeType, body } of downloads) {
        const chunks = chunksOf(body, ctx.signal, way === "resource" ? MAX_RESOURCE_BYTES : Infinity);
        const stored = await this.#store.add(state.caller, chunks, linkMs * (1 + WRITING_FRACTION));
        files.push({ name, mimeType, size: stored.size, stored });
      }
      for (const [index, file] of files.entries())
        files[index] = { ...file, stored: await this.#store.keep(file.stored, linkMs) };
      return await this.#describe(files, way, state, Date.now() + linkMs);
    } catch (error) {
      void Promise.allSettled(downloads.slice(files.length).map(({ body }) => release(body)));
      await Promise.allSettled(files.map(({ stored }) => this.#store.discard(stored)));
      throw error;
    }
  }

  /** Serves `resources/read` for a file that a stdio client was given. */
  async read(token: string): Promise<ReadResult | undefined> {
    const grant = await this.#targets.find(token, "resource");
    const chunks = grant && (await this.#store.storage.read(grant.key));
    if (!grant || !chunks) return undefined;
    const bytes = await collect(chunks, grant.size);
    const text = /^text\/|[/+](json|xml)\b/.test(grant.mimeType) ? utf8Of(bytes) : undefined;
    const located = { uri: RESOURCE_PREFIX + token, mimeType: grant.mimeType };
    return { contents: [text === undefined ? { ...located, blob: toBase64(bytes) } : { ...located, text }] };
  }

  async #describe(
    files: readonly SavedFile[],
    way: "target" | "link" | "resource",
    { publicUrl }: CallState,
    expiresAt: number,
  ): Promise<DownloadResult> {
    const summaryOf = ({ name, mimeType, size }: FileInfo): string => `${name} (${mimeType}, ${size} bytes)`;
    if (way === "target") {
      const described = files.map(async (file) => ({ ...file, target: await this.#targetOf(file, expiresAt) }));
      // The extension keeps a target out of the content, and so out of the model's context.
      return {
        content: files.map((file) => ({ type: "text", text: `${summaryOf(file)} is ready to download.` })),
        _meta: downloadsMeta(await Promise.all(described)),
      };
    }
    const linkTo = async (file: SavedFile): Promise<ContentBlock> => {
      const { name, mimeType, size, stored } = file;
      const link = { type: "resource_link", name, mimeType, size } as const;
      if (way === "resource")
        return { ...link, uri: RESOURCE_PREFIX + (await this.#targets.grant("resource", stored, file, expiresAt)) };
      const target = await this.#targetOf(file, expiresAt);
      const uri = "url" in target.location ? target.location.url : publicUrl + target.location.path;
      return { ...link, uri, description: `This link works until ${new Date(target.expiresAt).toISOString()}` };
    };
    return { content: await Promise.all(files.map(linkTo)) };
  }

  async #targetOf(file: SavedFile, expiresAt: number): Promise<Target> {
    const { presign } = this.#store.storage;
    if (presign) return presign.download(file.stored.key, file, expiresAt);
    return Targets.targetOf(await this.#targets.grant("download", file.stored, file, expiresAt), expiresAt);
  }
}

/** A stream that will not be read may hold a socket or a database's cursor. */
async function release(body: Download["body"]): Promise<void> {
  if (body instanceof ReadableStream) await body.cancel();
  else (body as { destroy?(): void }).destroy?.();
}

async function* chunksOf(body: Download["body"], signal: AbortSignal, maxBytes: number): Chunks {
  let size = 0;
  for await (const chunk of encoded(body)) {
    signal.throwIfAborted();
    size += chunk.length;
    if (size > maxBytes) throw new ToolError(`The file is larger than the ${maxBytes} bytes that stdio can carry`);
    yield chunk;
  }
}

async function* encoded(body: Download["body"]): Chunks {
  const encoder = new TextEncoder();
  const isWhole = typeof body === "string" || body instanceof Uint8Array;
  let text = "";
  for await (const chunk of isWhole ? [body] : body instanceof Blob ? body.stream() : body) {
    const isText = typeof chunk === "string";
    if (!isText && !(chunk instanceof Uint8Array)) throw new TypeError("download: a stream must give text or bytes");
    if (isText) text += chunk;
    // A piece must not end in the first half of a surrogate pair.
    if (isText && (text.length < TEXT_PIECE_LENGTH || /[\ud800-\udbff]/.test(text.slice(-1)))) continue;
    if (text) yield encoder.encode(text);
    text = "";
    // The storage may hold a chunk while it reads the next, so one whose buffer is used again would be spoilt.
    if (!isText) yield isWhole ? chunk : new Uint8Array(chunk);
  }
  if (text) yield encoder.encode(text);
}

function utf8Of(bytes: Uint8Array): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
