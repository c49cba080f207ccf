import { LONG_RESULT_LINES, REFUSAL_LINES, RUNTIMES, requirePrograms, startServer } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { afterAll, beforeAll, describe } from "vitest";
import { NEEDS_NGINX, startNginx } from "./nginx.js";

const REPLICA = new URL("replica.js", import.meta.url);

/** Redis and a replica on each runtime, which are also its members `node`, `bun` and `deno`. */
class Cluster {
  #settings;
  #programs = [];

  async start({ hasNginx, startStore = startRedis, ...settings }) {
    this.#settings = settings;
    this.redis = this.#own(await startStore());
    await Promise.all(RUNTIMES.map((runtime) => this.revive(runtime)));
    if (hasNginx) this.nginx = this.#own(await startNginx(this.replicas));
  }

  get replicas() {
    return RUNTIMES.map((runtime) => this[runtime]);
  }

  /** What every replica, past or present, has written to stderr, apart from refusals and a notice of Deno's own. */
  get errors() {
    const printed = this.#programs.map(({ stderr = "" }) => stderr).join("");
    return printed
      .replace(/^Deno\.serve: request\.signal .*\n/gm, "")
      .replace(REFUSAL_LINES, "")
      .replace(LONG_RESULT_LINES, "");
  }

  async startReplica(runtime, port = 0) {
    const place = this.redis.options ?? { url: this.redis.url };
    const env = { PORT: `${port}`, REPLICA: JSON.stringify({ name: runtime, place, ...this.#settings }) };
    return this.#own(await startServer(runtime, REPLICA, { env }));
  }

  /** Starts a runtime's replica, on the port that it had before. */
  async revive(runtime) {
    this[runtime] = await this.startReplica(runtime, this[runtime]?.port);
  }

  stop() {
    return Promise.all(this.#programs.map((program) => program.stop()));
  }

  #own(program) {
    this.#programs.push(program);
    return program;
  }
}

/** A `describe` whose tests share a cluster. */
export function describeCluster(title, settings, body) {
  const canRun = requirePrograms({ ...NEEDS_REDIS, ...(settings.hasNginx && NEEDS_NGINX) });
  describe.skipIf(!canRun)(title, () => {
    const cluster = new Cluster();
    beforeAll(() => cluster.start(settings));
    afterAll(() => cluster.stop());
    body(cluster);
  });
}

/** Each runtime in each of three parts, for a cluster's members. */
export const ROTATIONS = RUNTIMES.map((_, shift) => RUNTIMES.map((_, index) => RUNTIMES[(index + shift) % 3]));
