// This file checks names and media types, which are a caller's text and end up in headers and in users' code.

import { type FileInfo, UNKNOWN_TYPE } from "./wire.ts";

const MAX_LENGTH = 255;
const MEDIA_TYPE = /^[\w!#$&^.+-]+\/[\w!#$&^.+-]+( *;[ -~]*)?$/;
/** These are control characters, lone surrogates, and the marks that reverse text to disguise an extension. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u202a-\u202e\u2066-\u2069]/gu;
/** A browser would run a response of such a type as a page, a script or a style sheet of the origin. */
const ACTIVE_TYPE = /(html|[/+]xml|xsl|script[\d.]*|\/css|\/wasm)$|^multipart\//;

/** Reduces a name to its last part, so that joining it to a folder cannot lead out of that folder. */
export function baseName(name = ""): string {
  const last = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1);
  // A long name loses its start, since the end tells its type.
  const printable = last.slice(-MAX_LENGTH).replace(UNPRINTABLE, "");
  const base = printable.trim().replace(/^([a-z]:)+/i, "");
  return /^[. ]*$/.test(base) ? "file" : base;
}

export function isMediaType(text: string): boolean {
  return text.length <= MAX_LENGTH && MEDIA_TYPE.test(text);
}

/** Gives a media type in lower case, without its parameters. */
export function essenceOf(mimeType: string): string {
  return mimeType.replace(/;.*/s, "").trim().toLowerCase();
}

/** Whether a file matches an entry of `accept`: a media type, one such as "image/*", or an extension such as ".csv". */
export function isAccepted({ name, mimeType }: Omit<FileInfo, "size">, accept: readonly string[] = []): boolean {
  const type = essenceOf(mimeType);
  const matches = (entry: string): boolean => {
    if (entry.startsWith(".")) return name.toLowerCase().endsWith(entry);
    return entry === "*/*" || (entry.endsWith("/*") ? type.startsWith(entry.slice(0, -1)) : type === entry);
  };
  return accept.length === 0 || accept.map(essenceOf).some(matches);
}

/** Gives the headers that make a browser save a file, and never show or run it. */
export function attachmentHeaders({ name, mimeType }: FileInfo): Record<string, string> {
  const ascii = name.replace(/[^\w.() -]/g, "_");
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  // A browser takes the last of several types that are joined by commas.
  const isActive = ACTIVE_TYPE.test(essenceOf(mimeType)) || mimeType.includes(",");
  return {
    "content-type": isActive ? UNKNOWN_TYPE : mimeType,
    "content-disposition": `attachment; filename="${ascii}"; filename*=UTF-8''${encoded}`,
    "cache-control": "private, no-store",
  };
}
