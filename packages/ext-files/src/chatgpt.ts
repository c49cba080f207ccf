// This file serves ChatGPT's convention, in which the client sends a URL and the server fetches the file.

import type { IncomingMessage } from "node:http";
import { ToolError } from "@tripod-mcp/core";
import {
  addressesOf,
  hostOf,
  isAddress,
  isRange,
  pinnedTo,
  type Resolver,
  resolveByDns,
  tryAddresses,
} from "@tripod-mcp/outbound";
import * as z from "zod";
import { isRecord, type Json, largestSizeOf, mapFiles, type SentFile } from "./arguments.ts";
import { isMediaType } from "./metadata.ts";
import type { Stored } from "./storage/store.ts";
import type { Chunks } from "./streams.ts";
import { CHATGPT_FILE_SCHEMA, CHATGPT_PARAMS, chatGptFileShape, UNKNOWN_TYPE } from "./wire.ts";

export interface ChatGptOptions {
  /** Private ranges that files may also be fetched from, such as "10.20.0.0/16". */
  allowedRanges?: readonly string[] | undefined;
  /** Gives the addresses of a host name. Default: DNS. */
  resolve?: Resolver | undefined;
  /** The certificate authorities to trust in place of the usual ones, as PEM. */
  ca?: string | undefined;
}

export const chatGptShape = z.strictObject({
  allowedRanges: z.array(z.string().refine(isRange, 'expected a range, such as "10.20.0.0/16"')).optional(),
  resolve: z.custom<Resolver>((value) => typeof value === "function", "expected a function").optional(),
  ca: z.string().includes("-----BEGIN", "expected the certificates themselves, as PEM").optional(),
});

interface Reply {
  readonly status: number;
  header(name: string): string | undefined;
  readonly body: Chunks | undefined;
}

const MAX_REDIRECTS = 3;

export class ChatGpt {
  readonly #options: ChatGptOptions;
  readonly #maxBytes: number;
  readonly #stallMs: number;

  constructor(options: ChatGptOptions, maxBytes: number, stallMs: number) {
    this.#options = options;
    this.#maxBytes = maxBytes;
    this.#stallMs = stallMs;
  }

  /** Gives the fields of a tool's listing with its top-level files in ChatGPT's shape, or undefined if it has none. */
  listingFields({ inputSchema, _meta }: Readonly<Json>): Json | undefined {
    const schema = inputSchema as Json & { properties?: Record<string, Json> };
    const takesFile = (args: Json): boolean => {
      let isFound = false;
      mapFiles(args, schema, (value) => {
        isFound ||= isRecord(value);
        return value;
      });
      return isFound;
    };
    const replaced = Object.entries(schema.properties ?? {}).flatMap(([name, property]): [string, Json][] => {
      const { description, minItems, maxItems } = property;
      if (takesFile({ [name]: {} })) return [[name, { ...CHATGPT_FILE_SCHEMA, description }]];
      if (!takesFile({ [name]: [{}] })) return [];
      return [[name, { type: "array", items: CHATGPT_FILE_SCHEMA, description, minItems, maxItems }]];
    });
    if (replaced.length === 0) return undefined;
    return {
      inputSchema: { ...schema, properties: { ...schema.properties, ...Object.fromEntries(replaced) } },
      _meta: { ...(_meta as Json | undefined), [CHATGPT_PARAMS]: replaced.map(([name]) => name) },
    };
  }

