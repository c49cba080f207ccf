import type { ExtensionHost, SharedTable } from "@tripod-mcp/core";
import { randomId } from "@tripod-mcp/core/toolkit";
import { attachmentHeaders, essenceOf } from "./metadata.ts";
import { type ByteRange, type Storage, StorageFullError } from "./storage/storage.ts";
import { MAX_FILES, type Stored } from "./storage/store.ts";
import { type Chunks, exactly, oneChunk, streamOf } from "./streams.ts";
import { EXTENSION_ID, type FileInfo, type Target } from "./wire.ts";

/** What the holder of a token may do with one file. */
export interface Grant extends FileInfo {
  readonly key: string;
  readonly allows: "upload" | "download" | "resource";
  readonly expiresAt: number;
  /** Whether an upload is under way or done. */
  readonly isClaimed?: boolean;
}

const TARGET_PATH = /^\/([\w-]{32})$/;
const TOKEN_BYTES = 24;
/** Bytes allowed for each record. It is generous, so that the count limit is reached first. */
const GRANT_BYTES = 2048;
const INERT = { "x-content-type-options": "nosniff", "content-security-policy": "default-src 'none'; sandbox" };

const GRANT_CHECK_MS = 1000;

class WrongSize extends Error {}
class GrantEnded extends Error {}

/** Issues and serves the targets of storage that clients cannot reach. A target's random token is its only credential. */
export class Targets {
  readonly #storage: Storage;
  readonly #host: ExtensionHost;
  readonly #grants: SharedTable<Grant>;

  constructor(host: ExtensionHost, storage: Storage) {
    this.#host = host;
    this.#storage = storage;
    this.#grants = host.table("targets", {
      maxRecords: MAX_FILES,
      maxBytes: MAX_FILES * GRANT_BYTES,
      whenFull: "refuse",
      contents: "uploads and downloads",
    });
  }

  /** Gives a new token. */
  async grant(allows: Grant["allows"], { key, holder }: Stored, file: FileInfo, expiresAt: number): Promise<string> {
    const token = randomId(TOKEN_BYTES);
    const data = { allows, key, name: file.name, mimeType: file.mimeType, size: file.size, expiresAt };
    await this.#grants.put(token, { data, ttlMs: expiresAt - Date.now(), holder });
    return token;
  }

  async find(token: string, allows: Grant["allows"]): Promise<Grant | undefined> {
    const grant = await this.#grants.get(token);
    return grant?.allows === allows ? grant : undefined;
  }

  revoke(token: string): Promise<void> {
    return this.#grants.delete(token);
  }

  static targetOf(token: string, expiresAt: number): Target {
    return { location: { path: `/${EXTENSION_ID}/${token}` }, expiresAt };
  }

  async serve(request: Request, path: string): Promise<Response> {
    const token = TARGET_PATH.exec(path)?.[1];
    const grant = token === undefined ? undefined : await this.#grants.get(token);
    if (token === undefined || grant === undefined || grant.allows === "resource") return notFound();
    const methods = grant.allows === "upload" ? ["PUT"] : ["GET", "HEAD"];
    if (!methods.includes(request.method)) return refusal(405, "Method not allowed", { allow: methods.join(", ") });
    return grant.allows === "upload" ? this.#receive(request, token, grant) : this.#send(request, grant);
  }

  async #receive({ headers, body }: Request, token: string, { key, size, mimeType }: Grant): Promise<Response> {
    const wrongSize = (sent: number): Response =>
      refusal(sent > size ? 413 : 400, `The upload is ${sent > size ? "longer" : "shorter"} than its ${size} bytes`);
    const length = Number(headers.get("content-length") ?? size);
    if (length !== size) return wrongSize(length);
    if (essenceOf(headers.get("content-type") ?? mimeType) !== essenceOf(mimeType))
      return refusal(415, "The Content-Type differs from the type that the call declared");
    if (!(await this.#setClaim(token, true))) return refusal(409, "This target has been written already");
    let received = 0;
    const mismatch = (count: number): Error => {
      received = count;
      return new WrongSize();
    };
    try {
      const chunks = this.#whileGranted(token, body ?? oneChunk(new Uint8Array()));
      await this.#storage.write(key, exactly(size, chunks, mismatch));
    } catch (error) {
      if (error instanceof GrantEnded) return notFound();
      await this.#setClaim(token, false);
      if (error instanceof WrongSize) return wrongSize(received);
      if (!(error instanceof StorageFullError)) throw error;
      this.#host.warn("disk", "An upload was refused, since the disk is full");
      return refusal(507, error.message);
    }
    if (await this.#grants.get(token)) return new Response(null, { status: 204 });
    // The call has ended or expired in the meantime, so nothing would read the file.
    await this.#storage.discard(key);
    return notFound();
  }

  /** A call that ends or expires gives its room back, so a slow upload must not go on holding the disk. */
  async *#whileGranted(token: string, chunks: Chunks): Chunks {
    let checkedAt = Date.now();
    for await (const chunk of chunks) {
      if (Date.now() - checkedAt >= GRANT_CHECK_MS) {
        if (!(await this.#grants.get(token))) throw new GrantEnded();
        checkedAt = Date.now();
      }
      yield chunk;
    }
  }

  /** Says whether this request was the one that changed the claim. */
  async #setClaim(token: string, isClaimed: boolean): Promise<boolean> {
    let isChanged = false;
    await this.#grants.update(token, (grant) => {
      isChanged = grant !== undefined && Boolean(grant.isClaimed) !== isClaimed;
      return grant && isChanged ? { data: { ...grant, isClaimed }, ttlMs: grant.expiresAt - Date.now() } : undefined;
    });
    return isChanged;
  }

  async #send({ headers }: Request, grant: Grant): Promise<Response> {
    const { key, size, expiresAt } = grant;
    // A target's file never changes, so any fixed tag will do.
    const etag = `"${expiresAt}-${size}"`;
    const range = (headers.get("if-range") ?? etag) === etag ? rangeOf(headers.get("range"), size) : undefined;
    if (range && range.start >= size)
      return refusal(416, "The range lies outside the file", { "content-range": `bytes */${size}` });
    const chunks = await this.#storage.read(key, range);
    if (chunks === undefined) return notFound();
    const sent = {
      ...attachmentHeaders(grant),
      ...INERT,
      etag,
      "accept-ranges": "bytes",
      "content-length": String(range ? range.end - range.start + 1 : size),
      ...(range && { "content-range": `bytes ${range.start}-${range.end}/${size}` }),
    };
    return new Response(
      streamOf(async () => chunks),
      { status: range ? 206 : 200, headers: sent },
    );
  }
}

/** Reads a `Range` header. RFC 9110 lets a server ignore one that is invalid or has several ranges. */
function rangeOf(header: string | null, size: number): ByteRange | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/i.exec(header ?? "") ?? [];
  if (!first) return last && size > 0 ? { start: Math.max(0, size - Number(last)), end: size - 1 } : undefined;
  if (last && Number(last) < Number(first)) return undefined;
  return { start: Number(first), end: Math.min(size - 1, last ? Number(last) : Infinity) };
}

function refusal(status: number, text: string, headers?: Record<string, string>): Response {
  return new Response(text, { status, headers: { "content-type": "text/plain", ...INERT, ...headers } });
}

function notFound(): Response {
  return refusal(404, "There is no such file, or its link has expired");
}
