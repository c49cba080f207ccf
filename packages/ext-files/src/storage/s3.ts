import { checkUsage, concatBytes } from "@tripod-mcp/core/toolkit";
import { AwsClient, AwsV4Signer } from "aws4fetch";
import * as z from "zod";
import { attachmentHeaders } from "../metadata.ts";
import { type Chunks, oneChunk } from "../streams.ts";
import type { Target } from "../wire.ts";
import { type ByteRange, expiryOf, type Storage, StorageFullError } from "./storage.ts";

export interface S3Options {
  bucket: string;
  accessKeyId: string;
  secretAccessKey: string;
  sessionToken?: string | undefined;
  /** Default: "us-east-1", which R2 and MinIO take too. */
  region?: string | undefined;
  /** The URL of R2, MinIO or another service, without the bucket. Clients must be able to reach it. Default: Amazon S3. */
  endpoint?: string | undefined;
  /** The start of every object's key. Default: "mcp-files/". */
  prefix?: string | undefined;
}

const optionsShape = z.strictObject({
  bucket: z.string().regex(/^[a-z\d][a-z\d.-]*$/, "expected a bucket's name"),
  accessKeyId: z.string().min(1),
  secretAccessKey: z.string().min(1),
  sessionToken: z.string().optional(),
  region: z
    .string()
    .regex(/^[\w-]+$/)
    .default("us-east-1"),
  endpoint: z.url({ protocol: /^https?$/ }).optional(),
  prefix: z
    .string()
    .regex(/^([\w-][\w.-]*\/)*$/, 'expected one such as "mcp-files/"')
    .default("mcp-files/"),
});

const MIB = 1024 * 1024;
/** S3 takes at most 10,000 parts. R2 needs all but the last to have the same size. */
const PART_BYTES = 8 * MIB;
const MAX_PRESIGNED_SECONDS = 7 * 86_400;
const RETRIES = 3;

interface S3Request {
  query?: Record<string, string>;
  headers?: Record<string, string>;
  body?: Uint8Array | string;
}

/** Keeps files in a bucket of S3, R2 or MinIO. Clients send and fetch them there, with presigned URLs. */
export function s3Storage(options: S3Options): Storage {
  return new Bucket(checkUsage(optionsShape, options, "s3Storage"));
}

class Bucket implements Storage {
  /** This is the most that S3 takes in one PUT. */
  readonly maxUploadBytes = 5 * 1024 * MIB;
  readonly #client: AwsClient;
  readonly #bucket: string;
  readonly #prefix: string;
  readonly #base: string;

  constructor({ bucket, endpoint, prefix, ...credentials }: z.output<typeof optionsShape>) {
    const amazon = `s3.${credentials.region}.amazonaws.com`;
    this.#client = new AwsClient({ ...credentials, service: "s3", retries: RETRIES });
    this.#bucket = bucket;
    this.#prefix = prefix;
    // Amazon's certificate does not cover a bucket with a dot in its name.
    if (endpoint === undefined && !bucket.includes(".")) this.#base = `https://${bucket}.${amazon}/`;
    else this.#base = `${endpoint?.replace(/\/$/, "") ?? `https://${amazon}`}/${bucket}/`;
  }

