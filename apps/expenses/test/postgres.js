import { execFile, execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort, launch } from "@tripod-mcp/harness";

/** Debian and Ubuntu keep the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";
if (existsSync(DEBIAN)) for (const version of readdirSync(DEBIAN)) process.env.PATH += `:${DEBIAN}/${version}/bin`;

/** For `requirePrograms`. */
export const NEEDS_POSTGRES = { "apt install postgresql, or brew install postgresql": ["initdb"] };

/** Postgres refuses to run as root. */
function ownerOf(folder) {
  if (process.getuid() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  chownSync(folder, uid, gid);
  return { uid, gid };
}

/** Starts an empty Postgres on loopback. */
export async function startPostgres() {
  const bin = dirname(realpathSync(findProgram("initdb")));
  const folder = mkdtempSync(join(tmpdir(), "expenses-postgres-"));
  const options = { cwd: folder, ...ownerOf(folder) };
  const init = ["-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"];
  await promisify(execFile)(join(bin, "initdb"), init, options);
  const port = await freePort();
  const args = ["-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-F"];
  const program = launch({ command: join(bin, "postgres"), args }, options);
  await program.printed(/ready to accept connections/);
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    stop: () => program.stop("SIGINT").finally(() => rmSync(folder, { recursive: true })),
  };
}
