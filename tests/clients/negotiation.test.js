import { RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";
import { AUTO_CLIENT, Connection, HANDSHAKE, MODERN, PINNED_CLIENT, V1_CLIENT } from "./connect.js";
import { SCENARIOS } from "./scenarios.js";
import { MAIN, ownConnection, TRANSPORTS, useTarget } from "./targets.js";

const serving = (...versions) => ({ SERVER_OPTIONS: JSON.stringify({ versions }) });

async function refusalOf(kind, target) {
  const connection = new Connection(kind, target);
  const error = await connection.open().catch((error) => error);
  await connection.close();
  return error;
}

async function runScenarios(connection) {
  for (const scenario of Object.values(SCENARIOS)) await scenario(connection);
}

describe.each(RUNTIMES)("%s", (runtime) => {
  describe.each(TRANSPORTS)("%s", (transport) => {
    describe(`a server of ${HANDSHAKE} alone`, () => {
      const target = useTarget(runtime, transport, MAIN, serving(HANDSHAKE));

      test("is served in full by the auto client's fallback", async () => {
        const connection = await ownConnection(AUTO_CLIENT, target);
        expect(connection.client.getNegotiatedProtocolVersion()).toBe(HANDSHAKE);
        await runScenarios(connection);
      });

      test("tells the pinned client what it serves", async () => {
        expect(await refusalOf(PINNED_CLIENT, target)).toMatchObject({
          code: -32022,
          data: { supported: [HANDSHAKE], requested: MODERN },
        });
      });
    });
  });
});

describe.each(TRANSPORTS)("over %s", (transport) => {
  describe(`a server of ${MODERN} alone`, () => {
    const target = useTarget("node", transport, MAIN, serving(MODERN));

    test("names its version in the error that the 1.x client shows", async () => {
      expect((await refusalOf(V1_CLIENT, target)).message).toContain(MODERN);
    });
  });

  describe("a server of 2025-06-18 alone", () => {
    const target = useTarget("node", transport, MAIN, serving("2025-06-18"));

    test.each([V1_CLIENT, AUTO_CLIENT])("is served in full by the $name client", async (kind) => {
      await runScenarios(await ownConnection(kind, target));
    });
  });
});