  /**
   * Puts ChatGPT's files into the extension's shape, and their URLs into `urls`. A file's size is unknown until it is
   * fetched, so middleware is shown the largest that it may have.
   */
  convert(args: Json, schema: Json, urls: Map<string, string>): Json {
    return mapFiles(args, schema, (value, { descriptors, isTopLevel }) => {
      const sent = isTopLevel && chatGptFileShape.safeParse(value).data;
      if (!sent) return value;
      // One attachment can be given for two arguments, and ids must differ.
      const id = urls.has(sent.file_id) ? `${sent.file_id}-${urls.size}` : sent.file_id;
      urls.set(id, sent.download_url);
      const size = Math.floor(Math.min(largestSizeOf(descriptors), this.#maxBytes));
      return { id, ...(sent.file_name && { name: sent.file_name }), mimeType: sent.mime_type || UNKNOWN_TYPE, size };
    });
  }

  /** Fetches a file into `save`. Errors of the network are not passed on, since they may quote the URL. */
  async fetch(
    file: SentFile,
    url: string,
    cancelled: AbortSignal,
    save: (chunks: Chunks) => Promise<Stored>,
  ): Promise<Stored & { mimeType: string }> {
    const controller = new AbortController();
    const signal = AbortSignal.any([cancelled, controller.signal]);
    const stopped = new Promise<never>((_resolve, reject) =>
      signal.addEventListener("abort", () => reject(signal.reason)),
    );
    stopped.catch(() => {});
    const explain = (error: unknown): never => {
      cancelled.throwIfAborted();
      if (error instanceof ToolError) throw error;
      throw file.refusal(`could not be fetched, since the connection ${signal.aborted ? "stalled" : "failed"}`);
    };
    const watchStall = () => setTimeout(() => controller.abort(), this.#stallMs);
    let timer = watchStall();
    async function* limited(body: Chunks | undefined, maxSize: number): Chunks {
      let size = 0;
      try {
        for await (const chunk of body ?? []) {
          clearTimeout(timer);
          size += chunk.length;
          file.checkSize(size, maxSize);
          yield chunk;
          timer = watchStall();
        }
      } catch (error) {
        explain(error);
      }
    }
    try {
      const { header, body } = await Promise.race([this.#follow(file, url, signal), stopped]).catch(explain);
      const served = header("content-type") ?? "";
      const mimeType = file.input.mimeType === UNKNOWN_TYPE && isMediaType(served) ? served : file.input.mimeType;
      const maxSize = Math.min(file.checkType(mimeType), file.input.size);
      file.checkSize(Number(header("content-length") ?? 0), maxSize);
      return { ...(await save(limited(body, maxSize))), mimeType };
    } finally {
      clearTimeout(timer);
      controller.abort();
    }
  }

  /** Each redirect passes the guard again. */
  async #follow(file: SentFile, first: string, signal: AbortSignal): Promise<Reply> {
    let url: URL | undefined;
    let location: string | undefined = first;
    for (let redirects = 0; ; redirects++) {
      url = URL.canParse(location, url?.href) ? new URL(location, url) : undefined;
      if (url?.protocol !== "https:" || url.username || url.password) throw file.refusal("needs an https download_url");
      const reply = await this.#get(url, signal);
      if (reply === undefined)
        throw file.refusal("could not be fetched, since its host has no public address that answers");
      if (reply.status === 200) return reply;
      location = reply.status >= 300 && reply.status < 400 ? reply.header("location") : undefined;
      if (location === undefined || redirects === MAX_REDIRECTS)
        throw file.refusal(`could not be fetched, since its download_url gave the status ${reply.status}`);
    }
  }

  async #get(url: URL, signal: AbortSignal): Promise<Reply | undefined> {
    const { resolve = resolveByDns, allowedRanges = [], ca } = this.#options;
    if ((globalThis as { navigator?: { userAgent?: string } }).navigator?.userAgent === "Cloudflare-Workers") {
      // A Worker cannot choose the address of a name, but its `fetch` reaches only the public internet.
      if (isAddress(hostOf(url)) && (await addressesOf(url, resolve, allowedRanges)).length === 0) return undefined;
      const { status, headers, body } = await fetch(url, { redirect: "manual", signal });
      return { status, header: (name) => headers.get(name) ?? undefined, body: body ?? undefined };
    }
    const { request } = process.getBuiltinModule("node:https");
    return tryAddresses(await addressesOf(url, resolve, allowedRanges), async (address) => {
      signal.throwIfAborted();
      const options = { ...pinnedTo(address, url, { "accept-encoding": "identity" }), ca, signal, agent: false };
      const body = await new Promise<IncomingMessage>((onResponse, onError) => {
        request(options, onResponse).on("error", onError).end();
      });
      return { status: body.statusCode ?? 0, header: (name) => body.headers[name]?.toString(), body };
    });
  }
}
