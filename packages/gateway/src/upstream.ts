import type { AuthInfo, Defined, ItemSource, Provider } from "@tripod-mcp/core";
import type { MaybePromise } from "@tripod-mcp/core/toolkit";
import { settingsOf, type UpstreamOptions } from "./options.ts";
import { RunningUpstream } from "./running-upstream.ts";

/** A provider of another MCP server's tools, resources and prompts. It connects when it is first needed. */
export function upstream<C = unknown, A extends AuthInfo | undefined = AuthInfo | undefined>(
  options: UpstreamOptions<C, A>,
): Provider<C, A> {
  const settings = settingsOf(options);
  let running: RunningUpstream;
  let withdrawScopes: (() => void) | undefined;

  const named = <K extends "tool" | "prompt">(kind: `${K}s`): ItemSource<K> => ({
    list: (ctx) => running.list(kind, ctx) as Promise<Defined<K>[]>,
    get: (name, ctx) =>
      name.startsWith(settings.prefix)
        ? (running.get(kind, name, ctx) as MaybePromise<Defined<K> | undefined>)
        : undefined,
    watch: (watch, ctx) => running.watch(kind, watch, ctx),
  });

  return {
    tools: named<"tool">("tools"),
    prompts: named<"prompt">("prompts"),
    resources: {
      list: (ctx) => running.list("resources", ctx) as Promise<Defined<"resource">[]>,
      getUnlisted: (uri, ctx) => running.getUnlisted(uri, ctx) as Promise<Defined<"resource"> | undefined>,
      watch: (watch, ctx) => running.watch("resources", watch, ctx),
      subscribe: (uri, watch, ctx) => running.subscribe(uri, watch, ctx),
    },
    start(host) {
      if (withdrawScopes)
        throw new TypeError("An upstream serves one server at a time. Call upstream() again for another");
      const customized = Object.values(settings.customize ?? {}).flatMap((each) =>
        each.visible ? [] : (each.scopes ?? []),
      );
      const scopes = [...(typeof settings.scopes === "function" ? [] : (settings.scopes ?? [])), ...customized];
      withdrawScopes = host.declareAccess(`The upstream ${JSON.stringify(settings.name)}`, { scopes });
      running = new RunningUpstream(settings, host);
    },
    stop() {
      withdrawScopes?.();
      withdrawScopes = undefined;
      return running.close();
    },
  };
}
