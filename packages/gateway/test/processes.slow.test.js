import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { clientOf, eventually, gateway, isRunning, names, program } from "./support/index.js";

/** Gives the options of an upstream with this fault, and a function that gives the pids of its processes. */
function awkward(fault, connectTimeoutMs = 30_000) {
  const folder = mkdtempSync(join(tmpdir(), "tripod-gateway-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const STARTS = join(folder, "starts");
  const pids = () => readFileSync(STARTS, "utf8").trim().split("\n").map(Number);
  return [{ ...program("awkward.js", fault), env: { STARTS }, connectTimeoutMs }, pids];
}

/** An orphan that has ended stays a zombie in a container whose first process reaps none. */
const isAlive = (pid) =>
  isRunning(pid) && !(existsSync(`/proc/${pid}/stat`) && readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z "));

test.for([
  ["slow", 1, 30_000],
  ["silent", 1, 5000],
  ["exits", 2, 30_000],
  ["hangs", 2, 1000],
])(
  "a program whose fault at server/discover is %j is listed after %i starts",
  async ([fault, starts, connectTimeoutMs]) => {
    const [options, pids] = awkward(fault, connectTimeoutMs);
    const client = clientOf(gateway(options));
    expect(names(await eventually(() => client.list("tools")))).toEqual(["fill"]);
    expect(pids()).toHaveLength(starts);
    await client.close();
    expect(pids().filter(isAlive)).toEqual([]);
  },
);

describe.skipIf(process.platform === "win32")("a launcher's child that ignores SIGTERM", () => {
  test("ends with the gateway", async () => {
    const [options, pids] = awkward("launcher");
    const client = clientOf(gateway(options));
    await client.list("tools");
    await client.close();
    expect(pids().length).toBeGreaterThanOrEqual(2);
    expect(pids().filter(isAlive)).toEqual([]);
  });

  test("ends when the gateway is killed", async () => {
    const [options, pids] = awkward("launcher");
    const script = `
      import { upstream } from "@tripod-mcp/gateway";
      import { createServer, testClient } from "@tripod-mcp/node";
      const server = createServer({ name: "gateway", version: "1.0.0" });
      server.provide(upstream(${JSON.stringify(options)}));
      console.log((await testClient(server).list("tools")).length);`;
    const cwd = new URL("..", import.meta.url);
    const child = spawn(process.execPath, ["--input-type=module", "-e", script], {
      cwd,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => child.kill("SIGKILL"));
    await once(child.stdout, "data");
    expect(pids().filter(isAlive).length).toBeGreaterThanOrEqual(2);
    child.kill("SIGKILL");
    await eventually(() => expect(pids().filter(isAlive)).toEqual([]));
  });
});
