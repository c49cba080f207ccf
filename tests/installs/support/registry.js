import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { freePort, launch } from "@tripod-mcp/harness";

const VERDACCIO = fileURLToPath(new URL("../node_modules/verdaccio/bin/verdaccio", import.meta.url));

/** A registry on loopback that holds Tripod's scope and nothing else. */
export async function startRegistry(folder) {
  const address = `127.0.0.1:${await freePort()}`;
  const config = {
    storage: "./storage",
    web: { enable: false },
    auth: { htpasswd: { file: "./htpasswd" } },
    packages: { "@tripod-mcp/*": { access: "$all", publish: "$all" } },
    log: { type: "stdout", format: "pretty", level: "warn" },
  };
  const file = join(folder, "config.yaml");
  writeFileSync(file, JSON.stringify(config));
  const program = launch({ command: process.execPath, args: [VERDACCIO, "--config", file, "--listen", address] });
  await program.printed(/http address/);
  const url = `http://${address}/`;
  return {
    url,
    npmrc: `@tripod-mcp:registry=${url}\n//${address}/:_authToken=unchecked\n`,
    tarballOf: (name, version) => join(folder, "storage/@tripod-mcp", name, `${name}-${version}.tgz`),
    stop: () => program.stop(),
  };
}
