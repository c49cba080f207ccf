// This file is the test client's side of the MCP files extension, which `@tripod-mcp/ext-files` serves.

import type { ContentBlock, Result } from "../protocol/types.ts";
import { toBase64 } from "../util/bytes.ts";
import { isPlainObject, type JsonObject, mapValues } from "../util/json.ts";
import type { Transport } from "./transport.ts";

export const FILES_EXTENSION = "io.modelcontextprotocol/files";

interface Target {
  readonly fileId?: string;
  readonly name?: string;
  readonly mimeType?: string | undefined;
  readonly url?: string;
  readonly path?: string;
  readonly method?: string;
  readonly headers?: Record<string, string>;
}

/** The files of one call. */
export class CallFiles {
  readonly #transport: Transport;
  readonly #sent = new Map<JsonObject, Blob>();

  constructor(transport: Transport) {
    this.#transport = transport;
  }

  /** Gives the arguments with each `Blob` described, and with its bytes if the client cannot upload them. */
  async describe(args: unknown, canUpload: boolean): Promise<unknown> {
    const described = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(described);
      if (!(value instanceof Blob)) return isPlainObject(value) ? mapValues(value, described) : value;
      const { name, type, size } = value as File;
      const input = { id: `file-${this.#sent.size + 1}`, name, mimeType: type || "application/octet-stream", size };
      this.#sent.set(input, value);
      return input;
    };
    const result = described(args);
    if (!canUpload)
      for (const [input, blob] of this.#sent) input.data = toBase64(new Uint8Array(await blob.arrayBuffer()));
    return this.#sent.size > 0 ? result : args;
  }

  /** Sends the bytes that an `upload_required` result asks for. */
  async upload(result: Result, signal: AbortSignal | undefined): Promise<void> {
    for (const target of result.uploads as Target[]) {
      const [, body] = [...this.#sent].find(([{ id }]) => id === target.fileId) ?? [];
      if (!body) throw new TypeError(`The file ${target.fileId} has no bytes. Give a File or a Blob as its argument`);
      await this.#fetch(target, { method: target.method ?? "PUT", body, signal });
    }
  }

  /** Fetches a result's download targets, or else the links in it that the extension serves. */
  async download({ _meta, content }: Result): Promise<File[]> {
    const listed = (_meta as Record<string, { downloads?: Target[] }> | undefined)?.[FILES_EXTENSION]?.downloads;
    const linked = (content as ContentBlock[]).flatMap((block): Target[] => {
      const at = block.type === "resource_link" ? block.uri.indexOf(`/${FILES_EXTENSION}/`) : -1;
      return block.type === "resource_link" && at >= 0 ? [{ ...block, path: block.uri.slice(at) }] : [];
    });
    const files: File[] = [];
    for (const target of listed ?? linked)
      files.push(new File([await this.#fetch(target)], target.name ?? "file", { type: target.mimeType }));
    return files;
  }

  async #fetch({ url, path, headers }: Target, init?: RequestInit): Promise<Blob> {
    const request = new Request(url ?? `http://localhost/mcp${path}`, { ...init, headers });
    const response = await (url === undefined ? this.#transport.fetch(request) : fetch(request));
    if (response.ok) return await response.blob();
    throw new Error(`The ${request.method} of a file failed with ${response.status}: ${await response.text()}`);
  }
}
