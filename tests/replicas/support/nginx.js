import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, freePort, launch } from "@tripod-mcp/harness";

export const NEEDS_NGINX = { "apt install nginx, or brew install nginx": ["nginx"] };

const PAGE = new URL("../../../docs/scaling.md", import.meta.url);

/** The manual's configuration, with nothing changed but its ports. */
async function documentedSite(port, replicas) {
  const [, site] = /```nginx\n(.*?)```/s.exec(await readFile(PAGE, "utf8"));
  const ports = [port, ...replicas.map((replica) => replica.port)];
  const addresses = ["listen 8080", ...replicas.map((_, index) => `server 127.0.0.1:${3001 + index}`)];
  return addresses.reduce((text, address, index) => {
    const pattern = new RegExp(`${address}\\b`);
    if (!pattern.test(text)) throw new Error(`The manual's configuration has no "${address}"`);
    return text.replace(pattern, `${address.split(" ")[0]} 127.0.0.1:${ports[index]}`);
  }, site);
}

export async function startNginx(replicas) {
  const port = await freePort();
  const site = await documentedSite(port, replicas);
  const folder = await mkdtemp(join(tmpdir(), "tripod-nginx-"));
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const file = join(folder, "nginx.conf");
  await writeFile(
    file,
    `daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${temporary.join(" ")} ${site} }`,
  );
  const program = launch({ command: findProgram("nginx"), args: ["-p", folder, "-e", "stderr", "-c", file] });
  const stop = () => program.stop().finally(() => rm(folder, { recursive: true }));
  // It prints its version once it has bound its port.
  await program.printed(/\[notice\].* nginx\/\d/).catch((error) => stop().then(() => Promise.reject(error)));
  return { port, url: `http://127.0.0.1:${port}/mcp`, stop };
}
