import { RUNTIMES, startServer } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHECKS, runSuite } from "../run-suite.js";

/** The checks in each scenario of the tasks extension. The suite itself skips all of status-notifications. */
const TASK_CHECKS = {
  lifecycle: 9,
  "capability-negotiation": 5,
  "wire-fields": 4,
  "request-state-removal": 3,
  "mrtr-input": 4,
  "request-headers": 5,
  "dispatch-and-envelope": 9,
  "status-notifications": 0,
  "required-task-error": 3,
  "mrtr-composition": 2,
};

describe.for(RUNTIMES)("the official conformance suite on %s", (runtime) => {
  let server;
  beforeAll(async () => {
    server = await startServer(runtime, new URL("../dist/main.js", import.meta.url));
  });
  afterAll(() => server.stop());

  async function expectToPass(args, checks) {
    const { code, passed, failed, output } = await runSuite(server.url, args);
    expect({ code, failed }, output).toEqual({ code: 0, failed: 0 });
    expect(passed, output).toBeGreaterThanOrEqual(checks);
  }

  test.for(Object.entries(CHECKS))("%s passes %i checks with no warning", ([version, checks]) =>
    expectToPass(["--suite", "all", "--spec-version", version], checks),
  );

  test.for(Object.entries(TASK_CHECKS))("tasks-%s passes %i checks with no warning", ([name, checks]) =>
    expectToPass(["--scenario", `tasks-${name}`], checks),
  );
});
