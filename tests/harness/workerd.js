import { createHash, randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "./processes.js";
import { binaryOf } from "./runtimes.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const ADAPTER = here("workerd-adapter.js");
const CACHE = here("node_modules/.cache/workers");
const pathOf = (file) => (file instanceof URL ? fileURLToPath(file) : file);

/** The parts of a wrangler configuration that `startWorker` reads, as the test servers need them. */
export const TEST_CONFIG = {
  compatibility_date: "2026-12-01",
  durable_objects: { bindings: [{ name: "MCP_STATE", class_name: "McpState" }] },
  migrations: [{ new_sqlite_classes: ["McpState"] }],
};

/** How wrangler has esbuild bundle a Worker. */
export const BUNDLING = {
  bundle: true,
  format: "esm",
  target: "es2024",
  conditions: ["workerd", "worker", "browser"],
  external: ["cloudflare:*", "node:*"],
  write: false,
  logLevel: "silent",
};

const stampOf = (inputs) => inputs.map((input) => statSync(input, { throwIfNoEntry: false })?.mtimeMs).join();

/** Bundles once for all test files, and again when one of its inputs has changed. Returns the bundle's path. */
async function bundle(options) {
  const path = join(CACHE, `${createHash("sha256").update(JSON.stringify(options)).digest("hex")}.js`);
  if (statSync(`${path}.json`, { throwIfNoEntry: false })) {
    const { inputs, stamp } = JSON.parse(readFileSync(`${path}.json`, "utf8"));
    if (stamp === stampOf(inputs)) return path;
  }
  const { build } = await import("esbuild");
  const { outputFiles, metafile } = await build({ ...BUNDLING, ...options, absWorkingDir: here("."), metafile: true });
  const inputs = Object.keys(metafile.inputs).map((input) => join(here("."), input));
  mkdirSync(CACHE, { recursive: true });
  for (const [name, text] of [
    [path, outputFiles[0].text],
    [`${path}.json`, JSON.stringify({ inputs, stamp: stampOf(inputs) })],
  ]) {
    // Another test file may be reading it.
    const draft = join(CACHE, randomUUID());
    writeFileSync(draft, text);
    renameSync(draft, name);
  }
  return path;
}

function capnpOf(script, config, { env, storage, isApart, name = "worker.js" }) {
  const text = JSON.stringify;
  const home = isApart ? "object" : "main";
  const objects = config.durable_objects?.bindings ?? [];
  const onSqlite = (config.migrations ?? []).flatMap((step) => step.new_sqlite_classes ?? []);
  const bindings = [
    ...Object.entries({ ...config.vars, ...env }).flatMap(([name, value]) =>
      value === undefined ? [] : `(name = ${text(name)}, text = ${text(`${value}`)})`,
    ),
    ...objects.map(
      ({ name, class_name }) =>
        `(name = ${text(name)}, durableObjectNamespace = (className = ${text(class_name)}, serviceName = "${home}"))`,
    ),
  ];
  const classes = onSqlite.map((name) => `(className = ${text(name)}, uniqueKey = ${text(name)}, enableSql = true)`);
  const serviceOf = (service) => `(name = "${service}", worker = (
      modules = [(name = ${text(name)}, esModule = embed ${text(script)})],
      compatibilityDate = ${text(config.compatibility_date)},
      compatibilityFlags = ${text(config.compatibility_flags ?? [])},
      bindings = [${bindings}],
      durableObjectNamespaces = [${service === home ? classes : ""}],
      durableObjectStorage = (localDisk = "disk"),
    ))`;
  return `using Workerd = import "/workerd/workerd.capnp";
const config :Workerd.Config = (
  services = [
    ${[...new Set(["main", home])].map(serviceOf)},
    (name = "disk", disk = (path = ${text(storage)}, writable = true)),
    (name = "internet", network = (allow = ["local"])),
  ],
  sockets = [(name = "http", address = "127.0.0.1:0", service = "main",
    http = (cfBlobHeader = "Test-CF", injectRequestHeaders = [(name = "CF-Connecting-IP", value = "127.0.0.1")]))],
);`;
}

async function run(script, config, { storage, ...options } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "tripod-workerd-"));
  const file = join(folder, "config.capnp");
  const disk = storage ?? mkdtempSync(join(folder, "storage-"));
  writeFileSync(file, capnpOf(relative(folder, script), config, { ...options, storage: disk }));
  const program = launch({ command: binaryOf("workerd"), args: ["serve", file, "--control-fd=1"] });
  program.exited = program.exited.finally(() => rmSync(folder, { recursive: true, force: true }));
  const [, bound] = await program.printed(/"event":"listen".*"port":(\d+)/);
  return Object.assign(program, { runtime: "workerd", port: Number(bound), url: `http://127.0.0.1:${bound}/mcp` });
}

/**
 * Runs a Worker's module on workerd, as a wrangler configuration describes it. It can reach loopback alone.
 * `storage` is a folder in which its objects outlive the process. `isApart` gives them an isolate of their own.
 */
export async function startWorker(file, config, options) {
  return run(await bundle({ entryPoints: [pathOf(file)] }), config, options);
}

/** Runs a program that calls `serve`, as a Worker with a Durable Object. SIGUSR2 reaches it as a request. */
export async function serveOnWorkerd(file, { env } = {}) {
  const contents = `import ${JSON.stringify(pathOf(file))}; export { default, McpState } from ${JSON.stringify(ADAPTER)};`;
  const alias = Object.fromEntries(
    ["harness/adapter", "node", "bun", "deno"].map((name) => [`@tripod-mcp/${name}`, ADAPTER]),
  );
  const program = await run(await bundle({ stdin: { contents, resolveDir: here(".") }, alias }), TEST_CONFIG, {
    env,
    name: basename(pathOf(file)),
  });
  const origin = `http://127.0.0.1:${program.port}`;
  const [, path] = await program.printed(/http:\/\/\S+:0(\/\S*)\s/);
  const kill = program.child.kill.bind(program.child);
  program.child.kill = (signal) => (signal === "SIGUSR2" ? void fetch(`${origin}/harness/SIGUSR2`) : kill(signal));
  return Object.assign(program, { url: origin + path });
}
