import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { Failure } from "../failure.ts";

/** The part of the project's own Vite that is used here. */
interface Vite {
  build(config: object): Promise<{
    on(name: "event", listener: (event: { code: string; error?: Error }) => void): void;
    close(): Promise<void>;
  }>;
}

function viteFor(root: string): string {
  try {
    return pathToFileURL(createRequire(join(root, "index.html")).resolve("vite")).href;
  } catch {
    throw new Failure("--vite builds with the project's Vite. Run: npm install --save-dev vite");
  }
}

/**
 * Builds the Vite project in `root` now and on each save, into the very file that is deployed. Resolves after the
 * first build, since the server reads that file when it starts. `onBuilt` gets the error of a build that failed.
 */
export async function watchWithVite(
  root: string,
  onBuilt: (error?: string) => void,
): Promise<{ close(): Promise<void> }> {
  const { build }: Vite = await import(viteFor(root));
  // Emptying the folder would take the view away from a server that restarts during a build.
  const watcher = await build({ root, logLevel: "warn", clearScreen: false, build: { watch: {}, emptyOutDir: false } });
  await new Promise<void>((built) =>
    watcher.on("event", ({ code, error }) => {
      if (code !== "BUNDLE_END" && code !== "ERROR") return;
      onBuilt(error && stripVTControlCharacters(error.message));
      built();
    }),
  );
  return watcher;
}
