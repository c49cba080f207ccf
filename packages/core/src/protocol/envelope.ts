import { isObject, type JsonObject } from "../util/json.ts";
import { isImplementation } from "./capabilities.ts";
import { invalidEnvelopeRejection, type Rejection } from "./rejections.ts";
import type { Revision } from "./revisions.ts";
import type { Session } from "./session.ts";
import { type ClientCapabilities, type Implementation, LOG_LEVELS, type LogLevel } from "./types.ts";

export const Meta = {
  protocolVersion: "io.modelcontextprotocol/protocolVersion",
  clientCapabilities: "io.modelcontextprotocol/clientCapabilities",
  clientInfo: "io.modelcontextprotocol/clientInfo",
  logLevel: "io.modelcontextprotocol/logLevel",
  serverInfo: "io.modelcontextprotocol/serverInfo",
  subscriptionId: "io.modelcontextprotocol/subscriptionId",
} as const;

/** What is known of a request's client. It comes from the envelope in the modern era, and from the session before that. */
export interface Client {
  readonly kind: "client";
  readonly revision: Revision;
  readonly capabilities: ClientCapabilities;
  readonly info: Implementation | undefined;
  readonly logLevel: LogLevel | undefined;
  readonly session: Session | undefined;
}

export function metaOf(params: unknown): JsonObject | undefined {
  return isObject(params) && isObject(params._meta) ? params._meta : undefined;
}

/** Gives the version in a request's envelope, or undefined if it has no envelope. */
export function envelopeVersion(params: unknown): unknown {
  return metaOf(params)?.[Meta.protocolVersion];
}

export function readEnvelope(params: unknown, revision: Revision): Client | Rejection {
  const meta = metaOf(params);
  if (meta === undefined) {
    return invalidEnvelopeRejection(`it must be an object with ${Meta.protocolVersion} and ${Meta.clientCapabilities}`);
  }
  const capabilities = meta[Meta.clientCapabilities];
  const info = meta[Meta.clientInfo];
  const logLevel = meta[Meta.logLevel];
  if (typeof meta[Meta.protocolVersion] !== "string") {
    return invalidEnvelopeRejection(`${Meta.protocolVersion} must be a string`);
  }
  if (!isObject(capabilities)) return invalidEnvelopeRejection(`${Meta.clientCapabilities} must be an object`);
  if (info !== undefined && !isImplementation(info)) {
    return invalidEnvelopeRejection(`${Meta.clientInfo} must have a string name and version`);
  }
  if (logLevel !== undefined && !isLogLevel(logLevel)) {
    return invalidEnvelopeRejection(`${Meta.logLevel} must be one of ${LOG_LEVELS.join(", ")}`);
  }
  return { kind: "client", revision, capabilities, info, logLevel, session: undefined };
}

/** A client of the handshake era. All that is known of it comes from its session, if it has one. */
class HandshakeClient implements Client {
  readonly kind = "client";
  readonly logLevel = undefined;
  readonly revision: Revision;
  readonly session: Session | undefined;

  constructor(revision: Revision, session: Session | undefined) {
    this.revision = revision;
    this.session = session;
  }

  get capabilities(): ClientCapabilities {
    return this.session?.capabilities ?? {};
  }

  get info(): Implementation | undefined {
    return this.session?.info;
  }
}

export function handshakeClient(revision: Revision, session: Session | undefined): Client {
  return new HandshakeClient(revision, session);
}

function isLogLevel(value: unknown): value is LogLevel {
  return LOG_LEVELS.includes(value as LogLevel);
}
