import { CHECKS, runSuite } from "conformance/run-suite";
import { expect, test } from "vitest";
import { describeCluster } from "./support/cluster.js";

describeCluster("the conformance suite through nginx", { hasNginx: true, suite: "conformance" }, (cluster) => {
  test.for(["2026-07-28", "2025-11-25"])("%s", { timeout: 180_000 }, async (version) => {
    const run = await runSuite(cluster.nginx.url, ["--suite", "all", "--spec-version", version]);
    expect(run, run.output).toMatchObject({ code: 0, failed: 0 });
    expect(run.passed, run.output).toBeGreaterThanOrEqual(CHECKS[version]);
  });
});
