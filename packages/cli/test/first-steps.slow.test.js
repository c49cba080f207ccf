import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { binaryOf, freePort, launch } from "@tripod-mcp/harness";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { finish, start, tripod } from "./tripod.js";

const RUNTIMES = ["node", "bun", "deno", "workers"];
const parent = realpathSync(mkdtempSync(join(tmpdir(), "tripod cli-")));
const main = join(parent, "node_modules/.bin/tripod");
const env = {
  PATH: [join(parent, "bin"), process.env.PATH].join(delimiter),
  // Wrangler stays on loopback, and in this folder.
  CLOUDFLARE_CF_FETCH_ENABLED: "false",
  WRANGLER_HIDE_BANNER: "true",
  WRANGLER_SEND_METRICS: "false",
  XDG_CONFIG_HOME: join(parent, "config"),
};

async function npm(args, cwd) {
  const { code, stdout, stderr } = await finish(launch({ command: "npm", args }, { cwd, env }));
  expect(code, stdout + stderr).toBe(0);
  return stdout + stderr;
}

// One install, in the folder above the projects, has all that any of them asks for.
beforeAll(async () => {
  const dependencies = {};
  for (const runtime of RUNTIMES) {
    expect(await tripod(["new", runtime, "--runtime", runtime], { cwd: parent })).toMatchObject({ code: 0 });
    const manifest = JSON.parse(readFileSync(join(parent, runtime, "package.json"), "utf8"));
    Object.assign(dependencies, manifest.dependencies, manifest.devDependencies);
    cpSync(join(parent, runtime, "vendor"), join(parent, "vendor"), { recursive: true });
  }
  writeFileSync(join(parent, "package.json"), JSON.stringify({ dependencies }));
  await npm(["install", "--prefer-offline", "--no-audit", "--no-fund"], parent);
  mkdirSync(join(parent, "bin"));
  for (const runtime of ["bun", "deno"]) symlinkSync(binaryOf(runtime), join(parent, "bin", runtime));
}, 600_000);
afterAll(() => rmSync(parent, { recursive: true, force: true }));

test.each(RUNTIMES)("%s: new, test, dev, a syntax error, an edit and call", { timeout: 180_000 }, async (runtime) => {
  const cwd = join(parent, runtime);
  expect(await npm(["test"], cwd)).toMatch(/pass 1|1 pass/);
  await npm(["run", "typecheck"], cwd);

  const port = await freePort();
  const url = `http://127.0.0.1:${port}/mcp`;
  const dev = start(["dev", "src/main.ts", "--port", `${port}`], { main, cwd, env });
  onTestFinished(() => dev.stop("SIGTERM"));
  await dev.printed(`tripod list ${url}`);
  const greet = async () => (await tripod(["call", url, "greet", "name=Ada"], { main, cwd })).stdout;
  expect(await greet()).toBe("Hello, Ada\n");
  await dev.printed(/tools\/call greet.*: ok/);

  const file = join(cwd, "src/server.ts");
  const source = readFileSync(file, "utf8");
  writeFileSync(file, `${source}const = broken;`);
  await dev.printed(/server\.ts:\d+/);
  writeFileSync(file, source.replace("Hello", "Welcome"));
  await expect.poll(greet, { timeout: 60_000 }).toBe("Welcome, Ada\n");

  expect(await dev.stop("SIGINT")).toMatchObject({ code: 0 });
  await expect(fetch(url)).rejects.toThrow();
});

test("a save does not wait for an open call", async () => {
  const cwd = join(parent, "node");
  const source = `import { createServer, serve } from "@tripod-mcp/node";
    const server = createServer({ name: "slow", version: "1", limits: { drainMs: 600000 } });
    server.tool("hang", {}, () => new Promise(() => console.log("Hanging")));
    await serve(server, { port: 0 });`;
  writeFileSync(join(cwd, "slow.mjs"), source);
  const dev = start(["dev", "slow.mjs", "--json"], { main, cwd });
  onTestFinished(() => dev.stop("SIGTERM"));
  const [, url] = await dev.printed(/"url":"(.*?)"/);
  const call = start(["call", url, "hang"]);
  await dev.printed(/Hanging/);
  writeFileSync(join(cwd, "slow.mjs"), `${source}\n`);
  await dev.printed(/listening.*changed.*listening/s);
  expect((await finish(call)).code).toBe(1);
});

test("the process that waits for a save runs the new code, and its forks do not wait", async () => {
  const cwd = join(parent, "node");
  const file = join(cwd, "ahead.ts");
  const source = (n) => `import { fork } from "node:child_process";
    const n: number = ${n};
    if (process.send) console.log("Run", n, process.execArgv.join().includes("standby"));
    else fork(process.argv[1]);`;
  writeFileSync(file, source(0));
  const dev = start(["dev", "ahead.ts"], { main, cwd });
  onTestFinished(() => dev.stop("SIGTERM"));
  await dev.printed(/Run 0 false/);
  // A save that comes before the next process is prepared starts one anew.
  let isAhead = "false";
  for (let n = 1; n <= 10 && isAhead === "false"; n++) {
    await delay(1200);
    writeFileSync(file, source(n));
    [, isAhead] = await dev.printed(new RegExp(`Run ${n} (true|false)`));
  }
  expect(isAhead).toBe("true");
  expect(await dev.stop("SIGINT")).toMatchObject({ code: 0 });
});

test("new leaves a folder that holds something alone", async () => {
  const refusal = await tripod(["new", "node"], { cwd: parent });
  expect(refusal).toMatchObject({ code: 2, stderr: expect.stringContaining("not an empty folder") });
});
