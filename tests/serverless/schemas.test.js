import { startWorker, TEST_CONFIG } from "@tripod-mcp/harness/workerd";
import { expect, onTestFinished, test } from "vitest";
import { connect, textOf, tool } from "./support.js";

test("raw schemas, and a Zod schema in heavy use, work on workerd, which forbids eval", async () => {
  const config = { compatibility_date: TEST_CONFIG.compatibility_date };
  const worker = await startWorker(new URL("fixtures/schemas.js", import.meta.url), config);
  onTestFinished(() => worker.stop());
  const client = await connect(worker);
  const call = async (name, args) => textOf(await client.result(...tool(name, args)));

  expect(JSON.parse(await call("account"))).toEqual({ kind: "user" });
  expect(JSON.parse(await call("account", { kind: "admin" }))).toEqual({ kind: "admin", apiKey: "key" });
  expect(await call("account", { kind: "guest" })).toContain("kind: must be one of");

  expect(await call("warm_up")).toBe("1100");
  expect(await call("sum", { numbers: [1, 2] })).toBe("3");
  expect(await call("sum", { numbers: [1, 2.5] })).toContain("numbers.1: ");
  expect(worker.stderr).not.toContain("unguarded");
});
