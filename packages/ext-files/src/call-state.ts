import type { BeforeRunContext, RequestInfo } from "@tripod-mcp/core";
import type { Stored } from "./storage/store.ts";

/** An upload that is in storage, or is expected there. */
export interface HeldFile extends Stored {
  readonly id: string;
  readonly mimeType: string;
  readonly isConfirmed: boolean;
  /** The token of its target, if the extension serves that. */
  readonly token?: string | undefined;
}

/** What travels with a call, in its sealed state or its task. */
interface Remembered {
  readonly v: 1;
  readonly files: readonly HeldFile[];
  readonly publicUrl: string | undefined;
}

const DEFAULT_TASK_TTL_MS = 3_600_000;
const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d{1,5})?$/i;

/** What the extension knows of one request, from its arguments to the end of its handler. */
export class CallState {
  /** ChatGPT's URLs by file id. They are kept out of the arguments, so that middleware and stored tasks never get them. */
  readonly urls = new Map<string, string>();
  readonly files = new Map<string, HeldFile>();
  /** The URL of the MCP endpoint, from which links are made. */
  publicUrl: string | undefined;
  caller: string | undefined;
  /** How long the tool's task may run, and then how long its result is kept. It is 0 for a tool with no task. */
  taskTtlMs = 0;

  /** Takes in what earlier rounds have remembered, and what this request tells. */
  load(ctx: BeforeRunContext, configuredUrl: string | undefined): void {
    const remembered = ctx.remembered as Remembered | undefined;
    const { task } = ctx.item.definition;
    for (const file of remembered?.files ?? []) this.files.set(file.id, file);
    this.publicUrl = remembered?.publicUrl ?? publicUrlOf(ctx, configuredUrl);
    this.caller = ctx.caller;
    if (task) this.taskTtlMs = (typeof task === "object" ? task.ttlMs : undefined) ?? DEFAULT_TASK_TTL_MS;
  }

  /** A task's worker has no request from which to learn the public URL, so that is remembered too. */
  save(ctx: BeforeRunContext): void {
    if (this.files.size === 0 && this.taskTtlMs === 0) return;
    ctx.remember({ v: 1, files: [...this.files.values()], publicUrl: this.publicUrl } satisfies Remembered);
  }
}

/** Every `ctx` of one request has the same `params`, so that is the key. */
export class CallStates {
  readonly #states = new WeakMap<object, CallState>();

  find({ params }: RequestInfo): CallState | undefined {
    return this.#states.get(params);
  }

  of(request: RequestInfo): CallState {
    const state = this.find(request) ?? new CallState();
    this.#states.set(request.params, state);
    return state;
  }
}

/** A caller chooses the `Host`, so it is trusted only where a link to it cannot lead to another machine. */
function publicUrlOf(ctx: BeforeRunContext, configured: string | undefined): string | undefined {
  if (ctx.endpoint === undefined) return configured?.replace(/\/$/, "");
  const { path, resource } = ctx.endpoint;
  const host = ctx.header("host") ?? "";
  const base = configured ?? resource ?? (LOOPBACK_HOST.test(host) ? `http://${host}` : undefined);
  if (base === undefined || !URL.canParse(base)) return undefined;
  const { origin, pathname } = new URL(base);
  const basePath = pathname.replace(/\/$/, "");
  // The base may name only the origin, or a parent of the MCP path. Any other path is one that a proxy rewrites.
  return origin + (path.startsWith(`${basePath}/`) ? path : basePath);
}
