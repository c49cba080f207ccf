export * from "@tripod-mcp/core";
export { type DurableObjectOptions, toDurableObject } from "./to-durable-object.ts";
export { toWorker, type Worker, type WorkerOptions } from "./to-worker.ts";

declare module "@tripod-mcp/core" {
  /** `wrangler types` declares `Cloudflare.Env` from the Worker's configuration. */
  interface Environment extends Cloudflare.Env {}
}
