import { fileURLToPath } from "node:url";
import { BUNDLING, startWorker, TEST_CONFIG } from "@tripod-mcp/harness/workerd";
import { build } from "esbuild";
import { expect, test } from "vitest";

const CONFIG = { compatibility_date: TEST_CONFIG.compatibility_date };

test.for(["two-tools.js", "two-tools-and-object.js"])("the Worker %s bundles to less than 500 KB", async (name) => {
  const entryPoints = [fileURLToPath(new URL(`fixtures/${name}`, import.meta.url))];
  // An optional peer, which this workspace has and a new project does not.
  const external = [...BUNDLING.external, "@opentelemetry/api"];
  const { outputFiles } = await build({ ...BUNDLING, entryPoints, external, minify: true });
  expect(outputFiles[0].contents.length).toBeLessThan(500_000);
});

test.for([
  ["backplane", "toDurableObject"],
  ["tasks", "toDurableObject"],
  ["path", "healthPath must differ from path"],
  ["ssePath", "healthPath must differ from ssePath"],
])("a Worker with a mistake in %s fails at start-up, and says %s", async ([MISTAKE, remedy]) => {
  const starting = startWorker(new URL("fixtures/mistakes.js", import.meta.url), CONFIG, { env: { MISTAKE } });
  await expect(starting.then((worker) => worker.stop())).rejects.toThrow(remedy);
});
