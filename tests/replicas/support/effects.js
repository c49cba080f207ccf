import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { commandFor, launch } from "@tripod-mcp/harness";
import { startRedis } from "@tripod-mcp/harness/redis-server";
import { eventually, Modern } from "./callers.js";

const REPLICA = new URL("effects-replica.js", import.meta.url);
const HERE = new URL("../../..", import.meta.url);

/** A Redis, processes of `effects-replica.js`, and the log of their effects. `front` only queues tasks. */
export class Effects {
  isStopping = false;
  #programs = [];
  #monitor;

  /** `checkout` is a built checkout to run in place of this one. */
  static async start({ checkout, engine, limits, ttlMs } = {}) {
    const site = new Effects();
    site.root = (checkout ? pathToFileURL(checkout) : HERE).href.replace(/\/$/, "");
    site.settings = { engine: { lockMs: 600, ...engine }, limits, ttlMs };
    site.folder = mkdtempSync(join(tmpdir(), "tripod-effects-"));
    site.file = join(site.folder, "log");
    writeFileSync(site.file, "");
    site.redis = await startRedis();
    site.front = await site.startWorker("front", { concurrency: 0 });
    return site;
  }

  async startWorker(name, engine) {
    const { settings, file, root, redis } = this;
    const replica = { ...settings, name, file, root, engine: { url: redis.url, ...settings.engine, ...engine } };
    const program = launch(commandFor("node", REPLICA), { env: { REPLICA: JSON.stringify(replica) } });
    this.#programs.push(program);
    const [, port] = await program.printed(/Ready at \S+:(\d+)\S*\n/);
    return Object.assign(program, { name, port: Number(port) });
  }

  /** Starts a task for a tenant. */
  async begin(args, { tenant = "ada", tool = "steps" } = {}) {
    const caller = new Modern(tenant);
    const { taskId } = await caller.result(this.front, "tools/call", { name: tool, arguments: args });
    const get = () => caller.result(this.front, "tasks/get", { taskId });
    const ended = async () => {
      const task = await get();
      if (task.status === "working") throw new Error(`The task ${taskId} is still working`);
      return task;
    };
    return {
      taskId,
      args,
      get,
      cancel: () => caller.result(this.front, "tasks/cancel", { taskId }),
      outcome: () => eventually(ended),
    };
  }

  /** The lines of the log that have all of these fields. */
  lines(fields = {}) {
    const all = readFileSync(this.file, "utf8").split("\n").slice(0, -1).map(JSON.parse);
    return all.filter((line) => Object.entries(fields).every(([name, value]) => line[name] === value));
  }

  /** Lets every step that `holds` go on. */
  open() {
    writeFileSync(`${this.file}.open`, "");
  }

  /** The keys in one of the backplane's tables. */
  keysOf(table) {
    return this.redis.command("ZRANGE", `tripod:{${JSON.stringify(["effects", table])}}:order`, "0", "-1");
  }

  /** Resolves to a list that gains the key of each record that is stored on the backplane from now on. */
  async watchWrites() {
    const keys = [];
    // The MONITOR of ioredis fails if the first command arrives in the same packet as the reply that starts it.
    const { hostname, port } = new URL(this.redis.url);
    this.#monitor = connect(Number(port), hostname);
    this.#monitor.write("MONITOR\r\n");
    const lines = createInterface({ input: this.#monitor });
    lines.on("line", (line) => keys.push(...(/\] "hset" "\S*:values" "([^"]*)"/i.exec(line)?.slice(1) ?? [])));
    await once(lines, "line");
    return keys;
  }

  async stop() {
    this.isStopping = true;
    this.#monitor?.destroy();
    await Promise.all(this.#programs.map((program) => program.stop()));
    await this.redis.stop();
    rmSync(this.folder, { recursive: true });
  }
}
