import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Failure } from "../failure.ts";
import type { Runtime } from "../flags.ts";

const PRELOAD = new URL("preload.js", import.meta.url);
const WRANGLER_FILES = ["wrangler.jsonc", "wrangler.json", "wrangler.toml"];

export const PROJECT_FILES = ["package.json", "deno.json", "deno.jsonc", ...WRANGLER_FILES];

/** Detects the runtime from the adapter that the file imports, or else from the project's configuration files. */
export function runtimeOf(file: string, project: string): Runtime {
  const [, adapter] = /tripod-mcp\/(node|bun|deno|workers)["'@]/.exec(readFileSync(file, "utf8")) ?? [];
  if (adapter) return adapter as Runtime;
  const has = (names: string[]): boolean => names.some((name) => existsSync(join(project, name)));
  if (has(WRANGLER_FILES)) return "workers";
  if (has(["deno.json", "deno.jsonc"])) return "deno";
  return has(["bun.lock", "bunfig.toml"]) ? "bun" : "node";
}

export function commandFor(runtime: Runtime, file: string, port: string | undefined): [string, ...string[]] {
  switch (runtime) {
    case "node": {
      const loader = /\.[cm]?tsx?$/.test(file) ? ["--import", import.meta.resolve("tsx")] : [];
      return [process.execPath, "--enable-source-maps", "--import", PRELOAD.href, ...loader, file];
    }
    case "bun":
      return ["bun", "--preload", fileURLToPath(PRELOAD), file];
    case "deno":
      return ["deno", "run", "--allow-net", "--allow-env", "--allow-read", "--preload", PRELOAD.href, file];
    case "workers": {
      const address = ["--ip", "127.0.0.1", ...(port ? ["--port", port] : [])];
      return [process.execPath, wranglerFor(file), "dev", file, ...address, "--define", "globalThis.TRIPOD_DEV:true"];
    }
  }
}

function wranglerFor(file: string): string {
  try {
    return join(dirname(createRequire(file).resolve("wrangler/package.json")), "bin/wrangler.js");
  } catch {
    throw new Failure("A Worker is run by wrangler. Run: npm install --save-dev wrangler");
  }
}

/** Whether wrangler says that it has a new build of the Worker. It prints its address only once. */
export const isWorkerReload = (line: string): boolean => /Reloading local server|Local server updated/.test(line);

/** The address in a line that core or wrangler prints once it listens. */
export function addressIn(line: string): string | undefined {
  const [, origin] = /Ready on (http\S+)/.exec(line) ?? [];
  return origin ? `${origin}/mcp` : /^\[tripod] Listening on (http\S+)$/.exec(line)?.[1];
}
