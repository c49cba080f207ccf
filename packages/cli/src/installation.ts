import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export interface Manifest {
  name: string;
  version: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

export const manifestIn = (folder: string): Manifest => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The closest folder, from this one up, that has one of these files. */
export function folderWith(names: readonly string[], folder: string): string | undefined {
  if (names.some((name) => existsSync(join(folder, name)))) return folder;
  return dirname(folder) === folder ? undefined : folderWith(names, dirname(folder));
}

/** The package that this command is part of: `@tripod-mcp/cli`, or `tripod-mcp` when it was installed from git. */
export const HOME = folderWith(["package.json"], dirname(fileURLToPath(import.meta.url))) as string;
export const MANIFEST = manifestIn(HOME);

interface Libraries {
  readonly RANGES: Readonly<Record<string, string>>;
  /** These are the libraries that a running server may import, through one entry or another. */
  readonly SERVER_LIBRARIES: readonly string[];
  adviceOn(user: string, libraries: readonly string[], install: string): string | undefined;
}

/** An install from git leaves the command's libraries out, and has a module that knows them. */
export const OMITTED_LIBRARIES: Libraries | undefined =
  MANIFEST.name === "tripod-mcp" ? await import(pathToFileURL(join(HOME, "dist/libraries.js")).href) : undefined;
