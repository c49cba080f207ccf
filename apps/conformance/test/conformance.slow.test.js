import { chosen, HTTP_RUNTIMES, startServer } from "@tripod-mcp/harness";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CHECKS, runSuite, SKILL_CHECKS, TASK_CHECKS } from "../run-suite.js";

describe.for(chosen(HTTP_RUNTIMES))("the official conformance suite on %s", (runtime) => {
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

  test.for(Object.entries(SKILL_CHECKS))("sep-2640-skills-%s passes %i checks with no warning", ([name, checks]) =>
    expectToPass(["--scenario", `sep-2640-skills-${name}`], checks),
  );
});
