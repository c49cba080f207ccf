// An install from git gets the root package alone, so this compiles every package into the root's dist.
// The types are not checked here: the three runtimes' own types cannot share a program.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";

const CORE_IMPORT = /(?<=(?:from |import\()")@tripod-mcp\/core(?:\/([\w-]+))?(?=")/g;

const root = fileURLToPath(new URL("..", import.meta.url));
const dist = join(root, "dist");

function compile() {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  rmSync(dist, { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, "-p", join(root, "scripts/tsconfig.single-package.json")], { stdio: "inherit" });
}

function bundleCore() {
  const core = join(dist, "core/src");
  for (const file of readdirSync(core, { recursive: true })) if (/\.js(\.map)?$/.test(file)) rmSync(join(core, file));
  execFileSync(process.execPath, [join(root, "scripts/bundle-core.js"), core], { stdio: "inherit" });
}

function pointImportsAtCore(file) {
  const core = relative(dirname(file), join(dist, "core/src")).replaceAll("\\", "/");
  const code = readFileSync(file, "utf8");
  writeFileSync(
    file,
    code.replace(CORE_IMPORT, (_, entry = "index") => `${core || "."}/${entry}.js`),
  );
}

compile();
bundleCore();
for (const file of readdirSync(dist, { recursive: true })) {
  if (/\.(js|d\.ts)$/.test(file)) pointImportsAtCore(join(dist, file));
}
