import { PROTOCOL_VERSIONS } from "@tripod-mcp/core";
import { finishesWithin } from "@tripod-mcp/core/toolkit";
import { Failure, HttpFailure, ignore, NotRun } from "../failure.ts";
import { isObject, type Json } from "../json.ts";
import type { Settings } from "../options.ts";
import { CLIENT_INFO, type Connection, MODERN_VERSION } from "./connection.ts";

const HANDSHAKE_VERSIONS: readonly unknown[] = PROTOCOL_VERSIONS.filter((version) => version < MODERN_VERSION);
/** After this part of `connectTimeoutMs` with no answer to `server/discover`, the handshake is sent too. */
const HANDSHAKE_AFTER = 0.3;
/** After this part of it with no answer to either, a second process is started. */
const SECOND_PROCESS_AFTER = 0.7;

/** Opens connections to one upstream, in whichever era it speaks. */
export class Negotiator {
  readonly #settings: Settings;
  /** Whether the program is known to need the handshake. A URL is always asked anew, since it can be redeployed. */
  #needsHandshake = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** Resolves to an open connection. It closes any other that it has had `create` make. */
  async connect(create: () => Connection): Promise<Connection> {
    const made: Connection[] = [];
    const open = async (how: (connection: Connection) => Promise<void>): Promise<Connection> => {
      const connection = create();
      made.push(connection);
      await how(connection);
      return connection;
    };
    let opened: Connection | undefined;
    try {
      opened = await this.#openAny(open);
      return opened;
    } finally {
      this.#needsHandshake = !(this.#settings.target instanceof URL) && opened?.isModern === false;
      for (const connection of made) if (connection !== opened) void connection.close();
    }
  }

  /** Some programs exit or hang at a first message that is not `initialize`. Only those are started a second time. */
  async #openAny(open: (how: (connection: Connection) => Promise<void>) => Promise<Connection>): Promise<Connection> {
    const byHandshake = (): Promise<Connection> => open((connection) => this.#shakeHands(connection));
    if (this.#needsHandshake) return byHandshake();
    const probing = open((connection) => this.#probe(connection));
    if (this.#settings.target instanceof URL) return probing;
    const waitMs = this.#settings.connectTimeoutMs * SECOND_PROCESS_AFTER;
    if (await finishesWithin(waitMs, probing.catch(ignore))) return probing.catch(byHandshake);
    return Promise.any([probing, byHandshake()]).catch(() => probing);
  }

  /** Older servers answer `server/discover` with any kind of error, or not at all. So all but a refused caller try the handshake. */
  async #probe(connection: Connection): Promise<void> {
    const discovering = this.#discover(connection);
    if (await finishesWithin(this.#settings.connectTimeoutMs * HANDSHAKE_AFTER, discovering.catch(ignore))) {
      if (!(await discovering)) await this.#shakeHands(connection);
      return;
    }
    await this.#shakeHands(connection).catch(async (error: unknown) => {
      if (!connection.isModern || !(await discovering)) throw error;
    });
  }

  /** Says whether the upstream speaks 2026-07-28. */
  async #discover(connection: Connection): Promise<boolean> {
    try {
      const { supportedVersions, capabilities } = await connection.exchange("server/discover", {}, this.#limit, true);
      const isModern = Array.isArray(supportedVersions) && supportedVersions.includes(MODERN_VERSION);
      if (isModern && connection.isModern) connection.serverCapabilities = capabilitiesIn(capabilities);
      return isModern;
    } catch (error) {
      const isDenied = error instanceof HttpFailure && [401, 403].includes(error.status);
      if (isDenied || error instanceof NotRun || connection.isRetired) throw error;
      return false;
    }
  }

  async #shakeHands(connection: Connection): Promise<void> {
    const offer = {
      protocolVersion: HANDSHAKE_VERSIONS[0],
      capabilities: connection.clientCapabilities,
      clientInfo: CLIENT_INFO,
    };
    const { protocolVersion, capabilities } = await connection.exchange("initialize", offer, this.#limit, false);
    if (!HANDSHAKE_VERSIONS.includes(protocolVersion))
      throw new Failure("speaks no revision that the gateway knows", {
        cause: new Error(JSON.stringify(protocolVersion)),
      });
    connection.serverCapabilities = capabilitiesIn(capabilities);
    await connection.initialized(String(protocolVersion));
    // The upstream sends every level, and the gateway filters by each caller's own.
    if (connection.serverCapabilities.logging)
      await connection
        .exchange("logging/setLevel", { level: "debug" }, { timeoutMs: this.#settings.connectTimeoutMs / 2 }, false)
        .catch(ignore);
  }

  /** Opening goes on after a request has stopped waiting for it, so that a slow start serves a later request. */
  get #limit(): { timeoutMs: number } {
    return { timeoutMs: Math.max(this.#settings.timeoutMs, this.#settings.connectTimeoutMs) };
  }
}

function capabilitiesIn(capabilities: unknown): Record<string, Json> {
  return isObject(capabilities) ? (capabilities as Record<string, Json>) : {};
}
