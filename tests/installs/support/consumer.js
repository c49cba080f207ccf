import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { requirePrograms, startServer } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { expect, onTestFinished } from "vitest";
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
  const client = new Client({ name: "installs", version: "1.0.0" });
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url)));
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

/** Compiles files of ../consumer strictly, with every declaration that they reach checked too. */
export async function expectToCompile(project, adapter, files, options) {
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
  writeFileSync(
    config,
    JSON.stringify({ compilerOptions, files: files.map((file) => copyFixture(file, project, adapter)) }),
  );
  expect(await run(["tsc", "-p", config])).toBe("");
}
