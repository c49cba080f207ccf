import { Client } from "./client.js";
import { WITH_TASKS } from "./steps.js";
import { wireSuite } from "./suite.js";

/**
 * A wire suite on servers/mishaps.js. It returns `rule(name, versions, run)`, which gives `run` a client and its server.
 * Replies are not compared, as they depend on timing.
 */
export function mishapSuite({ limits, env, fresh } = {}) {
  const OPTIONS = JSON.stringify({ limits: { keepAliveMs: 600_000, ...limits } });
  const declare = wireSuite("mishaps.js", { env: { OPTIONS, ...env }, fresh });
  return (name, versions, run) => {
    for (const version of versions) {
      declare(`${name} (${version})`, async (wire) =>
        run(await Client.connect(wire, version, { capabilities: WITH_TASKS, compared: false }), wire.server),
      );
    }
  };
}
