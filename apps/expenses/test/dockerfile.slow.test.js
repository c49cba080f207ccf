// This replays the Dockerfile's steps in folders, so it needs no Docker engine. It does not try the base image or USER.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, posix } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "@tripod-mcp/harness";
import { expect, onTestFinished, test } from "vitest";
import { canRun, startSurroundings } from "./surroundings.js";

const CONTEXT = fileURLToPath(new URL("../../..", import.meta.url));
const linesOf = (file) =>
  readFileSync(new URL(`../${file}`, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line !== "" && !line.startsWith("#"));

/** Each stage gets a folder in `scratch` for its root. The last stage is returned, and the others are deleted. */
async function build(scratch) {
  const ignored = linesOf("Dockerfile.dockerignore");
  const stages = new Map();
  let stage;
  const inStage = (path) => join(stage.root, posix.resolve(stage.workdir, path));
  const instructions = {
    FROM(_image, _as, name = "image") {
      stage = { root: join(scratch, name), workdir: "/", env: {} };
      stages.set(name, stage);
    },
    WORKDIR(path) {
      stage.workdir = posix.resolve(stage.workdir, path);
      mkdirSync(inStage("."), { recursive: true });
    },
    COPY(...words) {
      const from = words[0].startsWith("--from=") && stages.get(words.shift().slice("--from=".length));
      const filter = (path) => Boolean(from) || !ignored.includes(`**/${basename(path)}`);
      cpSync(join(from ? from.root : CONTEXT, words[0]), inStage(words[1]), {
        recursive: true,
        verbatimSymlinks: true,
        filter,
      });
    },
    async RUN(...words) {
      const program = launch({ command: "sh", args: ["-c", words.join(" ")] }, { cwd: inStage("."), env: stage.env });
      expect((await program.exited).code, program.stdout + program.stderr).toBe(0);
    },
    ENV: (pair) => Object.assign(stage.env, Object.fromEntries([pair.split("=")])),
    CMD: (...words) => Object.assign(stage, { command: JSON.parse(words.join(" ")) }),
    EXPOSE() {},
    USER() {},
  };
  for (const [instruction, ...words] of linesOf("Dockerfile").map((line) => line.split(" "))) {
    expect(instructions).toHaveProperty(instruction);
    await instructions[instruction](...words);
  }
  for (const earlier of stages.values()) if (earlier !== stage) rmSync(earlier.root, { recursive: true });
  return { ...stage, cwd: inStage(".") };
}

test.skipIf(!canRun)(
  "the Dockerfile builds a service that runs alone, and drains on SIGTERM",
  { timeout: 600_000 },
  async () => {
    const scratch = mkdtempSync(join(tmpdir(), "expenses-image-"));
    onTestFinished(() => rmSync(scratch, { recursive: true }));
    const { cwd, env, command } = await build(scratch);
    expect(
      readdirSync(join(cwd, "node_modules/.pnpm")).filter((name) => /^(typescript|vitest|bun|deno)@/.test(name)),
    ).toEqual([]);
    expect(env.BIND_ADDRESS).toBe("0.0.0.0");

    const world = await startSurroundings();
    onTestFinished(() => world.stop());
    const settings = { ...env, ...world.env, BIND_ADDRESS: "127.0.0.1" };
    const container = launch({ command: command[0], args: command.slice(1) }, { cwd, env: settings });
    onTestFinished(() => container.stop());
    const [, url] = await container.printed(/Serving (\S+)\s/);

    expect((await fetch(new URL("/health", url))).status).toBe(200);
    expect(await world.changePlan({ url }, { tenant: "acme", plan: "business" })).toBe(204);
    const ann = await world.signIn({ url }, { sub: "ann", org_id: "acme" });
    expect((await ann.call("spending_report")).structuredContent).toEqual({ totals: [] });
    expect((await ann.call("find_vendors")).structuredContent).toEqual({ askedFor: "/tenants/acme/vendors" });
    expect(await container.stop("SIGTERM")).toEqual({ code: 0, signal: null });
    expect(await world.sql`select name from audit order by name`).toEqual([
      { name: "find_vendors" },
      { name: "spending_report" },
    ]);
  },
);
