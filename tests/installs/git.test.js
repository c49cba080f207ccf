import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { librariesOf, manifestOf, PACKAGES } from "../../scripts/packages.js";
import { expectToWorkInBundle, FORMATS } from "./support/bundles.js";
import { INSTALL_TIMEOUT_MS, run } from "./support/commands.js";
import {
  ENTRIES_OF_ANY_RUNTIME,
  expectEveryCommand,
  expectEveryEntry,
  expectToCompile,
  expectToServe,
  expectToServeOnWorkerd,
  expectToServeWithRedis,
  hasRedis,
  importEntries,
} from "./support/consumer.js";
import { commitWorkingTree, mappedSources, scratchFolders } from "./support/folders.js";
import { expectPlainInstall, expectSmallerThanOfficial } from "./support/weight.js";

const NODE_TYPES = { lib: ["es2023"], types: ["node"] };
const LIST = ["list", "--", process.execPath, "clock.js"];
const SERVER_PACKAGES = PACKAGES.filter((name) => name !== "cli");
const newFolder = scratchFolders();

const specsOf = (name) => Object.entries(librariesOf(name)).map(([library, range]) => `${library}@${range}`);
const lineFor = (name) =>
  `npm install --save-prod ${specsOf(name)
    .map((spec) => `"${spec}"`)
    .join(" ")}\n`;

describe.skipIf(!requirePrograms({ "install git": ["git"] }))("an install from git", () => {
  const project = { prefix: "tripod-mcp" };
  const installed = (...path) => join(project.folder, "node_modules", ...path);
  // The build must find its tools as it would for a user, and not among the checkout's.
  const install = (...specs) =>
    run(["npm", "install", "--prefer-offline", ...specs], { cwd: project.folder, env: { PATH: process.env.PATH } });

  beforeAll(async () => {
    const repository = newFolder("repository");
    await commitWorkingTree(repository);
    project.folder = newFolder("project");
    writeFileSync(join(project.folder, "package.json"), JSON.stringify({ type: "module" }));
    await install(`git+${pathToFileURL(repository)}`, "zod");
  }, INSTALL_TIMEOUT_MS);

  describe("by itself", () => {
    test("brings only what core depends on", () => expectPlainInstall(project, ["tripod-mcp"]));

    test("is smaller than the official SDK", () => expectSmallerThanOfficial(project));

    test.each(RUNTIMES)("serves on %s", (runtime) => expectToServe(project, runtime));

    test("serves on workerd", () => expectToServeOnWorkerd(project));

    test("has the sources of its maps", () => {
      const sources = PACKAGES.flatMap((name) => mappedSources(installed("tripod-mcp/dist", name, "src")));
      expect(sources).toContain(installed("tripod-mcp/packages/core/src/index.ts"));
      expect(sources.filter((source) => !existsSync(source))).toEqual([]);
    });

    test.each(RUNTIMES)("gives the line that installs an entry's libraries, on %s", async (runtime) => {
      const entries = ENTRIES_OF_ANY_RUNTIME.filter((entry) => PACKAGES.includes(entry) && specsOf(entry).length > 0);
      const found = await importEntries(project, runtime, entries);
      expect(found.redis).toContain("tripod-mcp/redis needs @redis/client (not installed)");
      for (const entry of entries) expect(found[entry]).toContain(lineFor(entry));
    });

    test("every command runs", () => expectEveryCommand(project));

    test("tripod gives the line that installs what one of its commands needs", async () => {
      const line = `npm install --save-dev "@modelcontextprotocol/client@${librariesOf("cli")["@modelcontextprotocol/client"]}"\n`;
      await expect(run([installed(".bin/tripod"), ...LIST], { cwd: project.folder })).rejects.toThrow(line);
    });

    describe("a project from tripod new", () => {
      const made = { ...project };
      const npm = (...args) => run(["npm", ...args, "--prefer-offline"], { cwd: made.folder });

      beforeAll(async () => {
        await run([installed(".bin/tripod"), "new", "made", "--runtime", "node", "--view"], { cwd: newFolder("new") });
        made.folder = join(newFolder("new"), "made");
      });

      test("asks for the command's libraries, and keeps for production those that a server may need", () => {
        const { dependencies, devDependencies } = manifestOf(made.folder);
        expect({ ...dependencies, ...devDependencies }).toMatchObject(librariesOf("cli"));
        const ofServers = SERVER_PACKAGES.flatMap((name) => Object.keys(librariesOf(name)));
        expect(ofServers.filter((library) => library in devDependencies)).toEqual([]);
      });

      test("loads what a server may import, after npm ci --omit=dev", { timeout: INSTALL_TIMEOUT_MS }, async () => {
        // The user already had these libraries for development, so the line has to move them.
        const manifest = manifestOf(made.folder);
        Object.assign(manifest.devDependencies, librariesOf("ext-skills"));
        writeFileSync(join(made.folder, "package.json"), JSON.stringify(manifest));
        await npm("install", "--package-lock-only", "--save-prod", ...new Set(SERVER_PACKAGES.flatMap(specsOf)));
        await npm("ci", "--omit=dev");
        await expectEveryEntry(
          made,
          ENTRIES_OF_ANY_RUNTIME.filter((entry) => entry !== "cli"),
        );
      });
    });

    test.each(["5.12.0", "6.0.1", "60.0.0"])("refuses version %s of a library", async (version) => {
      onTestFinished(() => rmSync(installed("@redis"), { recursive: true }));
      mkdirSync(installed("@redis/client"), { recursive: true });
      writeFileSync(installed("@redis/client/package.json"), JSON.stringify({ version }));
      const { redis } = await importEntries(project, "node", ["redis"]);
      expect(redis).toContain(`@redis/client (found ${version})`);
      expect(redis).toContain(lineFor("redis"));
    });
  });

  describe("with those lines run", () => {
    beforeAll(() => install(...new Set(PACKAGES.flatMap(specsOf)), "@types/node@20"), INSTALL_TIMEOUT_MS);

    test("every entry loads", () => expectEveryEntry(project));

    test.each(FORMATS)("the gateway works in one %s file from esbuild", (format) =>
      expectToWorkInBundle(project, "gateway", format),
    );

    test.each(["bun", "deno"])("%s finds the libraries", async (runtime) => {
      const { redis } = await importEntries(project, runtime, ["redis"]);
      expect(redis).toEqual(expect.arrayContaining(["redisBackplane"]));
    });

    test("tripod lists a server's tools", async () => {
      const server = `import { createServer, serveStdio } from "tripod-mcp/node";
        const server = createServer({ name: "clock", version: "1.0.0" });
        server.tool("tell_time", {}, () => "noon");
        await serveStdio(server);`;
      writeFileSync(join(project.folder, "clock.js"), server);
      expect(await run([installed(".bin/tripod"), ...LIST], { cwd: project.folder })).toContain("tell_time");
    });

    test.skipIf(!hasRedis)("serves with Redis", () => expectToServeWithRedis(project));

    test("gives a strict tsc the types", () =>
      expectToCompile(project, "node", ["types.ts", "redis-types.ts"], NODE_TYPES, ENTRIES_OF_ANY_RUNTIME));
  });
});
