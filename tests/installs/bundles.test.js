import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { startRedis } from "@tripod-mcp/harness/redis-server";
import { beforeAll, describe, onTestFinished, test } from "vitest";
import { PACKAGES, ROOT } from "../../scripts/packages.js";
import { expectToWorkInBundle, FORMATS } from "./support/bundles.js";
import { hasRedis } from "./support/consumer.js";
import { scratchFolders } from "./support/folders.js";

/** The command is not imported by servers, and the other adapters are not for Node. */
const NOT_BUNDLED = ["cli", "bun", "deno", "workers"];
const NEED_REDIS = ["redis", "bullmq"];

const newFolder = scratchFolders();
const project = { prefix: "@tripod-mcp" };

beforeAll(() => {
  project.folder = newFolder("project");
  const modules = newFolder("project/node_modules");
  symlinkSync(join(ROOT, "packages"), join(modules, project.prefix));
  symlinkSync(join(ROOT, "packages/core/node_modules/zod"), join(modules, "zod"));
});

// Each package gets a bundle of its own, since one package's imports can hide a fault in another's.
describe.for(FORMATS)("in one file from esbuild, as %s", (format) => {
  const names = PACKAGES.filter((name) => ![...NOT_BUNDLED, ...NEED_REDIS].includes(name));

  test.for(names)("%s works", (name) => expectToWorkInBundle(project, name, format));

  test.skipIf(!hasRedis).for(NEED_REDIS)("%s works", async (name) => {
    const redis = await startRedis();
    onTestFinished(() => redis.stop());
    await expectToWorkInBundle(project, name, format, { CONSUMER_REDIS_URL: redis.url });
  });
});
