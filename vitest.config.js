import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const ALL = "{packages,apps,tests}/**/*.test.{js,ts}";
const WIRE = "apps/wire-suite/**/*.test.js";
/** Only `npm run test:all` runs these: the tests that install, drive other programs end to end, or wait for long. */
const SLOW = [
  "tests/{installs,replicas,clients,integrations}/**/*.test.js",
  "{packages/cli,packages/gateway,packages/redis,apps/sign-in}/**/*.test.js",
  "{packages,apps,tests}/**/*.slow.test.js",
];

// Tests skip themselves when their data is missing, which nobody would notice on GitHub.
if (process.env.GITHUB_ACTIONS)
  for (const name of ["MCP_SCHEMA_DIR", "JSON_SCHEMA_TESTS_DIR"])
    if (!existsSync(process.env[name] ?? ""))
      throw new Error(`${name} names no folder. Add the step "uses: ./.github/actions/test-data" to this job`);

/** These files take a minute or more. They start first, so that a run does not end with one of them alone. */
const LONGEST = /\/(bench|silence|memory|first-steps|conformance)\.slow\.test\.js$|\/tests\/installs\//;

class LongestFirst extends BaseSequencer {
  async sort(files) {
    const isLong = ({ moduleId }) => Number(LONGEST.test(moduleId));
    return (await super.sort(files)).toSorted((a, b) => isLong(b) - isLong(a));
  }
}

const project = (name, { exclude = [], ...options }) => ({
  test: {
    name,
    exclude: ["**/node_modules/**", "**/dist/**", ...exclude],
    // Node loads built packages itself, as it does for users. Vite would transform them, and they would run slower.
    server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    // These bound a test that hangs. Nothing is timed.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    ...options,
  },
});

export default defineConfig({
  test: {
    projects: [
      project("quick", { include: [ALL], exclude: [WIRE, ...SLOW] }),
      // The wire suite's servers are processes of their own, so its files can share a worker and its compiled schemas.
      project("wire", { include: [WIRE], exclude: SLOW, isolate: false }),
      project("slow", { include: SLOW }),
    ],
    sequence: { sequencer: LongestFirst },
    // Many tests wait for a timer or another process, which would leave cores idle with one worker for each.
    maxWorkers: availableParallelism() + 2,
  },
});
