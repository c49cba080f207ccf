import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { binaryOf, requirePrograms, startServer } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { startWorker, TEST_CONFIG } from "@tripod-mcp/harness/workerd";
import { expect, onTestFinished } from "vitest";
import { commandsOf, entriesOf, PACKAGES, ROOT } from "../../../scripts/packages.js";
import { run } from "./commands.js";

export const hasRedis = requirePrograms(NEEDS_REDIS);

/** Copies a file of ../consumer into a project. `prefix` is what that project's imports of Tripod start with. */
function copyFixture(file, { folder, prefix }, adapter) {
  const code = readFileSync(new URL(`../consumer/${file}`, import.meta.url), "utf8");
  const name = `${adapter}-${file}`;
  const imports = code.replaceAll('"@tripod-mcp/node"', `"@tripod-mcp/${adapter}"`);
  writeFileSync(join(folder, name), imports.replaceAll('"@tripod-mcp/', `"${prefix}/`));
  return name;
}

/** Starts a server from what the project has installed, and calls its tools with the official client. */
export async function expectToServe(project, runtime, env) {
  const server = await startServer(runtime, copyFixture("server.js", project, runtime), {
    cwd: project.folder,
    env: { ...project.env, ...env },
  });
  onTestFinished(() => server.stop());
  await expectTools(server.url, runtime);
}

async function expectTools(url, runtime) {
  const client = new Client({ name: "installs", version: "1.0.0" });
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  const textOf = async (name, args) => (await client.callTool({ name, arguments: args })).content[0].text;
  try {
    expect(await textOf("greet", { name: "Ada" })).toBe(`Hello from ${runtime}, Ada`);
    expect(await textOf("double", { number: 21 })).toBe("42");
  } finally {
    await client.close();
  }
}

/** The same with the Redis backplane. Serving starts only once that has connected. */
export async function expectToServeWithRedis(project) {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  await expectToServe(project, "node", { CONSUMER_REDIS_URL: redis.url });
}

/** The Workers adapter imports a module that only workerd has, and its types are Cloudflare's. */
export const ENTRIES_OF_ANY_RUNTIME = PACKAGES.filter((name) => name !== "workers")
  .flatMap(entriesOf)
  .map(({ entry }) => entry);

/** Imports entries in one process. Resolves to the names that each exports, or to the message that it fails with. */
export async function importEntries({ folder, prefix, env }, runtime, entries) {
  const code = `const found = {};
    for (const entry of ${JSON.stringify(entries)}) {
      found[entry] = await import("${prefix}/" + entry).then(Object.keys, (error) => error.message);
    }
    console.log(JSON.stringify(found));`;
  writeFileSync(join(folder, "entries.js"), code);
  // Deno is given nothing, since an import must need no permission.
  const args = runtime === "deno" ? ["run", "--no-prompt"] : [];
  return JSON.parse(await run([binaryOf(runtime), ...args, "entries.js"], { cwd: folder, env }));
}

/** Checks that every entry exports what it does in the workspace. */
export async function expectEveryEntry(project, entries = ENTRIES_OF_ANY_RUNTIME) {
  const found = await importEntries(project, "node", entries);
  for (const { entry, file } of PACKAGES.flatMap(entriesOf).filter(({ entry }) => entry in found)) {
    const built = pathToFileURL(join(ROOT, "packages", entry.split("/")[0], "dist", file));
    expect(found[entry], entry).toEqual(Object.keys(await import(built)).sort());
  }
}

export async function expectEveryCommand({ folder }) {
  for (const { command } of PACKAGES.flatMap(commandsOf)) {
    expect(await run([join(folder, "node_modules/.bin", command), "--help"], { cwd: folder })).toContain(command);
  }
}

/** Runs the project's Worker on workerd, bundled as wrangler would. */
export async function expectToServeOnWorkerd(project) {
  const file = join(project.folder, copyFixture("worker.js", project, "workers"));
  const worker = await startWorker(file, { compatibility_date: TEST_CONFIG.compatibility_date });
  onTestFinished(() => worker.stop());
  await expectTools(worker.url, "workerd");
}

/** Compiles files of ../consumer and imports of `entries` strictly, with every declaration that they reach checked too. */
export async function expectToCompile(project, adapter, files, options, entries = []) {
  const compilerOptions = {
    target: "es2023",
    module: "nodenext",
    strict: true,
    exactOptionalPropertyTypes: true,
    noUncheckedIndexedAccess: true,
    skipLibCheck: false,
    noEmit: true,
    ...options,
  };
  const config = join(project.folder, `tsconfig.${adapter}.json`);
  const imports = entries.map((entry, index) => `export * as entry${index} from "${project.prefix}/${entry}";\n`);
  writeFileSync(join(project.folder, "entries.ts"), `${imports.join("")}export {};\n`);
  writeFileSync(
    config,
    JSON.stringify({
      compilerOptions,
      files: ["entries.ts", ...files.map((file) => copyFixture(file, project, adapter))],
    }),
  );
  expect(await run(["tsc", "-p", config])).toBe("");
}
