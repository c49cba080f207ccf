import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { fileURLToPath } from "node:url";

export const RUNTIMES = ["node", "bun", "deno"];
/** With workerd, which runs no program of its own: it serves HTTP, and has no stdio, signals or files. */
export const HTTP_RUNTIMES = [...RUNTIMES, "workerd"];

/** Those of `runtimes` that TRIPOD_RUNTIMES names, as in "node,bun". Without it, all of them. */
export function chosen(runtimes) {
  const names = process.env.TRIPOD_RUNTIMES?.match(/[^\s,]+/g) ?? runtimes;
  const unknown = names.find((name) => !Object.hasOwn(BINARIES, name));
  if (unknown) throw new Error(`TRIPOD_RUNTIMES names ${unknown}. Choose from ${Object.keys(BINARIES).join(",")}`);
  return runtimes.filter((runtime) => names.includes(runtime));
}

// The real binaries: killing a shim would leave its server running.
const BINARIES = {
  node: process.env.TRIPOD_NODE ?? process.execPath,
  bun: fileURLToPath(new URL("node_modules/bun/bin/bun.exe", import.meta.url)),
  deno: fileURLToPath(new URL("node_modules/deno/deno", import.meta.url)),
  workerd: createRequire(import.meta.url)("workerd").default,
};

export function binaryOf(runtime) {
  if (!existsSync(BINARIES[runtime]))
    throw new Error(`${runtime} is missing at ${BINARIES[runtime]}. Run npm run setup`);
  return BINARIES[runtime];
}

/** How to run a file, given as a path or a URL, on a runtime. */
export function commandFor(runtime, file, args = []) {
  const permissions = ["--allow-net", "--allow-env", "--allow-read", "--allow-sys", `--allow-write=${tmpdir()}`];
  const flags = runtime === "deno" ? ["run", "--no-lock", ...permissions] : [];
  return { command: binaryOf(runtime), args: [...flags, file instanceof URL ? fileURLToPath(file) : file, ...args] };
}
