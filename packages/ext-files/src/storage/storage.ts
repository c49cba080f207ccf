import { ToolError } from "@tripod-mcp/core";
import { randomId } from "@tripod-mcp/core/toolkit";
import type { Chunks } from "../streams.ts";
import type { FileInfo, Target } from "../wire.ts";

/** Both ends are included, as in a `Range` header. */
export interface ByteRange {
  readonly start: number;
  readonly end: number;
}

/** Where the bytes of files are kept. Each key tells when its file expires, so a sweep needs no other record. */
export interface Storage {
  /** The largest file that a client can upload. */
  readonly maxUploadBytes: number;
  /** Stores all of the chunks, or else nothing. */
  write(key: string, chunks: Chunks): Promise<void>;
  /** Gives undefined if there is no such file. */
  sizeOf(key: string): Promise<number | undefined>;
  /** Gives undefined if there is no such file. The caller must read the chunks, or cancel them. */
  read(key: string, range?: ByteRange): Promise<Chunks | undefined>;
  move(from: string, to: string): Promise<void>;
  /** Drops a file's bytes. A presigned URL must not be able to write them again. */
  discard(key: string): Promise<void>;
  /** Deletes whatever has expired, whichever process wrote it. */
  sweep(): Promise<void>;
  close?(): Promise<void>;
  /** Storage that clients can reach has this. The files of any other are served by the extension. */
  readonly presign?: {
    upload(key: string, file: FileInfo, expiresAt: number): Promise<Target>;
    download(key: string, file: FileInfo, expiresAt: number): Promise<Target>;
  };
}

/** There is no room for a file, within `maxBytes` or on the disk. */
export class StorageFullError extends ToolError {
  constructor(cause: string) {
    super(`The server has no room for this file (${cause}). Try a smaller one, or try again later`);
  }
}

/** Keys start with their expiry, in a fixed number of digits, so that they sort by it. */
const KEY = /^(\d{15})-[\w-]{22}(\.part)?$/;

export function newKey(expiresAt: number): string {
  return `${String(expiresAt).padStart(15, "0")}-${randomId(16)}`;
}

/** Gives `Infinity` for a name that is not a key, so that a sweep leaves other files alone. */
export function expiryOf(key: string): number {
  return Number(KEY.exec(key)?.[1] ?? Infinity);
}
