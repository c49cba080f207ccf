import { RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";
import { CLIENTS, MODERN } from "./connect.js";
import { FEATURES } from "./features.js";
import { SCENARIOS } from "./scenarios.js";
import { MAIN, TRANSPORTS, useConnection, useTarget } from "./targets.js";

describe.each(RUNTIMES)("%s", (runtime) => {
  describe.each(TRANSPORTS)("%s", (transport) => {
    const target = useTarget(runtime, transport, MAIN);

    describe.each(CLIENTS)("$name", (kind) => {
      const connection = useConnection(kind, target);

      test("connects in its own era", () => {
        expect(connection.current.isModern).toBe(kind.version === MODERN);
        expect(connection.current.client.getServerVersion()).toMatchObject({ name: "scenarios", version: "1.0.0" });
      });
      test.each(Object.entries({ ...SCENARIOS, ...FEATURES }))("%s", (_name, run) => run(connection.current));
    });
  });
});
