import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { watch } from "chokidar";
import { Failure } from "../failure.ts";

interface Builder {
  on(name: "event", listener: (event: { code: string; error?: Error }) => void): void;
  close(): Promise<void>;
}

/** The part of the project's own Vite that is used here. */
interface Vite {
  build(config: object): Promise<Builder>;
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
  let hasFailed = false;

  async function start(): Promise<Builder> {
    // Emptying the folder would take the view away from a server that restarts during a build.
    const builder = await build({
      root,
      logLevel: "warn",
      clearScreen: false,
      build: { watch: {}, emptyOutDir: false },
    });
    await new Promise<void>((built) =>
      builder.on("event", ({ code, error }) => {
        if (code !== "BUNDLE_END" && code !== "ERROR") return;
        hasFailed = error !== undefined;
        onBuilt(error && stripVTControlCharacters(error.message));
        built();
      }),
    );
    return builder;
  }

  let builder = await start();
  let restarts = Promise.resolve();
  // Vite watches only the files that it has read, so it would miss the new file that mends a failed import.
  const ignored = (path: string): boolean => basename(path) === "node_modules";
  const folder = watch(root, { ignoreInitial: true, ignorePermissionErrors: true, ignored })
    .on("error", (error) => console.error(`Cannot watch: ${error}`))
    .on("add", () => {
      restarts = restarts
        .then(async () => {
          if (!hasFailed) return;
          await builder.close();
          builder = await start();
        })
        .catch(({ message }) => onBuilt(stripVTControlCharacters(message)));
    });
  return {
    async close() {
      await folder.close();
      await restarts;
      await builder.close();
    },
  };
}
