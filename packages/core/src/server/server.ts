import type { Extension, SharedTable } from "../extensions/extension.ts";
import type { MaybeAuth, MaybeTenant } from "../items/context.ts";
import type { Around } from "../items/wrappers.ts";
import type { Definitions } from "../registry/module.ts";
import type { Announcer } from "../registry/provider.ts";
import { assemble, type Feature, type Kernel } from "./kernel.ts";
import type { KernelOptions } from "./options.ts";
import { type ServerTableOptions, serverTable } from "./server-table.ts";

/** An MCP server. Hand it to `serve` or `serveStdio`, or mount it. */
export interface Server<C = unknown, A extends MaybeAuth = MaybeAuth, L = unknown, T extends MaybeTenant = MaybeTenant>
  extends Definitions<C, A, L, T>,
    Announcer {
  /** Wraps each run of every handler. It returns the same server, typed with what `run` was given. */
  around<Values = unknown>(around: Around<C, A, L, Values, T>): Server<C, A, L & Values, T>;
  /** Adds an extension: a capability, with its methods. */
  extend<M, F>(extension: Extension<C, A, M, F>): void;
  /** Gives a table of expiring JSON records on the backplane, which all replicas share. Clients are not told of it. */
  table<T = unknown>(name: string, options?: ServerTableOptions): SharedTable<T>;
}

const KERNEL = Symbol.for("tripod.kernel");

/** Builds a kernel, plugs the features into it, and returns what the server's author uses. */
export function buildServer<Options extends KernelOptions>(
  options: Options,
  features: readonly Feature<Options>[],
): Server {
  const { kernel, controls } = assemble(options);
  for (const feature of features) feature(kernel, options);
  const table: Server["table"] = (name, tableOptions) =>
    serverTable(kernel.hostOf(["tables"]), kernel.hosting, name, tableOptions);
  return Object.defineProperty(Object.assign(controls, { table }), KERNEL, { value: kernel }) as unknown as Server;
}

export function kernelOf<C>(server: Server<C>): Kernel {
  const kernel = (server as { [KERNEL]?: Kernel } | undefined)?.[KERNEL];
  if (kernel === undefined) throw new TypeError("Pass the server that createServer returned");
  return kernel;
}
