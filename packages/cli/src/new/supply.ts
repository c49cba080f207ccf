import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { COMMANDS, VIEW_PAGE_NEEDS } from "../commands.ts";
import { Failure } from "../failure.ts";
import type { Runtime } from "../flags.ts";
import { HOME, MANIFEST, manifestIn, OMITTED_LIBRARIES } from "../installation.ts";

/** The dependencies and vendored files through which a new project gets Tripod. */
export interface Supply {
  /** The project's imports of Tripod start with this prefix. */
  readonly prefix: string;
  readonly dependencies: Record<string, string>;
  readonly devDependencies: Record<string, string>;
  readonly files: Record<string, Uint8Array>;
}

const SINGLE = "tripod-mcp";
const SCOPE = "@tripod-mcp";

/** If this copy of Tripod is unpublished, it is packed into the project, which then installs on any machine. */
export function supply(runtime: Runtime, hasView: boolean): Supply {
  if (OMITTED_LIBRARIES) {
    const { specs, files } = pack([HOME]);
    const needs = [...Object.values(COMMANDS).flatMap((command) => command.needs), ...(hasView ? VIEW_PAGE_NEEDS : [])];
    const { RANGES, SERVER_LIBRARIES } = OMITTED_LIBRARIES;
    const devDependencies: Record<string, string> = {};
    // As a development dependency, a library that a server also uses would be missed only in production.
    for (const name of needs)
      (SERVER_LIBRARIES.includes(name) ? specs : devDependencies)[name] = RANGES[name] as string;
    return { prefix: SINGLE, dependencies: specs, devDependencies, files };
  }
  const isPublished = MANIFEST.version !== "0.0.0" && basename(dirname(HOME)) === SCOPE;
  const needed = (names: string[]): string[] => (isPublished ? names : withSiblings(names));
  const ofServer = needed(["core", runtime, ...(hasView ? ["ext-apps"] : [])].map((name) => `${SCOPE}/${name}`));
  const ofCommand = needed([MANIFEST.name]).filter((name) => !ofServer.includes(name));
  const packed = isPublished ? undefined : pack([...ofServer, ...ofCommand].map(folderOf));
  const specsOf = (names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, packed?.specs[name] ?? `^${MANIFEST.version}`]));
  return {
    prefix: SCOPE,
    dependencies: specsOf(ofServer),
    devDependencies: specsOf(ofCommand),
    files: packed?.files ?? {},
  };
}

const folderOf = (name: string): string => join(HOME, "..", basename(name));

/** Adds the packages of Tripod that these depend on, which npm would otherwise look for in the registry. */
function withSiblings(names: readonly string[]): string[] {
  const found = new Set(names);
  for (const name of found) {
    // A missing package is reported when it is packed.
    const { dependencies = {} } = existsSync(folderOf(name)) ? manifestIn(folderOf(name)) : {};
    for (const dependency of Object.keys(dependencies)) if (dependency.startsWith(`${SCOPE}/`)) found.add(dependency);
  }
  return [...found];
}

function pack(folders: readonly string[]): { specs: Record<string, string>; files: Supply["files"] } {
  const unbuilt = folders.find((folder) => !existsSync(join(folder, "dist")));
  if (unbuilt) throw new Failure(`${unbuilt} is missing or not built. In a checkout, run: npm run pnpm -- run build`);
  const cwd = mkdtempSync(join(tmpdir(), "tripod-new-"));
  try {
    for (const [index, folder] of folders.entries()) stage(folder, join(cwd, `${index}`));
    const command = `npm pack --json --loglevel=error ${folders.map((_, index) => `./${index}`).join(" ")}`;
    const packed: { name: string; filename: string }[] = Object.values(
      JSON.parse(execSync(command, { cwd, encoding: "utf8", maxBuffer: 2 ** 26 })),
    );
    return {
      specs: Object.fromEntries(packed.map(({ name, filename }) => [name, `file:vendor/${filename}`])),
      files: Object.fromEntries(
        packed.map(({ filename }) => [`vendor/${filename}`, readFileSync(join(cwd, filename))]),
      ),
    };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** Copies a package, and drops the scripts and workspace ranges that work only in its own repository. */
function stage(folder: string, copy: string): void {
  for (const name of ["dist", "src", "packages", "LICENSE"].filter((each) => existsSync(join(folder, each))))
    cpSync(join(folder, name), join(copy, name), { recursive: true });
  const manifest = { ...manifestIn(folder), scripts: undefined, devDependencies: undefined };
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest).replaceAll('"workspace:^"', '"*"'));
}
