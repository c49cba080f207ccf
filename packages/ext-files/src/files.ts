import type { Extension, ExtensionHost, RequestContext } from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import * as z from "zod";
import { completeInlineFiles, redactFiles, schemaWithFiles } from "./arguments.ts";
import { CallStates } from "./call-state.ts";
import { ChatGpt, type ChatGptOptions, chatGptShape } from "./chatgpt.ts";
import { type Download, type DownloadResult, Downloads, RESOURCE_TEMPLATE } from "./downloads.ts";
import { Folder } from "./storage/folder.ts";
import type { Storage } from "./storage/storage.ts";
import { Store } from "./storage/store.ts";
import { Targets } from "./targets.ts";
import { Uploads } from "./uploads.ts";
import { clientSettings, EXTENSION_ID, serverSettings } from "./wire.ts";

export interface FilesOptions {
  /** Keeps files in a bucket, from `s3Storage`. Default: a private temporary folder. */
  storage?: Storage | undefined;
  /** Keeps files in this folder, which every replica and worker must share. */
  directory?: string | undefined;
  /** The URL at which clients reach the MCP endpoint, for links. Default: `auth.resource`, or the `Host` on loopback. */
  publicUrl?: string | undefined;
  /** Lists file arguments in ChatGPT's shape to clients that lack the extension, and fetches the URLs that they send. */
  chatgpt?: boolean | ChatGptOptions | undefined;
  /** The most that is stored, for all callers and replicas together. Default: 10 GiB. */
  maxBytes?: number | undefined;
  /** The most that one call can send as Base64. Default: 4 MiB, or half of `limits.bodyBytes` if that is less. */
  maxInlineBytes?: number | undefined;
  /** How long a download can be fetched. Default: 1 hour. */
  ttlMs?: number | undefined;
}

/** The files extension of one server. */
export interface Files extends Extension {
  /** Stores files, and gives the tool result that offers them to this client. `ctx` is the handler's. */
  download(ctx: RequestContext, ...files: Download[]): Promise<DownloadResult>;
}

const MIB = 1024 * 1024;
const DEFAULT_INLINE_BYTES = 4 * MIB;
/** S3 signs a URL for a week at most. */
const MAX_TTL_MS = 7 * 86_400_000;
const REMEDY = "Give files({ storage: s3Storage({ … }) }), or files({ directory }) with a folder that they all share";

const optionsShape = z
  .strictObject({
    storage: z.custom<Storage>((value) => "sweep" in Object(value), "expected what s3Storage returns").optional(),
    directory: z.string().min(1).optional(),
    publicUrl: z.url({ protocol: /^https?$/ }).optional(),
    chatgpt: z.preprocess((given) => (given === true ? {} : given || undefined), chatGptShape.optional()),
    maxBytes: z
      .int()
      .positive()
      .default(10 * 1024 * MIB),
    maxInlineBytes: z.int().min(0).optional(),
    ttlMs: z.int().positive().max(MAX_TTL_MS).default(3_600_000),
  })
  .refine(({ storage, directory }) => !storage || !directory, "give storage or directory, not both");

type Settings = z.output<typeof optionsShape>;

function assemble(host: ExtensionHost, settings: Settings) {
  const {
    ttlMs,
    maxBytes,
    maxInlineBytes = Math.min(DEFAULT_INLINE_BYTES, Math.floor(host.limits.bodyBytes / 2)),
  } = settings;
  const canUseFolder = typeof process !== "undefined" && process.getBuiltinModule?.("node:fs") !== undefined;
  if (!settings.storage && !canUseFolder)
    throw new TypeError("This runtime has no disk. Give files({ storage: s3Storage({ … }) })");
  const storage = settings.storage ?? new Folder(settings.directory);
  const store = new Store(host, storage, settings);
  const targets = new Targets(host, storage);
  const chatGpt = settings.chatgpt && new ChatGpt(settings.chatgpt, maxBytes, host.limits.bodyTimeoutMs);
  const uploads = new Uploads({ host, store, targets, chatGpt, ttlMs, maxInlineBytes });
  return { store, targets, chatGpt, uploads, maxInlineBytes, downloads: new Downloads(store, targets, ttlMs) };
}

function requireSharedStorage(host: ExtensionHost, { storage, directory }: Settings): void {
  if (storage) return;
  if (directory) host.requireState("files({ directory })");
  else if (host.hasBackplane || host.isServerless)
    throw new Error(`Files are kept in a temporary folder, which this server's other instances cannot read. ${REMEDY}`);
}

/** Makes the files extension for one server. It fills the arguments that `file()` declares, and serves downloads. */
export function files(options: FilesOptions = {}): Files {
  const settings = checkUsage(optionsShape, options, "files");
  const states = new CallStates();
  let parts: ReturnType<typeof assemble>;

  const extension: Files = {
    id: EXTENSION_ID,
    era: "modern",
    capability: (request) => serverSettings(parts.uploads.areServedTo(request), parts.maxInlineBytes),
    setup(host, server) {
      if (parts) throw new TypeError("Each server needs a files() of its own");
      parts = assemble(host, settings);
      const visible = ({ transport }: RequestContext): boolean => transport === "stdio";
      server.resource(RESOURCE_TEMPLATE, { name: "download", visible }, ({ token }) => parts.downloads.read(token));
    },
    start(host) {
      requireSharedStorage(host, settings);
      parts.store.start();
    },
    stop: () => parts.store.stop(),
    adjustArguments(args, ctx, tool) {
      const schema = schemaWithFiles(tool);
      return schema && completeInlineFiles(parts.chatGpt?.convert(args, schema, states.of(ctx).urls) ?? args, schema);
    },
    beforeRun(args, ctx) {
      const state = states.of(ctx);
      state.load(ctx, settings.publicUrl);
      state.save(ctx);
      const schema = schemaWithFiles(ctx.item);
      return schema && parts.uploads.receive(args, schema, ctx, state);
    },
    redactArguments(args, tool) {
      const schema = tool && schemaWithFiles(tool);
      return tool && !schema ? undefined : redactFiles(args, schema);
    },
    async download(ctx, ...given) {
      const state = states.find(ctx);
      if (state) return parts.downloads.give(ctx, state, given);
      throw new TypeError(
        "download takes the ctx of a tool's handler, on the server that was extended with this files()",
      );
    },
  };
  if (!settings.storage?.presign)
    extension.http = { needsToken: false, handler: (request, { path }) => parts.targets.serve(request, path) };
  if (settings.chatgpt)
    extension.adjustListing = (listing, ctx, tool) =>
      clientSettings(ctx) || !schemaWithFiles(tool) ? undefined : parts.chatGpt?.listingFields(listing);
  return extension;
}
