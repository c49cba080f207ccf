import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { RUNTIMES, requirePrograms } from "@tripod-mcp/harness";
import { beforeAll, describe, expect, test } from "vitest";
import { INSTALL_TIMEOUT_MS, ROOT, run } from "./support/commands.js";
import { expectToCompile, expectToServe, expectToServeWithRedis, hasRedis } from "./support/consumer.js";
import { commitWorkingTree, manifestOf, mappedSources, PACKAGES, scratchFolders } from "./support/folders.js";

const NODE_TYPES = { lib: ["es2023"], types: ["node"] };
const newFolder = scratchFolders();

test("the root package exports every package, and has the dependencies that they need", () => {
  const root = manifestOf(ROOT);
  const core = manifestOf(ROOT, "packages/core");
  expect(Object.keys(root.exports).sort()).toEqual(PACKAGES.map((name) => `./${name}`).sort());
  expect(root.dependencies).toEqual(core.dependencies);
  const { "@tripod-mcp/core": _, ...redisClient } = manifestOf(ROOT, "packages/redis").dependencies;
  expect(root.peerDependencies).toEqual({ ...core.peerDependencies, ...redisClient });
});

describe.skipIf(!requirePrograms({ "install git": ["git"] }))("an install from git", () => {
  const project = { prefix: "tripod-mcp" };
  const installed = (name) => join(project.folder, "node_modules", name);

  beforeAll(async () => {
    const repository = newFolder("repository");
    await commitWorkingTree(repository);
    project.folder = newFolder("project");
    writeFileSync(join(project.folder, "package.json"), JSON.stringify({ type: "module" }));
    await run(["npm", "install", `git+${pathToFileURL(repository)}`, "zod", "@types/node@20"], {
      cwd: project.folder,
      // The build must find its tools as it would for a user, and not among the checkout's.
      env: { PATH: process.env.PATH },
    });
  }, INSTALL_TIMEOUT_MS);

  test.each(RUNTIMES)("serves on %s", (runtime) => expectToServe(project, runtime));

  test("brings no optional peer", () => {
    expect(Object.keys(manifestOf(ROOT).peerDependencies).map(installed).filter(existsSync)).toEqual([]);
  });

  test("has the sources of its maps", () => {
    const sources = mappedSources(installed("tripod-mcp"));
    expect(sources).toContain(installed("tripod-mcp/packages/core/src/index.ts"));
    expect(sources.filter((source) => !existsSync(source))).toEqual([]);
  });

  test("gives a strict tsc the types", () => expectToCompile(project, "node", ["types.ts"], NODE_TYPES));

  test.skipIf(!hasRedis)(
    "serves with Redis, once its client is installed",
    { timeout: INSTALL_TIMEOUT_MS },
    async () => {
      const range = manifestOf(ROOT).peerDependencies["@redis/client"];
      await run(["npm", "install", `@redis/client@${range}`], { cwd: project.folder });
      await expectToServeWithRedis(project);
      await expectToCompile(project, "node", ["redis-types.ts"], NODE_TYPES);
    },
  );
});
