import { startServer } from "@tripod-mcp/harness";
import { expect } from "vitest";
import { Client } from "./client.js";
import { ALL_VERSIONS, MODERN } from "./requests.js";
import { wireSuite } from "./suite.js";
import { unknownFields } from "./unknown-fields.js";

export const BOTH_ERAS = ALL_VERSIONS.slice(0, 2);
/** The revisions that can ask the user. */
export const ASKING_VERSIONS = ALL_VERSIONS.slice(0, 3);

/** No keep-alive unless a case asks for one, so that a slow machine cannot turn a JSON reply into a stream. */
const envOf = (options) => ({
  OPTIONS: JSON.stringify({ ...options, limits: { keepAliveMs: 600_000, ...options.limits } }),
});

function checkFields(wire) {
  for (const { request, messages } of wire.replies.flatMap(({ replies }) => replies)) {
    for (const message of messages.flat()) {
      const version = message.result?.protocolVersion ?? request.headers["mcp-protocol-version"];
      if (ALL_VERSIONS.includes(version)) expect(unknownFields(version, message), `under ${version}`).toEqual([]);
    }
  }
}

/**
 * A wire suite on servers/features.js, whose replies must also have no field that their revision lacks.
 * It returns `rule(name, [versions], run)`, which declares a case for each version, and gives `run` a client.
 * `compared: false` is for a server whose replies depend on timing.
 */
export function featureSuite(options = {}, { fresh = false, compared = true, capabilities, timeout } = {}) {
  const declare = wireSuite("features.js", { env: envOf(options), fresh });
  return (name, ...rest) => {
    const [run, versions = [MODERN]] = rest.reverse();
    for (const version of versions) {
      const check = async (wire) => {
        await run(await Client.connect(wire, version, { compared, capabilities }));
        checkFields(wire);
      };
      declare(versions.length > 1 ? `${name} (${version})` : name, check, timeout);
    }
  };
}

/** Kills the server of a `fresh` suite, and starts another that knows nothing of it. */
export async function restart({ wire }, options = {}) {
  await wire.server.stop();
  wire.server = await startServer(wire.runtime, new URL("../servers/features.js", import.meta.url), {
    env: envOf(options),
  });
}
