import { commandFor, LONG_RESULT_LINES, REFUSAL_LINES, startServer } from "@tripod-mcp/harness";
import { afterAll, afterEach, beforeAll, expect, onTestFinished } from "vitest";
import { connect } from "./connect.js";

export const MAIN = new URL("servers/main.js", import.meta.url);
export const TRANSPORTS = ["http", "stdio"];

/** Gives a suite what to connect to. Over HTTP it shares one server, and over stdio each client starts its own. */
export function useTarget(runtime, transport, file, env) {
  if (transport === "stdio") return { ...commandFor(runtime, file, ["--stdio"]), env };
  const target = {};
  let server;
  beforeAll(async () => {
    server = await startServer(runtime, file, { env });
    target.url = server.url;
  });
  afterAll(async () => {
    await server.stop();
    // Deno warns once of its own request.signal, which is the only way to learn of a hang-up.
    expect(
      server.stderr
        .replace(/^Deno\.serve: request\.signal aborts.*\n/m, "")
        .replace(REFUSAL_LINES, "")
        .replace(LONG_RESULT_LINES, ""),
    ).toBe("");
  });
  return target;
}

/** Gives a suite one connection, as `current`, and fails any test in which the client reports an error. */
export function useConnection(kind, target) {
  const shared = {};
  beforeAll(async () => {
    shared.current = await connect(kind, target);
    return () => shared.current.close();
  });
  afterEach(() => expect(shared.current.errors.splice(0)).toEqual([]));
  return shared;
}

/** Starts a server for one test. */
export async function ownServer(runtime, file, env) {
  const server = await startServer(runtime, file, { env });
  onTestFinished(() => server.stop());
  return server;
}

/** Connects for one test, and fails it if the client reports an error. */
export async function ownConnection(kind, target) {
  const connection = await connect(kind, target);
  onTestFinished(async () => {
    await connection.close();
    expect(connection.errors).toEqual([]);
  });
  return connection;
}
