import { call } from "./calls.js";
import { wireSuite } from "./suite.js";

/** A suite for a server that reads the settings of `servers/plain/start.js`, which a function can give late. */
export function suiteWith(file, settings = {}, options = {}) {
  const env = () => {
    const { limits, ...rest } = typeof settings === "function" ? settings() : settings;
    // A slow machine must not turn a JSON reply into a stream.
    return { SETTINGS: JSON.stringify({ ...rest, limits: { keepAliveMs: 600_000, ...limits } }) };
  };
  return wireSuite(file, { env, ...options });
}

/** Starts a call of the tool `hold`, and resolves once it runs, to the connection that its reply will come on. */
export async function hold(wire, version, key, { padding, ...options } = {}) {
  const connection = (await wire.connect()).write(call(version, "hold", { key, padding }, options));
  await wire.server.printed(`holding ${key}\\.`);
  return connection;
}

/** Ends the held calls. It waits, since a signal that is handled late would end the next case's too. */
export async function release({ server }) {
  server.releases = (server.releases ?? 0) + 1;
  server.child.kill("SIGUSR2");
  await server.printed(`release ${server.releases}\\.`);
}

export async function replyOn(connection) {
  return (await connection.response()).whole();
}
