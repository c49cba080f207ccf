export type { ChatGptOptions } from "./chatgpt.ts";
export type { Download, DownloadResult } from "./downloads.ts";
export { type FileOptions, file, type UploadedFile } from "./file.ts";
export { type Files, type FilesOptions, files } from "./files.ts";
export { type S3Options, s3Storage } from "./storage/s3.ts";
export type { Storage } from "./storage/storage.ts";
export type { FileInput } from "./wire.ts";