  readonly presign: Storage["presign"] = {
    // The signature covers these headers, so the bucket takes only this many bytes, and only once.
    upload: async (key, { size, mimeType }, expiresAt) => {
      const headers = { "Content-Type": mimeType, "If-None-Match": "*" };
      const signed = { headers: { ...headers, "Content-Length": String(size) } };
      return { ...(await this.#presigned("PUT", key, expiresAt, signed)), headers };
    },
    download: (key, file, expiresAt) => {
      const overrides = Object.entries(attachmentHeaders(file)).map(([name, value]) => [`response-${name}`, value]);
      return this.#presigned("GET", key, expiresAt, { query: Object.fromEntries(overrides) });
    },
  };

  async write(key: string, chunks: Chunks): Promise<void> {
    let uploadId: string | undefined;
    const tags: string[] = [];
    try {
      for await (const body of partsOf(chunks)) {
        if (uploadId === undefined && body.length < PART_BYTES) return void (await this.#text("PUT", key, { body }));
        uploadId ??= fieldsIn(await this.#text("POST", key, { query: { uploads: "" } }), "UploadId")[0] as string;
        const query = { uploadId, partNumber: String(tags.length + 1) };
        const response = await this.#send("PUT", key, { query, body });
        await textOf(response, "PUT");
        tags.push(
          `<Part><PartNumber>${query.partNumber}</PartNumber><ETag>${response.headers.get("etag")}</ETag></Part>`,
        );
      }
      const body = `<CompleteMultipartUpload>${tags.join("")}</CompleteMultipartUpload>`;
      await this.#text("POST", key, { query: { uploadId: uploadId as string }, body });
    } catch (error) {
      // A sweep aborts the upload if this fails.
      if (uploadId !== undefined) await this.#text("DELETE", key, { query: { uploadId } }).catch(() => {});
      throw error;
    }
  }

  async sizeOf(key: string): Promise<number | undefined> {
    const response = await this.#send("HEAD", key, { headers: { "accept-encoding": "identity" } });
    if (response.status === 404) return undefined;
    await textOf(response, "HEAD");
    // A client can add a `Content-Encoding` to its upload, and `fetch` would then unpack other bytes than were counted.
    return response.headers.has("content-encoding") ? undefined : Number(response.headers.get("content-length"));
  }

  async read(key: string, range?: ByteRange): Promise<Chunks | undefined> {
    const response = await this.#send("GET", key, { headers: range && { range: `bytes=${range.start}-${range.end}` } });
    if (response.status === 404) return void (await response.body?.cancel());
    if (!response.ok) await textOf(response, "GET");
    return response.body ?? oneChunk(new Uint8Array());
  }

  async move(from: string, to: string): Promise<void> {
    await this.#text("PUT", to, {
      headers: { "x-amz-copy-source": `/${this.#bucket}/${this.#prefix}${from}` },
      body: "",
    });
    await this.discard(from);
  }

  /** An empty object stays until the key expires. If there were none, the upload's URL would work again. */
  async discard(key: string): Promise<void> {
    await this.#text("PUT", key, { body: "" });
  }

  /** Listings are sorted by key, and so by expiry. */
  async sweep(): Promise<void> {
    const prefix = this.#prefix;
    const keysIn = (xml: string): string[] => fieldsIn(xml, "Key").map((key) => key.slice(prefix.length));
    const isExpired = (key: string): boolean => expiryOf(key) <= Date.now();
    for (let hasMore = true; hasMore; ) {
      const page = await this.#text("GET", undefined, { query: { "list-type": "2", prefix, delimiter: "/" } });
      const keys = keysIn(page);
      for (const key of keys.filter(isExpired)) await this.#text("DELETE", key);
      hasMore = fieldsIn(page, "IsTruncated")[0] === "true" && isExpired(keys.at(-1) ?? "");
    }
    const unfinished = await this.#text("GET", undefined, { query: { uploads: "", prefix } });
    const uploadIds = fieldsIn(unfinished, "UploadId");
    for (const [index, key] of keysIn(unfinished).entries())
      if (isExpired(key)) await this.#text("DELETE", key, { query: { uploadId: uploadIds[index] as string } });
  }

  #urlOf(key: string | undefined, query: S3Request["query"]): URL {
    const url = new URL(key === undefined ? "" : this.#prefix + key, this.#base);
    url.search = new URLSearchParams(query).toString();
    return url;
  }

  #send(method: string, key: string | undefined, { query, ...init }: S3Request = {}): Promise<Response> {
    return this.#client.fetch(this.#urlOf(key, query), { method, ...init });
  }

  async #text(method: string, key: string | undefined, request?: S3Request): Promise<string> {
    return textOf(await this.#send(method, key, request), method);
  }

  async #presigned(method: string, key: string, until: number, { query, headers }: S3Request): Promise<Target> {
    const now = Date.now();
    const seconds = Math.min(Math.max(1, Math.floor((until - now) / 1000)), MAX_PRESIGNED_SECONDS);
    const url = this.#urlOf(key, { ...query, "X-Amz-Expires": String(seconds) }).href;
    const signed = await new AwsV4Signer({
      ...this.#client,
      method,
      url,
      headers,
      signQuery: true,
      allHeaders: true,
    }).sign();
    // The signature has a space as "%20", and not every service reads "+" as one.
    signed.url.search = signed.url.search.replaceAll("+", "%20");
    return { location: { url: signed.url.href }, expiresAt: now - (now % 1000) + seconds * 1000 };
  }
}

/** Regroups chunks into parts of one size, and a shorter last one. An empty file has one empty part. */
async function* partsOf(chunks: Chunks): Chunks {
  let pieces: Uint8Array[] = [];
  let size = 0;
  let isFirst = true;
  for await (let chunk of chunks) {
    while (size + chunk.length >= PART_BYTES) {
      const room = PART_BYTES - size;
      yield concatBytes([...pieces, chunk.subarray(0, room)]);
      [pieces, size, isFirst, chunk] = [[], 0, false, chunk.subarray(room)];
    }
    pieces.push(chunk);
    size += chunk.length;
  }
  if (size > 0 || isFirst) yield concatBytes(pieces);
}

/** Gives the text of each element of a name. The keys and ids that are read this way have nothing to unescape. */
function fieldsIn(xml: string, name: string): string[] {
  return Array.from(xml.matchAll(new RegExp(`<${name}>([^<]*)</${name}>`, "g")), ([, text]) => text as string);
}

/** Reads a response, and throws if it is an error. S3 can report one in a response with the status 200. */
async function textOf(response: Response, method: string): Promise<string> {
  const text = await response.text();
  if (response.ok && !text.includes("<Error>")) return text;
  if (response.status === 507) throw new StorageFullError("its bucket is full");
  throw new Error(`s3Storage: a ${method} failed with ${response.status} ${fieldsIn(text, "Code")[0] ?? ""}`.trim());
}
