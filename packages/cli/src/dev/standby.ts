import { closeSync, readSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";

// A standby process loads tsx and Tripod, which take most of a start, and runs the server's own code only after a save.
// The server's threads and forks load this file too. The variable is gone by then, so they do not wait.
const pipe = Number(process.env.TRIPOD_STANDBY_FD);
delete process.env.TRIPOD_STANDBY_FD;
if (pipe) {
  await Promise.allSettled(["@tripod-mcp/node", "tripod-mcp/node"].map(loadInstalled));
  // The pipe closes with no byte if `tripod dev` has exited.
  if (readSync(pipe, new Uint8Array(1)) === 0) process.exit();
  closeSync(pipe);
}

/** A linked copy of Tripod is not preloaded, since the saved file may be one of its own. */
async function loadInstalled(name: string): Promise<void> {
  const path = createRequire(String(process.argv[1])).resolve(name);
  if (path.includes("node_modules")) await import(pathToFileURL(path).href);
}
