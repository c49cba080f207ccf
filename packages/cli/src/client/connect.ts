import {
  Client,
  type ClientCapabilities,
  InsufficientScopeError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import type { Flags, Invocation } from "../commands.ts";
import { EXIT, Failure, reasonOf } from "../failure.ts";
import { headersFrom, timeoutFrom, urlFrom } from "../flags.ts";
import { MANIFEST } from "../installation.ts";
import { oneLine, stopAsking } from "../terminal.ts";
import { answerer } from "./questions.ts";

export type Target = URL | readonly string[];

/** An older stdio server may never answer the request by which the client finds its revision. */
const STDIO_PROBE_MS = 5000;

/** The server that the command line names, and the words that are left. */
export function targetOf({ words, rest }: Invocation): { target: Target; words: readonly string[] } {
  return rest.length > 0 ? { target: rest, words } : { target: urlFrom(words[0]), words: words.slice(1) };
}

const statusOf = (error: unknown): number | undefined => (error as { data?: { status?: number } }).data?.status;

async function open(transport: Transport, flags: Flags, declared: ClientCapabilities): Promise<Client> {
  const isStdio = transport instanceof StdioClientTransport;
  const client = new Client(
    { name: "tripod", version: MANIFEST.version },
    {
      capabilities: { elicitation: { form: {}, url: {} }, ...declared },
      versionNegotiation: {
        mode: transport instanceof SSEClientTransport ? "legacy" : "auto",
        probe: isStdio ? { timeoutMs: STDIO_PROBE_MS } : {},
      },
      // The client's other log levels go to stdout by default, where they would spoil --json.
      logger: { warn: console.error },
    },
  );
  const answer = answerer(flags.yes === true);
  client.setRequestHandler("elicitation/create", ({ params }) => answer(params));
  client.setNotificationHandler("notifications/message", ({ params: { level, data } }) =>
    console.error(oneLine(`${level}: ${typeof data === "string" ? data : JSON.stringify(data)}`)),
  );
  await client.connect(transport, { timeout: timeoutFrom(flags) }).catch(async (error) => {
    await transport.close();
    throw error;
  });
  return client;
}

async function connect(target: Target, flags: Flags, declared: ClientCapabilities): Promise<Client> {
  if (!(target instanceof URL)) {
    const [command = "", ...args] = target;
    const { TRIPOD_TOKEN: _, ...env } = process.env as Record<string, string>;
    return open(new StdioClientTransport({ command, args, env }), flags, declared);
  }
  const options = { requestInit: { headers: headersFrom(flags) } };
  return open(new StreamableHTTPClientTransport(target, options), flags, declared).catch((error) => {
    if (![400, 404, 405].includes(statusOf(error) ?? 0)) throw error;
    return open(new SSEClientTransport(target, options), flags, declared).catch(() => Promise.reject(error));
  });
}

/** Connects, does the work, and leaves no session or process behind. Ctrl-C aborts the signal. */
export async function withClient(
  target: Target,
  flags: Flags,
  work: (client: Client, options: { signal: AbortSignal; timeout: number | undefined }) => Promise<number>,
  declared: ClientCapabilities = {},
): Promise<number> {
  const unreachable = (error: unknown): Failure => {
    if (error instanceof Failure) return error;
    const hint = statusOf(error) === 401 ? ". Give a valid token with --token or TRIPOD_TOKEN" : "";
    const name = target instanceof URL ? target.origin + target.pathname : target[0];
    return new Failure(`Cannot use ${name}: ${oneLine(reasonOf(error)).slice(0, 500)}${hint}`, EXIT.unreachable);
  };
  const client = await connect(target, flags, declared).catch((error) => Promise.reject(unreachable(error)));
  const interruption = new AbortController();
  process.once("SIGINT", () => {
    interruption.abort();
    // The client would wait for the answer to an open question.
    stopAsking();
  });
  try {
    return await work(client, { signal: interruption.signal, timeout: timeoutFrom(flags) });
  } catch (error) {
    if (interruption.signal.aborted) return EXIT.interrupted;
    const isRefused = error instanceof InsufficientScopeError || [401, 403].includes(statusOf(error) ?? 0);
    throw isRefused ? unreachable(error) : error;
  } finally {
    const { transport } = client;
    if (transport instanceof StreamableHTTPClientTransport) {
      const timer = setTimeout(() => transport.close(), 2000);
      await transport.terminateSession().catch(() => {});
      clearTimeout(timer);
    }
    await client.close();
  }
}
