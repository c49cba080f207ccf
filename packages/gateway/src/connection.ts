import type { LoggingLevel } from "@modelcontextprotocol/client";
import {
  Client,
  type ConnectOptions,
  type Notification,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { Failure, ignore, within } from "./failure.ts";
import { QUESTION_KINDS, type Settings, type Strings } from "./options.ts";
import { capabilitiesOf, type Json, type Questions } from "./questions.ts";

/** A call that is under way on a connection. */
export interface ActiveCall {
  /** The call's method and the name of its item, such as "tools/call search". */
  readonly label: string;
  /** Whether the caller can answer any kind of elicitation, sampling or roots request. */
  readonly takesQuestions: boolean;
  ask(question: Questions[string], withdrawn: AbortSignal): Promise<unknown>;
  log(level: LoggingLevel, data: unknown, logger?: string): void;
  /** Says that other calls wait for the connection. */
  shortenWait(): void;
  fail(failure: Failure): void;
}

export interface ConnectionEvents {
  notified(notification: Notification): void;
  closed(connection: Connection): void;
}

/** This `data` marks the error that stands in for a response whose stream has ended. No upstream can send a symbol. */
export const STREAM_ENDED = Symbol("stream ended");

const CLIENT_INFO = { name: "tripod-gateway", version: "1.0.0" };
const PROBE_MS = 5000;
const GOODBYE_MS = 1000;
/** A broken stream is reopened this many times in a row before the connection is closed. */
const MAX_RECONNECTIONS = 2;
/** The client never gives up by itself, since it would say so only in the text of an error. */
const RECONNECTION = {
  initialReconnectionDelay: 1000,
  maxReconnectionDelay: 30_000,
  reconnectionDelayGrowFactor: 1.5,
  maxRetries: Infinity,
};

/**
 * One connection of the official client. The client does not say which call a server's request or log message belongs
 * to, so these are passed on only while the connection has a single call.
 */
export class Connection {
  readonly client: Client;
  readonly calls = new Set<ActiveCall>();
  /**
   * Whether a call on this connection was cancelled or lost. The upstream may still be running it, and its questions
   * would look like the next call's.
   */
  hasStrayCall = false;
  isClosed = false;
  usedAt = performance.now();
  readonly #settings: Settings;
  readonly #events: ConnectionEvents;
  #transport: Transport | undefined;

  constructor(settings: Settings, events: ConnectionEvents) {
    this.#settings = settings;
    this.#events = events;
    const probe = settings.target instanceof URL ? {} : { timeoutMs: PROBE_MS };
    this.client = new Client(CLIENT_INFO, {
      capabilities: capabilitiesOf(settings.questions ?? QUESTION_KINDS.filter((kind) => kind !== "roots")),
      versionNegotiation: { mode: "auto", probe },
      logger: { warn: ignore, debug: ignore },
    });
    this.client.fallbackRequestHandler = async ({ method, params }, { mcpReq }) =>
      (await this.#ask({ method, params }, mcpReq.signal)) as Json;
    this.client.fallbackNotificationHandler = async (notification) => {
      const { level, data, logger } = notification.params ?? {};
      if (notification.method !== "notifications/message") events.notified(notification);
      else if (!this.hasStrayCall) this.#onlyCall?.log(level as LoggingLevel, data, logger as string | undefined);
    };
    this.client.onclose = () => this.#markClosed();
  }

  get isModern(): boolean {
    return this.client.getProtocolEra() === "modern";
  }

  /** The protocol era that was negotiated. Another connection to the same upstream takes it, and skips the probe. */
  get era(): ConnectOptions["prior"] {
    const discover = this.client.getDiscoverResult();
    return discover ? { kind: "modern", discover } : { kind: "legacy" };
  }

  async open(credentials: Strings, prior?: ConnectOptions["prior"]): Promise<void> {
    const { target, timeoutMs, connectTimeoutMs } = this.#settings;
    const timeout = Math.max(timeoutMs, connectTimeoutMs);
    try {
      this.#transport = await transportTo(target, credentials, () => void this.close());
      if (!this.isClosed) await this.client.connect(this.#transport, { prior, timeout });
      if (this.isClosed) throw new Failure("was disconnected");
      // The upstream sends every level, and the gateway filters by each caller's own.
      if (!this.isModern && this.client.getServerCapabilities()?.logging)
        await this.client.setLoggingLevel("debug", { timeout: connectTimeoutMs }).catch(ignore);
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.#markClosed();
    const transport = this.#transport;
    if (transport instanceof StreamableHTTPClientTransport)
      await within(GOODBYE_MS, transport.terminateSession(), "").catch(ignore);
    await transport?.close().catch(ignore);
  }

  get #onlyCall(): ActiveCall | undefined {
    return this.calls.size === 1 ? [...this.calls][0] : undefined;
  }

  #ask(question: Questions[string], withdrawn: AbortSignal): Promise<unknown> {
    const call = this.#onlyCall;
    const { questions } = this.#settings;
    const isAllowed =
      question.method === "roots/list"
        ? questions?.includes("roots")
        : questions?.length !== 0 && /^(elicitation\/create|sampling\/createMessage)$/.test(question.method);
    if (!isAllowed) throw Object.assign(new Error("Method not found"), { code: -32601 });
    if (call && !this.hasStrayCall) return call.ask(question, withdrawn);
    if (call?.takesQuestions) {
      call.fail(new Failure("asked a question that may belong to a cancelled call, and was disconnected"));
      void this.close();
    }
    throw new Error("The gateway has no caller to put this question to");
  }

  #markClosed(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    this.#events.closed(this);
  }
}

async function transportTo(target: Settings["target"], credentials: Strings, onLost: () => void): Promise<Transport> {
  if (target instanceof URL) return new HttpTransport(target, credentials, onLost);
  // The stdio transport is loaded on demand, since hosts without processes lack the modules that it imports.
  const { StdioClientTransport } = await import("./stdio-client.ts");
  return new StdioClientTransport({ ...target, env: credentials });
}

/** The client's HTTP transport, made to report streams that end. */
class HttpTransport extends StreamableHTTPClientTransport {
  /** `onLost` is called when a broken stream, such as a session's stream of changes, cannot be reopened. */
  constructor(url: URL, headers: Strings, onLost: () => void) {
    super(url, {
      requestInit: { headers },
      reconnectionOptions: RECONNECTION,
      reconnectionScheduler(reconnect, delayMs, failures) {
        const timer = failures < MAX_RECONNECTIONS ? setTimeout(reconnect, delayMs) : setTimeout(onLost);
        return () => clearTimeout(timer);
      },
    });
  }

  /** Fails a request as soon as its stream has ended. The client would wait for its time limit. */
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>): Promise<void> {
    if (!("method" in message && "id" in message) || options?.onRequestStreamEnd) return super.send(message, options);
    const error = { code: -32603, message: "The stream ended with no response", data: STREAM_ENDED };
    // After a response the client no longer knows the id, and drops this.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}
