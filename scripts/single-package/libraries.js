// This is copied into the single package, whose entries and command call it before they load a library.
// The libraries are not optional peers, since npm refuses to install beside another major version of a peer, even for
// a project that never imports the entry that wants it.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { RANGES } from "./ranges.js";

export { RANGES, SERVER_LIBRARIES } from "./ranges.js";

/** Looks where `import` does. `require` alone would also look in NODE_PATH. */
function installedVersion(library) {
  const require = createRequire(import.meta.url);
  for (let folder = fileURLToPath(import.meta.url); folder !== dirname(folder); folder = dirname(folder)) {
    try {
      // A full path gets past the library's `exports`, and `require` needs no permission from Deno.
      return require(join(dirname(folder), "node_modules", library, "package.json")).version;
    } catch {
      // It may be in the next folder up.
    }
  }
}

/** Every range is a caret and a version, as a test ensures. */
function fits(version, range) {
  const [, fixed] = range.match(/^\^((?:0\.)*\d+)/);
  return `${version}.`.startsWith(`${fixed}.`) && version.localeCompare(range.slice(1), "en", { numeric: true }) >= 0;
}

/**
 * Says which of the libraries are missing or of another version, and how to install them. Without
 * `--save-prod`, npm would leave a development dependency where it is, and `npm ci --omit=dev` would still omit it.
 */
export function adviceOn(user, libraries, install = "npm install --save-prod") {
  // In a bundle, the libraries are bundled too.
  if (!import.meta.url?.endsWith("/dist/libraries.js")) return undefined;
  const lacking = libraries
    .map((name) => ({ name, range: RANGES[name], version: installedVersion(name) }))
    .filter(({ range, version }) => !version || !fits(version, range));
  if (lacking.length === 0) return undefined;
  const reasons = lacking.map(({ name, version }) => `${name} (${version ? `found ${version}` : "not installed"})`);
  const specs = lacking.map(({ name, range }) => `"${name}@${range}"`);
  return `${user} needs ${reasons.join(", ")}. Run:\n\n  ${install} ${specs.join(" ")}\n`;
}
